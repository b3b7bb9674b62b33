#include "engine/formula/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/formula/schedule.hpp"

namespace lyapunov {
namespace {

Error valueMissing(const formula::Syntax& syntax, const formula::Term& term, const Parameters& given) {
  const std::string& name = syntax.parameters[term.parameter];
  if (name == "e")
    return badFormula(term.column,
                      "'e' has no value; for Euler's number write exp(1), and exp(-x) for e^(-x)");
  if (name == "rx" || name == "xr")
    return badFormula(term.column, "'{}' has no value; to multiply, write r*x", name);
  std::vector<std::string_view> known{"x", "r", "pi"};
  for (const auto& parameter : given) {
    if (parameter.first.find_first_of("{}") == std::string::npos) known.push_back(parameter.first);
  }
  const auto near = nearName(name, known);
  return badFormula(term.column, "'{}' has no value", name)
      .advise("give it one, as in {}" + (near ? fmt::format(", or use the nearest name, {}", *near) : ""),
              {{"param", name + "=1"}});
}

}  // namespace

struct Formula::Parts {
  formula::Syntax syntax;
  formula::Graph graph;
  formula::Schedule schedule;
};

Formula::Formula(std::string_view text) {
  auto parts = std::make_shared<Parts>();
  parts->syntax = formula::parse(text);
  parts->schedule = formula::schedule(parts->graph, formula::differentiate(parts->syntax, parts->graph));
  if (parts->schedule.ownUniforms > maxUniforms) {
    throw badFormula(1, "with its slope it needs {} different numbers, past the limit of {}",
                     parts->schedule.ownUniforms, maxUniforms);
  }
  parts_ = std::move(parts);
}

const formula::Syntax& Formula::syntax() const { return parts_->syntax; }

const formula::Code& Formula::code() const { return parts_->schedule.code; }

std::vector<double> Formula::arguments(const Parameters& given) const {
  const std::vector<std::string>& names = parameterNames();
  std::vector<double> values(names.size());
  bool hasX = false;
  for (const formula::Term& term : syntax().terms) {
    hasX = hasX || term.kind == formula::Kind::X;
    if (term.kind != formula::Kind::Parameter) continue;
    const auto found = given.find(names[term.parameter]);
    if (found == given.end()) throw valueMissing(syntax(), term, given);
    values[term.parameter] = found->second;
  }
  if (!hasX) throw badFormula(1, "it has no x, so every slope is zero; write a map such as r*x*(1-x)");
  for (const auto& parameter : given) {
    if (std::ranges::find(names, parameter.first) != names.end()) continue;
    throw badSetting("param", "the formula has no parameter '{}'; it has {}", parameter.first,
                     names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", ")));
  }
  return values;
}

std::vector<formula::Scaled> Formula::uniforms(const std::vector<double>& arguments) const {
  const std::vector<formula::Scaled> values = parts_->graph.evaluate(arguments);
  std::vector<formula::Scaled> result;
  result.reserve(parts_->schedule.uniforms.size());
  for (const formula::Graph::Id id : parts_->schedule.uniforms) result.push_back(values[id]);
  return result;
}

}  // namespace lyapunov
