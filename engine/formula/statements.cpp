#include "engine/formula/statements.hpp"

#include <algorithm>

#include "engine/formula/names.hpp"

namespace lyapunov::formula {
namespace {

void refuseClash(const Statement& earlier, const Statement& later) {
  const bool bothMove = earlier.kind != Statement::Definition && later.kind != Statement::Definition;
  if (bothMove && earlier.kind != later.kind) {
    throw badFormula(later.column,
                     "a map's step and a flow's derivative cannot mix; write {0} -> ... for every variable, "
                     "or d{0}/dt = ...",
                     later.name);
  }
  if (earlier.name != later.name) return;
  throw badFormula(later.column, "{} is {} twice, first at column {}", later.name,
                   bothMove ? "stepped" : "defined", earlier.column);
}

/// Copies the terms that the variables need, each after its operands, with definitions in place.
class Joiner {
 public:
  Joiner(const Syntax& written, const std::vector<Statement>& statements)
      : written_(written), statements_(statements), copies_(written.terms.size(), unseen) {}

  Syntax run() {
    for (auto later = statements_.begin(); later != statements_.end(); ++later) {
      for (auto earlier = statements_.begin(); earlier != later; ++earlier) refuseClash(*earlier, *later);
      if (later->kind == Statement::Definition) continue;
      if (joined_.variables.size() == maxVariables) {
        throw badFormula(later->column, "{} is past the limit of {} variables", later->name, maxVariables);
      }
      joined_.variables.push_back(later->name);
      joined_.flow = later->kind == Statement::Derivative;
    }
    if (joined_.variables.empty()) {
      throw badFormula(statements_.back().column,
                       "'=' only names a value; write {0} -> ... for a map, or d{0}/dt = ... for a flow",
                       variableMeant(statements_.back().name));
    }
    for (const Statement& statement : statements_) {
      if (statement.kind != Statement::Definition) joined_.results.push_back(copy(statement.term));
    }
    for (const Statement& statement : statements_) {
      if (copies_[statement.term] != unseen) continue;
      throw badFormula(statement.column, "{} is defined but never used; to make it a variable, write {}",
                       statement.name,
                       joined_.flow ? fmt::format("d{}/dt = ...", variableMeant(statement.name))
                                    : statement.name + " -> ...");
    }
    return std::move(joined_);
  }

 private:
  static constexpr int unseen = -1;
  static constexpr int open = -2;

  /// `dx = ...` is a common way to write the derivative of x.
  std::string variableMeant(const std::string& name) const {
    const std::string rest = name.substr(1);
    return name.starts_with('d') && (rest.size() == 1 || std::ranges::count(written_.parameters, rest) > 0)
               ? rest
               : name;
  }

  int copy(int index) {
    if (copies_[index] >= 0) return copies_[index];
    copies_[index] = open;
    Term term = written_.terms[index];
    for (int at = 0; at < term.arity; ++at) term.operands[at] = copy(term.operands[at]);
    if (term.kind == Kind::Parameter) {
      const std::string& name = written_.parameters[term.index];
      const auto named = std::ranges::find(statements_, name, &Statement::name);
      if (named != statements_.end() && named->kind == Statement::Definition) {
        if (copies_[named->term] == open)
          throw badFormula(term.column, "the definition of {} is circular", name);
        return copies_[index] = copy(named->term);
      }
      if (named != statements_.end()) term.kind = Kind::Variable;
      std::vector<std::string>& names = term.kind == Kind::Variable ? joined_.variables : joined_.parameters;
      term.index = static_cast<int>(std::ranges::find(names, name) - names.begin());
      if (term.index == std::ssize(names)) names.push_back(name);
    }
    joined_.terms.push_back(term);
    return copies_[index] = static_cast<int>(joined_.terms.size()) - 1;
  }

  const Syntax& written_;
  const std::vector<Statement>& statements_;
  std::vector<int> copies_;
  Syntax joined_;
};

}  // namespace

Syntax joinStatements(const Syntax& written, const std::vector<Statement>& statements) {
  const bool namesR = std::ranges::count(statements, "r", &Statement::name) > 0;
  return Joiner(namesR ? withRateAsName(written) : written, statements).run();
}

}  // namespace lyapunov::formula
