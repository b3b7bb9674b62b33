#include "engine/formula/syntax_builder.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numbers>
#include <utility>

#include "engine/base/text.hpp"

namespace lyapunov::formula {
namespace {

struct Function {
  std::string_view name;
  Kind kind;
  int arity;
  bool reserved = true;  ///< Otherwise a parameter may have its name too.
};

constexpr std::array<Function, 22> functions{
    {{"sin", Kind::Sin, 1},          {"cos", Kind::Cos, 1},
     {"tan", Kind::Tan, 1},          {"exp", Kind::Exp, 1},
     {"log", Kind::Log, 1},          {"ln", Kind::Log, 1},
     {"sqrt", Kind::Sqrt, 1},        {"abs", Kind::Abs, 1},
     {"tanh", Kind::Tanh, 1},        {"floor", Kind::Floor, 1},
     {"min", Kind::Min, 2},          {"max", Kind::Max, 2},
     {"mod", Kind::Mod, 2},          {"pow", Kind::Power, 2},
     {"atan", Kind::Atan, 1, false}, {"atan2", Kind::Atan2, 2, false},
     {"asin", Kind::Asin, 1, false}, {"acos", Kind::Acos, 1, false},
     {"sinh", Kind::Sinh, 1, false}, {"cosh", Kind::Cosh, 1, false},
     {"sign", Kind::Sign, 1, false}, {"step", Kind::Step, 1, false}}};

const Function* functionNamed(std::string_view name) {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

bool isReserved(std::string_view name) {
  return functionNamed(name) != nullptr && functionNamed(name)->reserved;
}

bool isPi(std::string_view name) { return name == "pi" || name == "π"; }

/// Other languages' functions, some of them one letter from ours, and how to write them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 22> otherFunctions{
    {{"arcsin", "asin(x)"},
     {"arccos", "acos(x)"},
     {"arctan", "atan(x)"},
     {"asinh", "log(x + sqrt(x^2 + 1))"},
     {"acosh", "log(x + sqrt(x^2 - 1))"},
     {"atanh", "log((1 + x)/(1 - x))/2"},
     {"sinc", "sin(x)/x"},
     {"coth", "1/tanh(x)"},
     {"cot", "1/tan(x)"},
     {"log2", "log(x)/log(2)"},
     {"log10", "log(x)/log(10)"},
     {"log1p", "log(1 + x)"},
     {"exp2", "2^x"},
     {"expm1", "exp(x) - 1"},
     {"sqr", "x^2"},
     {"rsqrt", "1/sqrt(x)"},
     {"cbrt", "x^(1/3)"},
     {"ceil", "-floor(-x)"},
     {"round", "floor(x + 0.5)"},
     {"frac", "mod(x, 1)"},
     {"modf", "mod(x, 1)"},
     {"if", "x < 0.5 ? x : 1 - x"}}};

std::string adviceOnFunction(std::string_view name) {
  if (name.size() == 1 || isPi(name)) return fmt::format("to multiply, write {}*(...)", name);
  if (name == "rx" || name == "xr") return "to multiply, write r*x*(...)";
  const std::vector<std::string_view> names = namesOf(functions, &Function::name);
  for (const auto& [other, spelling] : otherFunctions) {
    if (lowerCase(name) == other) return fmt::format("write it as in {}", spelling);
  }
  return nameAdvice(name, names);
}

bool startsOperand(std::string_view text) {
  const char first = lowerCase(text.substr(0, 1))[0];
  return (first >= 'a' && first <= 'z') || (first >= '0' && first <= '9') || first == '(' ||
         text.starts_with("π");
}

/// Whether it goes on as `[n+1] =` does, with any brackets and any letter.
bool startsNextIndex(std::string_view rest) {
  std::string text(rest);
  std::erase(text, ' ');
  return text.size() > 5 && text.find_first_of("([{") == 0 && text.substr(2, 2) == "+1" && text[5] == '=';
}

/// Whether a statement seems to follow this comma.
bool joinsStatements(std::string_view rest) {
  const std::string_view next = trimmed(rest.substr(1));
  return !next.empty() && std::isalpha(static_cast<unsigned char>(next.front())) != 0 &&
         std::ranges::any_of(std::array{"->", "→", "↦", "="},
                             [&](const char* sign) { return next.find(sign) != std::string_view::npos; });
}

/// What someone who typed this character probably wanted.
std::string_view adviceOn(std::string_view rest) {
  if (startsNextIndex(rest)) return "; write a map's step with no indices, as x -> ...";
  if (rest.starts_with("²") || rest.starts_with("³")) return "; write a power as x^2";
  switch (rest.front()) {
    case ',':
      return joinsStatements(rest) ? "; separate statements with ';'"
                                   : "; numbers take a decimal point, as in 2.5";
    case '=':
      return "; compare with ==, and write a map's step as x -> ...";
    case '%':
      return "; write mod(x, 1)";
    case '|':
      return "; write abs(x)";
    case '[':
    case '{':
      return "; use round brackets";
    default:
      return "";
  }
}

}  // namespace

SyntaxBuilder::SyntaxBuilder(std::string_view text) : text_(text) {
  constexpr std::size_t longestCharacter = 4;
  if (text.size() > maxLength * longestCharacter || columnOf(text.data() + text.size()) > maxLength + 1) {
    throw badFormula(maxLength + 1, "it is longer than the limit of {} characters", maxLength);
  }
}

int SyntaxBuilder::columnOf(const char* at) const {
  return 1 + static_cast<int>(std::count_if(text_.data(), at, startsCharacter));
}

void SyntaxBuilder::push(const Term& term) {
  operands_.push_back(static_cast<int>(syntax_.terms.size()));
  syntax_.terms.push_back(term);
}

void SyntaxBuilder::addNumber(std::string_view digits) {
  Term term{Kind::Number, columnOf(digits.data())};
  if (std::from_chars(digits.data(), digits.data() + digits.size(), term.number).ec != std::errc{}) {
    throw badFormula(term.column, "this number is outside the range of f64");
  }
  push(term);
}

void SyntaxBuilder::addName(std::string_view name) {
  const int column = columnOf(name.data());
  if (isReserved(name)) {
    throw badFormula(column, "{0} is a function; write {0}(x), or {0}(x)^2 for its square", name);
  }
  if (name == "r") {
    push({Kind::Rate, column});
  } else if (isPi(name)) {
    push({.kind = Kind::Number, .column = column, .number = std::numbers::pi});
  } else {
    auto& names = syntax_.parameters;
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) names.emplace_back(name);
    push({.kind = Kind::Parameter, .column = column, .index = static_cast<int>(index)});
  }
}

void SyntaxBuilder::requireValue(int term) const {
  if (isComparison(syntax_.terms[term].kind)) {
    throw badFormula(syntax_.terms[term].column,
                     "a comparison is not a number; choose with it, as in x < 0.5 ? x : 1 - x");
  }
}

void SyntaxBuilder::addOperation(Kind kind, int arity, const char* at) {
  Term term{kind, columnOf(at), arity};
  std::copy(operands_.end() - arity, operands_.end(), term.operands.begin());
  operands_.resize(operands_.size() - arity);
  const bool logical = kind == Kind::And || kind == Kind::Or;
  const auto chain = isComparison(kind) && !logical ? chains_.find(term.operands[0]) : chains_.end();
  if (chain != chains_.end()) {
    operands_.insert(operands_.end(), {chain->first, chain->second, term.operands[1]});
    addOperation(kind, 2, at);
    addOperation(Kind::And, 2, at);
    chains_[operands_.back()] = term.operands[1];
    return;
  }
  const int conditions = logical ? 2 : (kind == Kind::Conditional ? 1 : 0);
  for (int index = 0; index < conditions; ++index) {
    if (isComparison(syntax_.terms[term.operands[index]].kind)) continue;
    if (logical) throw badFormula(term.column, "&& and || join comparisons, as in x > 0 && x < 1 ? x : 0");
    throw badFormula(term.column, "'?' must follow a comparison, as in x < 0.5 ? x : 1 - x");
  }
  for (int index = conditions; index < arity; ++index) requireValue(term.operands[index]);
  push(term);
  if (isComparison(kind) && !logical) chains_[operands_.back()] = term.operands[1];
}

void SyntaxBuilder::openStatement(Statement::Kind kind, std::string_view head) {
  const int column = columnOf(head.data());
  const auto inName = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  std::string name(head.begin() + (kind == Statement::Derivative ? 1 : 0),
                   std::ranges::find_if_not(head, inName));
  if (name.empty()) name = "pi";
  if (kind == Statement::Primed) {
    throw badFormula(
        column, "{0}' could be a map's next value or a flow's derivative; write {0} -> ... or d{0}/dt = ...",
        name);
  }
  if (isPi(name) || isReserved(name)) {
    throw badFormula(column, "{} has a meaning already; choose another name", name);
  }
  head_ = {kind, name, column};
}

void SyntaxBuilder::closeStatement(const char* at) {
  requireValue(operands_.back());
  statements_.push_back(std::exchange(head_, {}).value_or(Statement{.column = columnOf(at)}));
  statements_.back().term = operands_.back();
}

void SyntaxBuilder::openCall(std::string_view name) {
  if (functionNamed(name) == nullptr) {
    if (startsNextIndex(text_.substr(name.data() - text_.data() + name.size()))) {
      throw badFormula(columnOf(name.data()),
                       "'{0}' is not a function; write a map's step with no indices, as {0} -> ...", name);
    }
    throw badFormula(columnOf(name.data()), "'{}' is not a function; {}", name, adviceOnFunction(name));
  }
  calls_.push_back({name, operands_.size()});
}

void SyntaxBuilder::closeCall() {
  const OpenCall call = calls_.back();
  calls_.pop_back();
  const Function& function = *functionNamed(call.name);
  const auto given = static_cast<int>(operands_.size() - call.operandsBefore);
  if (given != function.arity) {
    throw badFormula(columnOf(call.name.data()), "{} takes {}, not {}", call.name,
                     function.arity == 1 ? "1 argument" : "2 arguments", given);
  }
  addOperation(function.kind, given, call.name.data());
}

void SyntaxBuilder::descend(const char* at) {
  if (++depth_ > maxNesting) {
    throw badFormula(columnOf(at), "it is nested deeper than the limit of {}", maxNesting);
  }
}

void SyntaxBuilder::refuse(const char* at, std::string_view wanted, bool afterOperand) const {
  const int column = columnOf(at);
  const std::string_view rest = text_.substr(at - text_.data());
  if (rest.empty()) throw badFormula(column, "it ends where {} should follow", wanted);
  if (afterOperand && startsOperand(rest)) {
    throw badFormula(column, "an operator is missing here; to multiply, write *");
  }
  const bool printable = rest.front() > ' ' && rest.front() <= '~';
  throw badFormula(column, "{} stands where {} should{}",
                   printable ? fmt::format("'{}'", rest.front()) : "an unknown character", wanted,
                   adviceOn(rest));
}

Syntax SyntaxBuilder::finish() { return joinStatements(syntax_, statements_); }

Syntax SyntaxBuilder::finishExpression() {
  requireValue(operands_.back());
  return std::move(syntax_);
}

}  // namespace lyapunov::formula
