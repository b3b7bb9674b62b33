#pragma once

#include <string_view>
#include <vector>

#include "engine/formula/syntax.hpp"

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

  void descend(const char* at);
  void ascend() { --depth_; }

  /// Explains why what stands at `at` is not the `wanted` thing.
  [[noreturn]] void refuse(const char* at, std::string_view wanted, bool afterOperand) const;

  Syntax finish();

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
};

}  // namespace lyapunov::formula
