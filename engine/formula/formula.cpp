#include "engine/formula/formula.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "engine/formula/names.hpp"
#include "engine/formula/schedule.hpp"

namespace lyapunov {

Formula::Formula(const formula::Syntax& syntax) : Formula(formula::compileMap(syntax)) {}

Formula::Formula(formula::Compiled compiled) {
  if (compiled.ownUniforms > maxUniforms) {
    throw badFormula(1, "with its slope it needs {} different numbers, past the limit of {}",
                     compiled.ownUniforms, maxUniforms);
  }
  compiled_ = std::make_shared<formula::Compiled>(std::move(compiled));
}

const formula::Code& Formula::code() const { return compiled_->code; }

std::vector<formula::Scaled> Formula::uniforms(std::span<const double> arguments) const {
  const std::vector<formula::Scaled> values = compiled_->graph.evaluate(arguments);
  std::vector<formula::Scaled> result;
  result.reserve(compiled_->uniforms.size());
  for (const formula::Graph::Id id : compiled_->uniforms) result.push_back(values[id]);
  return result;
}

double evaluateConstant(std::string_view text) {
  const formula::Syntax syntax = formula::parseExpression(text);
  for (const formula::Term& term : syntax.terms) {
    if (term.kind == formula::Kind::Rate ||
        (term.kind == formula::Kind::Parameter &&
         (syntax.parameters[term.index] != "e" || !formula::meansEulersNumber(syntax)))) {
      throw badFormula(term.column, "a number can hold no name but pi");
    }
  }
  formula::Graph graph;
  const auto terms =
      formula::differentiate(syntax, graph, {}, [&](int) { return graph.constant(std::numbers::e); });
  const double value = graph.evaluate({})[terms.back().value].value();
  if (!std::isfinite(value)) throw badFormula(1, "its value is not finite");
  return value;
}

}  // namespace lyapunov
