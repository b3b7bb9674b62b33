#include <cmath>
#include <numbers>

#include "tests/formula/formulas.hpp"
#include "tests/input/refusal.hpp"
#include "tests/support/random_scene.hpp"

namespace lyapunov::test {
namespace {

std::string complaintAbout(const std::string& text, const Parameters& given = {}) {
  return refusalOf([&] { validate({.formula = text, .parameters = given}); });
}

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int index = 0; index < times; ++index) result += text;
  return result;
}

}  // namespace

TEST_CASE("operators bind as in mathematics") {
  // With x = 2 and r = 3.
  const auto [text, value] = GENERATE(table<std::string, double>({
      {"1+x*r", 7},
      {"x-r-1", -2},
      {"12/x/r", 2},
      {"-x^2", -4},
      {"x^r^2", 512},
      {"x^-1", 0.5},
      {"x**3*r", 24},
      {"r*-x", -6},
      {"(1+x)*r", 9},
      {"+x--r", 5},
      {" x\t+\r\n.5e1 ", 7},
      {"x*1.E-1", 0.2},
      {"pow(x, 4)", 16},
      {"(-x)^n", 4},
      {"(-x)^(n+1)", -8},
      {"mod(-x, r)", 1},
      {"mod(x, -r)", -1},
      {"floor(-x/r)", -1},
      {"ln(x/2)", 0},
      {"x<r ? 1 : 2+1", 1},
      {"(x>r) ? 1 : 5", 5},
      {"x<=2 ? 1 : 0", 1},
      {"x>=2 ? 1 : 0", 1},
      {"x<2 ? 1 : 0", 0},
      {"x==2 ? 1 : 0", 1},
      {"x!=2 ? 1 : 0", 0},
      {"x<1 ? 4 : x<3 ? 5 : 6", 5},
      {"r·x×(1 − x)", -6},
      {"x*π", 2 * std::numbers::pi},
      {"mod(x/2, 0.1)", std::fmod(1, 0.1)},
  }));
  CAPTURE(text);
  CHECK_THAT(stepOf(text, 2).next, WithinRel(value, 1e-15));
}

TEST_CASE("an error gives its column and its cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {" ", "column 2: it ends where a number, a name or '(' should follow"},
      {"r*x*(1-x", "column 9: it ends where ')' should follow"},
      {"r*x)", "column 4: ')' stands where an operator should"},
      {"r*/x", "column 3: '/' stands where a number"},
      {"2x", "column 2: an operator is missing"},
      {"r*x(1-x)", "column 3: 'x' is not a function; to multiply, write x*(...)"},
      {"r*sine(x)", "column 3: 'sine' is not a function; the nearest is sin"},
      {"r*erf(x)", "'erf' is not a function; use one of sin, cos,"},
      {"r*wobble(x)", "'wobble' is not a function; use one of sin, cos,"},
      {"r*arctan(x)", "write it as in atan(x)"},
      {"r*sqr(x)", "write it as in x^2"},

      {"r*sin^2(x)", "column 3: sin is a function"},
      {"x+min(x)", "column 3: min takes 2 arguments, not 1"},
      {"2,5*x", "column 2: ',' stands where an operator should; numbers take a decimal point"},
      {"π·x²", "column 4: an unknown character stands where an operator should; write a power as x^2"},
      {"x*1e999", "column 3: this number is outside the range"},
      {"r*(x<1)", "column 5: a comparison is not a number"},
      {"(0<x)<1 ? x : r", "column 3: a comparison is not a number"},
      {"x ? 1 : 2", "column 3: '?' must follow a comparison"},
      {"x<1 ? r", "column 8: it ends where the conditional's ':' should follow"},
      {"r*X", "column 3: 'X' has no value; give it one, as in param X=1, or use the nearest name, x"},
      {"r*r", "it has no x"},
  }));
  CHECK_THAT(complaintAbout(text), mentions(message));
}

TEST_CASE("an error's parts are there for an editor to show") {
  try {
    static_cast<void>(formula::parse("x + $"));
    FAIL("it parsed");
  } catch (const Error& error) {
    CHECK(error.parts().column == 5);
    CHECK_THAT(error.what(), mentions("column 5: '$' stands where a number, a name or '(' should"));
  }
}

TEST_CASE("a misspelt or spare parameter is named") {
  CHECK_THAT(complaintAbout("x*alhpa", {{"alpha", 1}}), mentions("column 3: 'alhpa' has no value"));
  CHECK_THAT(complaintAbout("x*alhpa", {{"alpha", 1}}), mentions("the nearest name, alpha"));
  CHECK_THAT(complaintAbout("x*k", {{"k", 1}, {"q", 1}}), mentions("no parameter 'q'; it has k"));
}

TEST_CASE("length, nesting and the count of numbers have limits") {
  using formula::maxLength, formula::maxNesting;
  const std::string longest = repeated("x+", maxLength / 2 - 1) + "x ";
  CHECK(stepOf(longest, 1).slope == maxLength / 2.0);
  CHECK_THAT(complaintAbout(longest + " "), mentions("limit of 2000 characters"));

  CHECK(complaintAbout(repeated("sin(", maxNesting) + "x" + repeated(")", maxNesting)).empty());
  for (const char* opening : {"(", "-", "sin(", "x^", "x<1?x:"}) {
    CHECK_THAT(complaintAbout(repeated(opening, maxNesting + 1) + "x"),
               mentions("deeper than the limit of 64"));
  }

  std::string sum = "x";
  for (int number = 2; number < maxUniforms + 3; ++number) sum += "+" + std::to_string(number);
  CHECK_THAT(complaintAbout(sum), mentions("past the limit of 248"));
}

TEST_CASE("a mistyped formula parses, or is refused at a column within it") {
  std::mt19937 random(6);
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const std::string text = mistyped(randomFormula(random, 3), random);
    try {
      static_cast<void>(Formula(formula::parse(text)));
    } catch (const Error& error) {
      ++refused;
      CAPTURE(text);
      REQUIRE(error.parts().column >= 1);
      REQUIRE(error.parts().column <= static_cast<int>(text.size()) + 1);
      REQUIRE(std::string_view(error.what()).find('\n') == std::string_view::npos);
    }
  }
  CHECK(refused > 1000);
}

}  // namespace lyapunov::test
