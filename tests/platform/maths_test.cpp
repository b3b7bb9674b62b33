#include "engine/base/maths.hpp"

#include <random>
#include <thread>

#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

using Twice = DoubleDouble;

double missOf(Twice found, Twice wanted) { return std::abs(((found - wanted) / wanted).high()); }

}  // namespace

TEST_CASE("the wide type keeps what a double rounds away on any thread") {
  volatile double tiny = 0x1p-62;
  Wide kept = 0;
  std::thread([&] { kept = (Wide{1} + Wide{tiny}) - 1; }).join();
  CHECK(static_cast<double>(kept) == 0x1p-62);
}

TEST_CASE("fma rounds once") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    // The product's rounding error is exact, and the whole product is whole.
    const std::uint64_t left = random() >> 11;
    const std::uint64_t right = random() >> 11;
    const volatile auto factor = static_cast<double>(left);
    const double product = factor * static_cast<double>(right);
    const auto lowBits = static_cast<std::uint64_t>(std::fmod(product, 0x1p64));
    REQUIRE(std::fma(factor, static_cast<double>(right), -product) ==
            static_cast<double>(static_cast<std::int64_t>(left * right - lowBits)));
  }
  // Just under halfway to the next number, which a first rounding would make a tie.
  const volatile double over = 1 + 0x1p-40;
  CHECK(std::fma(over, 0x1p-53 - 0x1p-93, 1 + 0x1p-52) == 1 + 0x1p-52);
  const volatile float narrowOver = 1 + 0x1p-20F;
  CHECK(std::fma(narrowOver, 0x1p-24F - 0x1p-44F, 1 + 0x1p-23F) == 1 + 0x1p-23F);
}

TEST_CASE("double-doubles give known values to 20 digits") {
  const Twice pi{0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53};
  const Twice third = Twice(1) / 3;
  const std::vector<std::pair<Twice, Twice>> known{
      {third * 3, 1},
      {maths::sqrt(Twice(2)) * maths::sqrt(Twice(8)), 4},
      {maths::sin(pi / 6), 0.5},
      {maths::cos(pi * third + pi * 2e6), 0.5},
      {maths::tan(pi / 4), 1},
      {maths::atan2(Twice(-1), -maths::sqrt(Twice(3))), pi * -5 / 6},
      {maths::exp(std::numbers::ln2_v<Twice> * 10.5), maths::sqrt(Twice(0x1p21))},
      {maths::log10(Twice(1e22)), 22},
      {maths::tanh(maths::log(Twice(2))), Twice(3) / 5},
      {maths::pow(Twice(343), third), 7},
      {maths::pow(Twice(-3), Twice(-3)), Twice(-1) / 27},
      {maths::fmod(Twice(-0x1p200), Twice(7)), -4},
      {maths::fmod(1000 + third, Twice(1)), third},
      {maths::hypot(Twice(0x3p-700), Twice(0x4p-700)), 0x5p-700},
      {maths::floor(Twice(5, -1e-25)), 4}};
  for (std::size_t index = 0; index < known.size(); ++index) {
    CAPTURE(index);
    CHECK(missOf(known[index].first, known[index].second) < 1e-20);
  }
}

TEST_CASE("the functions have libm's exact values at their edges") {
  constexpr double infinite = std::numeric_limits<double>::infinity();
  CHECK(maths::exp(-infinite) == 0);
  CHECK(maths::exp(710.0) == infinite);
  CHECK(maths::exp(0.0) == 1);
  CHECK(maths::expm1(-800.0) == -1);
  CHECK(maths::tanh(-infinite) == -1);
  CHECK(maths::log(0.0) == -infinite);
  CHECK(maths::log(1.0) == 0);
  CHECK(maths::log2(infinite) == infinite);
  CHECK(maths::log2(0x1p-1074) == -1074);
  CHECK(maths::log10(1e-5) == -5);
  CHECK(maths::pow(0.0, -1) == infinite);
  CHECK(maths::pow(10.0, 22) == 1e22);
  CHECK(maths::sin(1e-300) == 1e-300);
  CHECK(maths::atan2(0.0, -1) == std::numbers::pi);
  CHECK(maths::hypot(0.0, 0) == 0);
  for (const double undefined :
       {maths::log(-1.0), maths::pow(-2.0, 0.5), maths::sin(infinite), maths::exp(std::nan(""))})
    CHECK(std::isnan(undefined));
}

TEST_CASE("double-doubles agree with long doubles to the latter's last bits", "[linux]") {
  std::mt19937_64 random(2);
  const auto widened = [](Twice x) { return static_cast<long double>(x.high()) + x.low(); };
  long double worst = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    const double x = std::ldexp(static_cast<double>(random() >> 11) * 0x1p-52 - 1, trial % 24 - 14);
    const double y = static_cast<double>(random() >> 11) * 0x1p-50 - 4;
    const auto compare = [&](const auto& function) {
      const long double wanted = function(widened(x), widened(y));
      worst = std::max(worst, std::abs(widened(function(Twice(x), Twice(y))) / wanted - 1));
    };
    compare([](auto a, auto b) { return a * b / (a + b); });
    compare([](auto a, auto) { return maths::sin(a * 0x1p30); });
    compare([](auto a, auto) { return maths::cos(a); });
    compare([](auto a, auto) { return maths::tan(a); });
    compare([](auto a, auto) { return maths::exp(a); });
    compare([](auto a, auto) { return maths::expm1(a); });
    compare([](auto a, auto) { return maths::tanh(a); });
    compare([](auto a, auto) { return maths::log(maths::abs(a)); });
    compare([](auto a, auto b) { return maths::pow(maths::abs(a), b); });
    compare([](auto a, auto b) { return maths::atan2(a, b); });
    compare([](auto a, auto b) { return maths::fmod(a, b); });
  }
  CHECK(worst < 0x1p-61L);
}

}  // namespace lyapunov::test
