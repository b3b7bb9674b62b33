#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/formula/statements.hpp"

namespace lyapunov::formula {

/// Turns what the grammar matches, operands first, into terms. Pointers and views lie in the formula's text.
/// Anything that makes no sense throws bad input with a column.
class SyntaxBuilder {
 public:
  explicit SyntaxBuilder(std::string_view text);

  void addNumber(std::string_view digits);
  void addName(std::string_view name);
  void addOperation(Kind kind, int arity, const char* at);
  void openCall(std::string_view name);
  void closeCall();
  void closeGroup() { chains_.erase(operands_.back()); }
  /// `head` runs from the name to the sign after it.
  void openStatement(Statement::Kind kind, std::string_view head);
  void closeStatement(const char* at);

  void descend(const char* at);
  void ascend() { --depth_; }

  /// Explains why what stands at `at` is not the `wanted` thing.
  [[noreturn]] void refuse(const char* at, std::string_view wanted, bool afterOperand) const;

  Syntax finish();
  Syntax finishExpression();

 private:
  struct OpenCall {
    std::string_view name;
    std::size_t operandsBefore;
  };

  int columnOf(const char* at) const;
  void push(const Term& term);
  void requireValue(int term) const;

  std::string_view text_;
  Syntax syntax_;
  std::vector<int> operands_;
  std::vector<OpenCall> calls_;
  int depth_ = 0;
  std::vector<Statement> statements_;
  std::optional<Statement> head_;
  /// The comparisons that another can continue, as in a < x < b, each with its last operand.
  std::map<int, int> chains_;
};

}  // namespace lyapunov::formula
