#include "engine/formula/names.hpp"

#include <utility>

namespace lyapunov::formula {

Syntax withRateAsName(Syntax syntax) {
  const std::vector<std::string> before = std::exchange(syntax.parameters, {});
  std::vector<std::string>& names = syntax.parameters;
  for (Term& term : syntax.terms) {
    if (term.kind != Kind::Rate && term.kind != Kind::Parameter) continue;
    const std::string name = term.kind == Kind::Rate ? "r" : before[term.index];
    term.kind = Kind::Parameter;
    term.index = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (term.index == std::ssize(names)) names.push_back(name);
  }
  return syntax;
}

bool meansEulersNumber(const Syntax& syntax) {
  const auto isE = [&](const Term& term) {
    return term.kind == Kind::Parameter && syntax.parameters[term.index] == "e";
  };
  return std::ranges::count_if(syntax.terms, isE) ==
         std::ranges::count_if(syntax.terms, [&](const Term& term) {
           return term.kind == Kind::Power && isE(syntax.terms[term.operands[0]]) &&
                  syntax.terms[term.operands[1]].kind != Kind::Number;
         });
}

}  // namespace lyapunov::formula
