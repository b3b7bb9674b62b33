#include <algorithm>
#include <cmath>

#include "tests/formula/formulas.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

bool areNear(Wide one, Wide other, double tolerance) {
  return maths::abs(one - other) <= tolerance * (1 + maths::abs(other));
}

std::ptrdiff_t countOf(formula::Op op, const std::string& text) {
  const Formula parsed(formula::parse(text));
  return std::ranges::count(parsed.code().instructions, op, &formula::Instruction::op);
}

}  // namespace

TEST_CASE("random formulas agree with libm and with finite differences") {
  std::mt19937 random(6);
  int compared = 0;
  int undefined = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const std::string text = randomFormula(random, 1 + trial % 4);
    const double x = static_cast<double>(random()) * 0x1p-30 - 1.5;
    const double rate = static_cast<double>(random()) * 0x1p-30;
    CAPTURE(text, x, rate);
    const JobMap map(makeJob(formulaScene(text, 0, 1)));
    const auto stepIn = [&]<class Number>(Number from) {
      const auto [next, slope] = map(Unbounded<Number>(from), Unbounded<Number>(rate));
      struct {
        Number next, slope;
      } plain{next.number(), slope.number()};
      return plain;
    };
    const auto at = [&](Wide offset) { return stepIn(x + offset); };
    const auto exact = at(0);
    const auto rounded = stepIn(x);
    const auto ours = stepOf(text, x, rate);
    if (exact.next == INFINITY && std::isinf(rounded.next)) {
      ++undefined;
      REQUIRE_FALSE(std::isfinite(ours.next));
      REQUIRE_FALSE(std::isfinite(ours.slope));
      continue;
    }
    // Where rounding alone moves the answer, or a corner is near, no two methods agree.
    if (!areNear(rounded.next, exact.next, 1e-13) || !areNear(rounded.slope, exact.slope, 1e-13)) continue;
    REQUIRE(areNear(ours.next, exact.next, 1e-10));
    REQUIRE(areNear(ours.slope, exact.slope, 1e-10));
    const auto difference = [&](Wide step) { return (at(step).next - at(-step).next) / (2 * step); };
    if (!areNear(difference(1e-6), difference(3e-6), 1e-7) || maths::abs(exact.next) > 1e4) continue;
    ++compared;
    REQUIRE(areNear(ours.slope, difference(1e-6), 1e-6));
  }
  CHECK(compared > 2800);
  CHECK(undefined > 200);
}

TEST_CASE("slopes are right where the plain rules fail") {
  CHECK_THAT(stepOf("tanh(x)", 30).slope, WithinRel(4 * std::exp(-60.0), 1e-14));
  CHECK(stepOf("x + sqrt(max(x, 0))", -1).slope == 1);
  CHECK(stepOf("x + max(x, 0)^(k-1)", -1).slope == 1);
  CHECK(stepOf("x + x^k", 0).slope == 1);
  CHECK(stepOf("x + x^0", 0).slope == 1);
  CHECK(stepOf("r*abs(x)", 0).slope == 3);
}

TEST_CASE("nothing hides a value that is undefined, but a branch not taken may be") {
  const std::string text =
      GENERATE("min(log(x), 1)", "max(1, log(x))", "exp(-1/(x+1)^2)", "tanh(1/(x+1))", "1/log(x+1)",
               "0*sqrt(x)", "log(x) - log(x)", "sqrt(x)^0", "1^sqrt(x)", "0^log(x+1)^2",
               "sqrt(x) < 1 ? 2 : 2", "x^k", "x + floor(log(x))", "mod(x, x+1)", "x + min(1, log(-k))");
  CAPTURE(text);
  CHECK_FALSE(std::isfinite(stepOf(text, -1).next));
  CHECK_FALSE(std::isfinite(stepOf(text, -1).slope));
  CHECK(stepOf("x < 0 ? 2*x : " + text, -1).slope == 2);
}

TEST_CASE("an orbit that is lost stays lost") {
  for (const double lost : {INFINITY, -INFINITY, NAN}) {
    for (const char* text : {"exp(-x^2)", "tanh(x)", "1/x", "r > 0 ? 1 : x", "min(x, 1)"}) {
      CAPTURE(text, lost);
      CHECK_FALSE(std::isfinite(stepOf(text, lost).slope));
    }
  }
  CHECK_FALSE(std::isfinite(stepOf("sqrt(x)", 0).next));
}

TEST_CASE("what is shared is computed once, and what does not vary is left to the host") {
  using formula::Op;
  CHECK(countOf(Op::Turn, "sin(x+r)^2 + cos(r+x)*tan(x+r)") == 1);
  CHECK(countOf(Op::Exp, "x*exp(r*(1-x))") == 1);
  CHECK(countOf(Op::Log, "abs(x)^k") == 1);
  CHECK(Formula(formula::parse("x*(sin(k)/exp(2) + log(k^pi))")).code() ==
        Formula(formula::parse("x*k")).code());
}

TEST_CASE("code depends on neither the names nor the numbers in a formula") {
  CHECK(Formula(formula::parse("alpha * sin(x + r)^2 + 0.25")).code() ==
        Formula(formula::parse("k*sin(x+r)^2+7")).code());
  CHECK(Formula(formula::parse("k*sin(x+r)^2")).code() != Formula(formula::parse("k*cos(x+r)^2")).code());
}

}  // namespace lyapunov::test
