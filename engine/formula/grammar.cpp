// The grammar that docs/formulas.md describes. Once a rule's first token matches, the rest matches or throws,
// so no action is ever undone.
#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>
#include <tao/pegtl/utf8.hpp>

#include "engine/formula/syntax_builder.hpp"

namespace lyapunov::formula {
namespace grammar {
namespace {

using namespace tao::pegtl;

/// Calls `Rule::act(builder, matched)` for a rule that has it.
template <class Rule>
struct Action : nothing<Rule> {};

template <class Rule>
requires requires { &Rule::act; }
struct Action<Rule> {
  template <class Input>
  static void apply(const Input& input, SyntaxBuilder& builder) {
    Rule::act(builder, input.string_view());
  }
};

// Text pasted from a page brings no-break spaces and typeset signs.
struct Blanks : star<sor<space, utf8::one<U'\u00a0', U'\u2009', U'\u202f'>>> {};
template <class... Spellings>
struct Token : seq<sor<Spellings...>, Blanks> {};
template <char Character>
using Sign = Token<one<Character>>;
using Minus = Token<utf8::one<U'-', U'−', U'–'>>;
using Times = Token<utf8::one<U'*', U'·', U'⋅', U'×'>>;

template <const std::string_view& Wanted, bool AfterOperand = true>
struct Missing : success {
  static void act(SyntaxBuilder& builder, std::string_view at) {
    builder.refuse(at.data(), Wanted, AfterOperand);
  }
};
constexpr std::string_view anOperand = "a number, a name or '('";
constexpr std::string_view anOperator = "an operator";
constexpr std::string_view aBracket = "')'";
constexpr std::string_view aColon = "the conditional's ':'";

struct Descend : success {
  static void act(SyntaxBuilder& builder, std::string_view at) { builder.descend(at.data()); }
};
struct Ascend : success {
  static void act(SyntaxBuilder& builder, std::string_view /*at*/) { builder.ascend(); }
};
template <class Rule>
struct Nested : seq<Descend, Rule, Ascend> {};

template <Kind Made, int Arity, class... Rules>
struct Operation : seq<Rules...> {
  static void act(SyntaxBuilder& builder, std::string_view text) {
    builder.addOperation(Made, Arity, text.data());
  }
};

struct Expression;
struct Unary;

struct Digits : plus<digit> {};
struct Number : seq<sor<seq<Digits, opt<one<'.'>, star<digit>>>, seq<one<'.'>, Digits>>,
                    opt<one<'e', 'E'>, opt<one<'+', '-'>>, Digits>> {
  static void act(SyntaxBuilder& builder, std::string_view digits) { builder.addNumber(digits); }
};

struct Word : sor<identifier, utf8::one<U'π'>> {};
struct Name : Word {
  static void act(SyntaxBuilder& builder, std::string_view name) { builder.addName(name); }
};
struct Callee : seq<Word, at<Blanks, one<'('>>> {
  static void act(SyntaxBuilder& builder, std::string_view name) { builder.openCall(name); }
};

struct Close : sor<Sign<')'>, Missing<aBracket>> {};
struct Call : seq<Token<Callee>, Sign<'('>, list<Nested<Expression>, Sign<','>>, Close> {
  static void act(SyntaxBuilder& builder, std::string_view /*text*/) { builder.closeCall(); }
};
struct Group : seq<Sign<'('>, Nested<Expression>, Close> {
  static void act(SyntaxBuilder& builder, std::string_view /*text*/) { builder.closeGroup(); }
};
struct Operand : sor<Token<Number>, Call, Token<Name>, Group, Missing<anOperand, false>> {};

struct Power : seq<Operand, opt<Operation<Kind::Power, 2, Token<one<'^'>, two<'*'>>, Nested<Unary>>>> {};
struct Unary : sor<Operation<Kind::Negate, 1, Minus, Nested<Unary>>, seq<Sign<'+'>, Nested<Unary>>, Power> {};
struct Product : seq<Unary, star<sor<Operation<Kind::Multiply, 2, Times, Unary>,
                                     Operation<Kind::Divide, 2, Sign<'/'>, Unary>>>> {};
struct Sum : seq<Product, star<sor<Operation<Kind::Add, 2, Sign<'+'>, Product>,
                                   Operation<Kind::Subtract, 2, Minus, Product>>>> {};

template <Kind Made, char... Spelling>
using Compared = Operation<Made, 2, Token<string<Spelling...>>, Sum>;
struct Comparison : seq<Sum, star<sor<Compared<Kind::AtMost, '<', '='>, Compared<Kind::AtLeast, '>', '='>,
                                      Compared<Kind::Less, '<'>, Compared<Kind::Greater, '>'>,
                                      Compared<Kind::Equal, '=', '='>, Compared<Kind::Unequal, '!', '='>>>> {
};
struct Conjunction : seq<Comparison, star<Operation<Kind::And, 2, Token<two<'&'>>, Comparison>>> {};
struct Condition : seq<Conjunction, star<Operation<Kind::Or, 2, Token<two<'|'>>, Conjunction>>> {};
struct Expression : seq<Condition, opt<Operation<Kind::Conditional, 3, Sign<'?'>, Nested<Expression>,
                                                 sor<Sign<':'>, Missing<aColon>>, Nested<Expression>>>> {};

/// A statement's name, up to what `Rest` matches.
template <Statement::Kind Made, class Name, class... Rest>
struct Head : seq<Name, Blanks, Rest...> {
  static void act(SyntaxBuilder& builder, std::string_view text) { builder.openStatement(Made, text); }
};
struct Equals : seq<one<'='>, not_at<one<'='>>, Blanks> {};
struct AnyHead
    : sor<Head<Statement::Step, Word, Token<string<'-', '>'>, utf8::one<U'→', U'↦'>>>,
          Head<Statement::Derivative, seq<one<'d'>, identifier>, Sign<'/'>, Token<keyword<'d', 't'>>, Equals>,
          Head<Statement::Definition, Word, Equals>,
          Head<Statement::Primed, Word, utf8::one<U'\'', U'′', U'’'>>> {};
struct Line : seq<opt<AnyHead>, Expression> {
  static void act(SyntaxBuilder& builder, std::string_view text) { builder.closeStatement(text.data()); }
};
/// A line break is a blank, so a statement that starts a line needs no semicolon before it.
struct Lines : seq<Line, star<sor<seq<plus<Sign<';'>>, opt<not_at<eof>, Line>>, seq<at<AnyHead>, Line>>>> {};

template <class Rule>
struct Whole : seq<Blanks, Rule, sor<eof, Missing<anOperator>>> {};

template <class Rule>
SyntaxBuilder read(std::string_view text) {
  SyntaxBuilder builder(text);
  memory_input<tracking_mode::lazy> input(text.data(), text.size(), "");
  tao::pegtl::parse<Whole<Rule>, Action>(input, builder);
  return builder;
}

}  // namespace
}  // namespace grammar

Syntax parse(std::string_view text) { return grammar::read<grammar::Lines>(text).finish(); }

Syntax parseExpression(std::string_view text) {
  return grammar::read<grammar::Expression>(text).finishExpression();
}

}  // namespace lyapunov::formula
