// The error bounds that kernels/functions.h states, against libm in long double.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "engine/formula/scalar.hpp"
#include "tests/formula/formulas.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

using formula::Op;

template <class Scalar>
Scalar applied(Op op, Scalar first, Scalar second = 0, int result = 0) {
  std::array<Scalar, 4> registers{first, second};
  typename formula::OneLane<Scalar>::Block block{registers.data()};
  formula::OneLane<Scalar>::execute(&block, static_cast<int>(op), 2, 0, 1, 0, 0);
  return registers[2 - result];
}

template <class Scalar>
class Trials {
 public:
  static constexpr bool wide = sizeof(Scalar) == 8;

  Scalar between(double from, double to) {
    return static_cast<Scalar>(from + (to - from) * static_cast<double>(random_() >> 11U) * 0x1p-53);
  }
  /// From 2^fromBits, and below 2^toBits. Its bits are drawn whole, since rounding could reach that limit.
  Scalar ofSize(int fromBits, int toBits) {
    constexpr int fractionBits = std::numeric_limits<Scalar>::digits - 1;
    const auto fraction = static_cast<Scalar>(random_() >> (64U - fractionBits));
    const int exponent = fromBits + static_cast<int>(random_() % (toBits - fromBits));
    return std::ldexp(1 + std::ldexp(fraction, -fractionBits), exponent);
  }
  Scalar eitherSign(Scalar value) { return random_() % 2 == 0 ? value : -value; }

  /// The largest error, in ulp of the exact value or of `leastSize`, whichever is larger.
  template <class Draw, class Ours, class Exact>
  double worst(Draw draw, const Ours& ours, Exact exact, long double leastSize = 0) {
    long double worst = 0;
    for (int trial = 0; trial < 40'000; ++trial) {
      const Scalar x = draw();
      const long double wanted = exact(static_cast<long double>(x));
      const int exponent = std::ilogb(std::max(std::abs(wanted), leastSize));
      const long double miss = std::abs(ours(x) - wanted);
      if (miss == 0) continue;
      if (std::isnan(miss)) return INFINITY;
      worst = std::max(worst, std::ldexp(miss, std::numeric_limits<Scalar>::digits - 1 - exponent));
    }
    return static_cast<double>(worst);
  }

  static auto function(Op op, int result = 0) {
    return [=](Scalar x) { return applied<Scalar>(op, x, 0, result); };
  }

 private:
  std::mt19937_64 random_{6};
};

}  // namespace

// MinGW's long double functions are too coarse to judge by.
TEMPLATE_TEST_CASE("the functions keep their error bounds", "[linux]", double, float) {
  Trials<TestType> trials;
  const bool wide = trials.wide;
  const int range = wide ? 1022 : 126;
  const auto anySize = [&] { return trials.ofSize(-range, range + 1); };
  const auto small = [&] { return trials.eitherSign(trials.ofSize(-30, 5)); };

  const auto sine = [](long double x) { return std::sin(x); };
  const auto cosine = [](long double x) { return std::cos(x); };
  const auto angle = [&] { return trials.between(-100, 100); };
  const auto largeAngle = [&] { return trials.eitherSign(trials.ofSize(0, wide ? 44 : 20)); };
  CHECK(trials.worst(angle, trials.function(Op::Turn, 0), sine) < 2.5);
  CHECK(trials.worst(small, trials.function(Op::Turn, 0), sine) < 2.5);
  CHECK(trials.worst(angle, trials.function(Op::Turn, 1), cosine) < 2.5);
  CHECK(trials.worst(largeAngle, trials.function(Op::Turn, 0), sine, 1) < 3);
  CHECK(trials.worst(largeAngle, trials.function(Op::Turn, 1), cosine, 1) < 3);

  const auto exp = [](long double x) { return std::exp(x); };
  const auto exponent = [&] { return wide ? trials.between(-708, 709.78) : trials.between(-86.5, 88.72); };
  CHECK(trials.worst(exponent, trials.function(Op::Exp), exp) < 1.1);
  CHECK(trials.worst(small, trials.function(Op::Exp), exp) < 1.1);

  const auto log = [](long double x) { return std::log(x); };
  CHECK(trials.worst(anySize, trials.function(Op::Log), log) < 1.5);
  CHECK(trials.worst([&] { return trials.between(0.25, 4); }, trials.function(Op::Log), log) < 1.5);

  CHECK(trials.worst(small, trials.function(Op::Tanh), [](long double x) { return std::tanh(x); }) < 3);
  CHECK(trials.worst(anySize, trials.function(Op::Sqrt), [](long double x) { return std::sqrt(x); }) < 0.55);

  TestType dividend = 0;
  const auto divisor = [&] {
    dividend = trials.eitherSign(trials.ofSize(-range / 2, range / 2));
    return trials.eitherSign(trials.ofSize(1 - range / 2, range / 2 - 1));
  };
  CHECK(trials.worst(
            divisor, [&](TestType x) { return applied(Op::Divide, dividend, x); },
            [&](long double x) { return dividend / x; }) < 0.501);
}

TEMPLATE_TEST_CASE("the functions that are made of others keep their error bounds", "[linux]", double,
                   float) {
  Trials<TestType> trials;
  const int range = trials.wide ? 500 : 60;
  const auto function = [](const std::string& name) {
    return [step = stepperOf<TestType>(name + "(x)")](TestType x) { return step(x, 0).next; };
  };
  const auto worstOf = [&](const auto& ours, auto exact, auto... draws) {
    return std::max({trials.worst(draws, ours, exact)...});
  };
  const auto anySize = [&] { return trials.eitherSign(trials.ofSize(-range, range)); };
  const auto middling = [&] { return trials.between(-4, 4); };
  const auto small = [&] { return trials.eitherSign(trials.ofSize(-range, 0)); };
  const auto withinOne = [&] { return trials.between(-1, 1); };
  const auto nearOne = [&] { return trials.eitherSign(1 - trials.ofSize(trials.wide ? -53 : -24, 0)); };
  const double largest = trials.wide ? 709.78 : 88.72;
  const auto large = [&] { return trials.between(-largest, largest); };

  CHECK(worstOf(
            function("atan"), [](long double x) { return std::atan(x); }, anySize, middling) < 2.5);
  CHECK(worstOf(
            function("asin"), [](long double x) { return std::asin(x); }, small, withinOne, nearOne) < 3);
  CHECK(worstOf(
            function("acos"), [](long double x) { return std::acos(x); }, small, withinOne, nearOne) < 3);
  CHECK(worstOf(
            function("sinh"), [](long double x) { return std::sinh(x); }, small, middling, large) < 4.5);
  CHECK(worstOf(
            function("cosh"), [](long double x) { return std::cosh(x); }, small, middling, large) < 2);
  CHECK(worstOf(
            function("sign"), [](long double x) { return x < 0 ? -1.0L : 1.0L; }, anySize) == 0);
  CHECK(worstOf(
            function("step"), [](long double x) { return x < 0 ? 0.0L : 1.0L; }, anySize) == 0);

  TestType across = 0;
  const auto pairOf = [&](auto draw) {
    return [&across, draw] {
      across = draw();
      return draw();
    };
  };
  const auto angle = stepperOf<TestType>("atan2(x, r)");
  CHECK(worstOf([&](TestType up) { return angle(up, across).next; },
                [&](long double up) { return std::atan2(up, static_cast<long double>(across)); },
                pairOf(anySize), pairOf(middling)) < 2.5);
}

TEMPLATE_TEST_CASE("the functions that are made of others are right at their edges", "", double, float) {
  // Of r, since an infinite slope in x would spoil the value.
  const auto at = [](const std::string& text, TestType r) {
    return stepperOf<TestType>(text + " + x")(0, r).next;
  };
  constexpr TestType pi = std::numbers::pi_v<TestType>;
  for (const char* text : {"atan(r)", "atan2(r, r)", "asin(r)", "sinh(r)", "sign(r)"})
    CHECK(at(text, 0) == 0);
  CHECK(at("cosh(r)", 0) == 1);
  CHECK(at("step(r)", 0) == 1);
  CHECK(at("atan2(0, r)", -1) == pi);
  CHECK(at("atan2(r, 0)", -1) == -pi / 2);
  CHECK(at("atan(r)", std::numeric_limits<TestType>::max()) == pi / 2);
  CHECK(at("asin(r)", 1) == pi / 2);
  CHECK(at("acos(r)", 1) == 0);
  CHECK(at("acos(r)", -1) == pi);
  for (const char* text : {"asin(r)", "acos(r)"})
    CHECK_FALSE(std::isfinite(at(text, 1 + std::numeric_limits<TestType>::epsilon())));
  for (const char* text : {"sinh(r)", "cosh(r)"}) CHECK_FALSE(std::isfinite(at(text, -711)));
}

TEMPLATE_TEST_CASE("the functions are exact where the answer is simple", "", double, float) {
  constexpr TestType largest = std::numeric_limits<TestType>::max();
  CHECK(applied<TestType>(Op::Turn, 0, 0, 0) == 0);
  CHECK(applied<TestType>(Op::Turn, 0, 0, 1) == 1);
  CHECK(applied<TestType>(Op::Exp, 0) == 1);
  CHECK(applied<TestType>(Op::Exp, -largest) == 0);
  CHECK(applied<TestType>(Op::Log, 1) == 0);
  CHECK(applied<TestType>(Op::Tanh, -largest) == -1);
  CHECK(applied<TestType>(Op::Divide, largest, largest) == 1);
  for (int whole = 0; whole < 1000; ++whole) {
    const auto number = static_cast<TestType>(whole);
    REQUIRE(applied(Op::Sqrt, number * number) == number);
    REQUIRE(applied(Op::Divide, 7 * (number + 1), number + 1) == 7);
  }
}

TEMPLATE_TEST_CASE("outside its domain a function is not finite", "", double, float) {
  using Limits = std::numeric_limits<TestType>;
  CHECK_FALSE(std::isfinite(applied<TestType>(Op::Log, 0)));
  CHECK_FALSE(std::isfinite(applied<TestType>(Op::Log, -1)));
  CHECK_FALSE(std::isfinite(applied<TestType>(Op::Sqrt, -Limits::min())));
  CHECK_FALSE(std::isfinite(applied<TestType>(Op::Divide, 0, 0)));
  CHECK_FALSE(std::isfinite(applied<TestType>(Op::Divide, 1, 0)));
  CHECK_FALSE(std::isfinite(applied<TestType>(Op::Exp, sizeof(TestType) == 8 ? 709.79F : 88.73F)));
  CHECK_FALSE(std::isfinite(applied<TestType>(Op::Exp, Limits::max())));
  CHECK_FALSE(std::isfinite(applied<TestType>(Op::Turn, sizeof(TestType) == 8 ? 0x1p44F : 0x1p20F)));

  for (const TestType lost : {Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()}) {
    for (const Op op : {Op::Divide, Op::Abs, Op::Floor, Op::Sqrt, Op::Turn, Op::Log}) {
      CHECK_FALSE(std::isfinite(applied<TestType>(op, lost, 1)));
    }
    CHECK_FALSE(std::isfinite(applied<TestType>(Op::Turn, lost, 0, 1)));
    CHECK_FALSE(std::isfinite(applied<TestType>(Op::Divide, 1, lost)));
  }
}

}  // namespace lyapunov::test
