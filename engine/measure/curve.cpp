#include "engine/measure/curve.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/measure/bifurcation.hpp"
#include "engine/measure/orbit_notes.hpp"
#include "engine/measure/point.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/volume.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

/// They leave a chaotic map's exponent with noise about as wide as a figure's line.
constexpr std::int64_t curveIterations = 100'000;
/// A diagram has about this many points in all, within limits for each column.
constexpr int diagramPoints = 4'000'000;
constexpr int leastColumnPoints = 16;
constexpr int mostColumnPoints = 2000;
/// It takes about as long as so many channels, since its orbits go one at a time.
constexpr double diagramCost = 4;

}  // namespace

NumberName curveAxis(const Scene& scene) {
  const NumberName& a = scene.axes.a;
  const NumberName& b = scene.axes.b;
  if (!uses(scene, a) && !uses(scene, b)) {
    const auto example = [&]() -> Mention {
      if (usesPattern(scene)) return {NumberName::rate(scene.pattern.front()).key(), "2.5:4"};
      if (!scene.parameters.empty()) return {"param", scene.parameters.begin()->first + "=0:1"};
      return {"start", syntaxOf(scene).variables.front() + "=0:1"};
    };
    throw badInput("no number in use has a range, and a curve needs one")
        .advise("give one, as in {}", {example()});
  }
  if (const std::optional<NumberName> depth = depthOf(scene)) {
    throw badSetting(depth->key(), "{}, {} and {} all have ranges, and a curve has one", a.text(), b.text(),
                     depth->text())
        .advise("fix two, as in {} {}", {fixedAtCentre(scene, a), fixedAtCentre(scene, b)});
  }
  if (uses(scene, a) != uses(scene, b)) return uses(scene, a) ? a : b;
  // A range that is still the default is the one that nobody asked for.
  const NumberName& unwanted = scene.view.b == Range() && scene.view.a != Range() ? b : a;
  const Error two =
      badSetting(unwanted.key(), "{} and {} both have ranges, and a curve has one", a.text(), b.text());
  if (!hasRatesForAxes(scene)) throw two.advise("fix one, as in {}", {fixedAtCentre(scene, unwanted)});
  throw two.advise("fix one, as in {}, or use {}",
                   {fixedAtCentre(scene, unwanted), {"pattern", (unwanted == a ? b : a).name}});
}

Scene curveScene(Scene scene, std::optional<int> points) {
  const bool across = curveAxis(scene) == acrossOf(scene);
  const auto [thickness, length] = across ? std::pair(scene.size.height, scene.size.width)
                                          : std::pair(scene.size.width, scene.size.height);
  const int count = points.value_or(thickness == 1 ? length : usualCurvePoints);
  requireWithin("size", count, 1, maxSide);
  scene.size = across ? Size{count, 1} : Size{1, count};
  scene.setSamples(1);
  scene.view.rotation = scene.view.skew = 0;
  scene.lighting = {};
  validate(scene);
  return scene;
}

Scene surveyedCurve(Scene scene, std::optional<int> points, const Crew& processor,
                    const std::stop_token& stop) {
  scene = curveScene(scene, points);
  followRange(scene, false);
  // A narrow range may need more iterations than the least.
  Scene probed = surveyed(scene, processor, stop);
  // Those are for this time step. A shorter one would leave the orbit less time than it needs.
  probed.survey.timeStep = false;
  scene = surveyedAtLength(probed, curveIterations, processor, stop);
  scene.warmup = std::max(scene.warmup, probed.warmup);
  return scene;
}

std::vector<Show> curveChannels(const Scene& scene) {
  std::vector<Show> channels(syntaxOf(scene).variables.size());
  for (int index = 0; Show & channel : channels) channel = static_cast<Show>(index++);
  if (scene.show >= Show::Sum) channels.push_back(scene.show);
  return channels;
}

CurveValues measureCurve(const Scene& scene, std::span<const Show> channels, bool diagram, const Crew& crew,
                         const MeasureOptions& options) {
  const NumberName axis = curveAxis(scene);
  CurveValues curve{scene, axis, std::get<Range>(amountOf(scene, axis))};
  const auto count = static_cast<int>(scene.size.pixels());
  const Grid grid({.b = curve.range}, {count, 1});
  std::vector<Rates> points;
  for (int index = 0; index < count; ++index) {
    const double value = curve.at.emplace_back(grid.atPixel(index, 0).b);
    points.push_back(axis == scene.axes.a ? Rates{value, scene.view.b.centre()}
                                          : Rates{scene.view.a.centre(), value});
  }

  const double stages = static_cast<double>(channels.size()) + (diagram ? diagramCost : 0);
  MeasureOptions stage = options;
  stage.progress = [&](double done) {
    const double weight = curve.channels.size() < channels.size() ? 1 : diagramCost;
    if (options.progress)
      options.progress((static_cast<double>(curve.channels.size()) + weight * done) / stages);
  };
  Scene shown = scene;
  for (const Show channel : channels) {
    shown.show = channel;
    curve.channels.emplace(channel, valuesAt(shown, points, crew, stage));
  }
  if (diagram) {
    curve.settled =
        settledAt(scene, points, std::clamp(diagramPoints / count, leastColumnPoints, mostColumnPoints),
                  crew.threads, stage);
  }
  return curve;
}

std::vector<std::string> curveNotes(const CurveValues& curve, const std::function<Wording>& wording,
                                    const std::stop_token& stop) {
  if (curve.channels.empty()) return {};
  std::vector<std::string> notes =
      escapeNotes(curve.scene, std::ranges::count(curve.channels.begin()->second, INFINITY));
  std::ranges::move(cycleNotes(curve.scene, findUnstableCycles(curve.scene, stop), wording),
                    std::back_inserter(notes));
  return notes;
}

}  // namespace lyapunov
