#include "engine/scene/right_side.hpp"

#include <cmath>

#include "engine/formula/differentiate.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {

RightSide::RightSide(const Scene& scene)
    : system_(systemOf(scene)),
      rate_(sourceOf(scene, NumberName::rate(scene.pattern.front()))),
      view_(scene.view),
      depth_(isVolume(scene) ? depthRange(scene) : Range()) {
  using formula::Kind;
  // The starts' terms follow the formula's.
  system_.syntax.terms.resize(std::ranges::max(system_.syntax.results) + 1);

  // A graph evaluates only what does not vary, so every name becomes one of its parameters.
  formula::Syntax named = system_.syntax;
  for (formula::Term& term : named.terms) {
    bool state = term.kind == Kind::Variable;
    bool time =
        term.kind == Kind::Parameter && system_.sources[term.index].kind == formula::Source::Kind::Time;
    if (term.kind == Kind::Parameter) term.index = timeIndex() + (time ? 0 : 2 + term.index);
    if (term.kind == Kind::Rate) term.index = rateIndex();
    if (term.kind == Kind::Rate || state) term.kind = Kind::Parameter;
    for (int at = 0; at < term.arity; ++at) {
      state = state || readsState_[term.operands[at]];
      time = time || readsTime_[term.operands[at]];
    }
    readsState_.push_back(state);
    readsTime_.push_back(time);
  }
  for (const formula::Sloped term :
       formula::differentiate(named, graph_, {}, [&](int index) { return graph_.parameter(index); }))
    terms_.push_back(term.value);
}

RightSide::Place RightSide::placeAt(Rates point, double depth) const {
  const auto valueOf = [&](const formula::Source& source) {
    return source.constant + source.up * point.a + source.across * point.b + source.depth * depth;
  };
  Place place(timeIndex() + 1);
  place.push_back(valueOf(rate_));
  for (const formula::Source& source : system_.sources) place.push_back(valueOf(source));
  return place;
}

double RightSide::someShare() { return (static_cast<double>(random_()) + 0.5) * 0x1p-32; }

RightSide::Place RightSide::somePlace(double size) {
  constexpr double latestTime = 100;
  constexpr double octaves = 8;
  const auto within = [&](const Range& range) { return range.from + range.span() * someShare(); };
  const double up = within(view_.a);
  const double across = within(view_.b);
  const double depth = within(depth_);
  Place place = placeAt({up, across}, depth);
  for (int variable = 0; variable < timeIndex(); ++variable) {
    const double value = within({-size, size});
    place[variable] = std::ldexp(value, -static_cast<int>(within({0, octaves})));
  }
  place[timeIndex()] = within({0, latestTime});
  return place;
}

std::vector<double> RightSide::termsAt(const Place& place) const {
  const std::vector<formula::Scaled> nodes = graph_.evaluate(place);
  std::vector<double> values;
  values.reserve(terms_.size());
  for (const formula::Graph::Id id : terms_) values.push_back(nodes[id].value());
  return values;
}

}  // namespace lyapunov
