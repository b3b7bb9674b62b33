// Systems' exponents, dimensions and periods against published and exact values.
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/formula/corners.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

using Options = std::vector<std::string>;

void expectNats(const Options& options, const std::vector<double>& nats, double margin) {
  CAPTURE(options);
  const PointFindings found = pointOf(options);
  REQUIRE(found.exponents.size() == nats.size());
  for (std::size_t index = 0; index < nats.size(); ++index) {
    CHECK_THAT(found.exponents[index] * std::numbers::ln2, WithinAbs(nats[index], margin));
  }
}

float shownAt(Options options, const std::string& show) {
  options.insert(options.end(), {"show " + show, "size 1x1"});
  return fieldOn(allDevices().front(), typed(options)).at(0, 0);
}

const Options henon{"map henon", "param a=1.4", "param b=0.3", "iterations 1e6"};

}  // namespace

TEST_CASE("Henon's, Ikeda's, Lorenz's and Rossler's exponents are the published ones") {
  // Those but Ikeda's are from J. C. Sprott's Common Chaotic Systems.
  expectNats(henon, {0.41922, -1.62319}, 2e-3);
  expectNats({"map ikeda", "param u=0.9", "param q=6", "iterations 1e6"}, {0.50752, -0.71824}, 2e-3);
  expectNats({"map lorenz", "param sigma=10", "param rho=28", "dt 0.01", "iterations 5e5"},
             {0.9056, 0, -14.5723}, 0.01);
  expectNats({"map rossler", "param a=0.2", "param c=5.7", "dt 0.05", "iterations 5e5"}, {0.0714, 0, -5.3943},
             0.006);
}

TEST_CASE("the exponents sum to the mean log of the determinant, or the divergence") {
  const std::vector<double> exponents = pointOf(henon).exponents;
  CHECK_THAT(exponents[0] + exponents[1], WithinAbs(std::log2(0.3), 1e-12));
  CHECK_THAT(shownAt(henon, "sum"), WithinAbs(std::log2(0.3), 1e-6));
  CHECK_THAT(shownAt(henon, "dimension"), WithinAbs(1 + 0.41922 / 1.62319, 2e-3));
  const Options lorenz{"map lorenz", "param sigma=10", "param rho=28", "dt 0.01", "iterations 1e5"};
  CHECK_THAT(shownAt(lorenz, "sum") * std::numbers::ln2, WithinAbs(-41.0 / 3, 1e-5));
  CHECK_THAT(shownAt(lorenz, "dimension"), WithinAbs(2.062, 0.005));
  // A cycle of a flow has dimension 1, whatever the sign of its zero exponent.
  CHECK(shownAt({"map rossler", "param a=0.2", "param c=2.5", "dt 0.05", "iterations 2e4"}, "dimension") ==
        1);
}

TEST_CASE("linear systems have the logarithms of their eigenvalues, complex ones too") {
  const double half = std::log(0.5);
  expectNats({"formula x -> 0.5*x + y; y -> -0.25*y"}, {half, 2 * half}, 1e-9);
  expectNats({"formula x -> 0.3*x - 0.4*y; y -> 0.4*x + 0.3*y; z -> x + 0.9*z"}, {std::log(0.9), half, half},
             1e-3);
  expectNats({"formula u -> v; v -> w; w -> p; p -> q; q -> s; s -> u/64", "iterations 6000", "warmup 600"},
             std::vector(6, half), 1e-9);
  expectNats({"formula dx/dt = v; dv/dt = -4*x - v", "dt 0.01", "iterations 1e5"}, {-0.5, -0.5}, 2e-3);
  expectNats({"formula dx/dt = -x*(2 + cos(2*pi*t))", "dt 0.01", "iterations 1000", "warmup 100"}, {-2},
             1e-9);
  expectNats({"formula x -> 2*x; y -> 3*y", "start x=0", "start y=0"}, {std::log(3.0), std::log(2.0)}, 1e-9);
}

TEST_CASE("a singular step gives -inf to the last exponents, and in the warmup costs nothing") {
  const PointFindings flat = pointOf({"map henon", "param a=0.5", "param b=0"});
  CHECK_THAT(flat.exponents[0], WithinAbs(std::log2(std::sqrt(3.0) - 1), 1e-9));
  CHECK(flat.exponents[1] == -INFINITY);
  // Both slopes are zero at the start, which annuls every vector.
  expectNats({"formula x -> 2.5*x*(1-x); y -> 2.25*y*(1-y)", "start x=0.5", "start y=0.5"},
             {std::log(0.5), std::log(0.25)}, 1e-9);
  CHECK(pointOf({"map henon", "param a=3", "param b=0.3"}).escaped());
}

TEST_CASE("a variable that underflows comes back") {
  // y falls by 12 bits a step for 100 steps, and rises as fast until it settles where its slope is 1/4.
  const std::string formula = "formula x -> x/8; y -> n < 100 ? y/4096 : (y < 1e-4 ? 4096*y : (y + 3)/4)";
  for (const char* precision : {"precision f64", "precision f32"}) {
    CHECK_THAT(shownAt({formula, "warmup 400", precision}, "exponent"), WithinAbs(-2, 1e-4));
    CHECK_THAT(
        shownAt({"formula x -> x*exp(10*(1-x)); y -> y/2", "x0 0.5", "warmup 1", "iterations 60", precision},
                "sum"),
        WithinAbs(shownAt({"map ricker", "pattern C", "c 10", "warmup 1", "iterations 60"}, "exponent") - 1,
                  2e-3));
  }
}

TEST_CASE("a corner is clear of zero only if its place is known") {
  for (const char* clear :
       {"r*x", "r*min(x, 1-x)", "x < 1/2 ? r*x : 1", "1 - r*abs(2*x - 1)", "step(-x - 0.5)"}) {
    CAPTURE(clear);
    CHECK(!formula::mayBendAtZero(formula::parse(clear)));
  }
  for (const char* doubtful :
       {"r*abs(x)", "x > 0 ? x/2 : 1", "min(x, r)", "min(x, 2*x)", "sign(x - 1e-310)", "sign(1e308*x - 1)",
        "x < 1 && 1 - x != 1 ? x : 1", "x -> abs(1 + x - y); y -> 1", "mod(x, 1)", "floor(x + 1)"}) {
    CAPTURE(doubtful);
    CHECK(formula::mayBendAtZero(formula::parse(doubtful)));
  }
}

TEST_CASE("periods are the published ones") {
  for (const auto& [a, period] : {std::pair{"0.36", 1},
                                  {"0.37", 2},
                                  {"0.92", 4},
                                  {"1.027", 8},
                                  {"1.226", 0},
                                  {"1.227", 7},
                                  {"1.255", 14}}) {
    CAPTURE(a);
    CHECK(pointOf({"map henon", std::string("param a=") + a, "param b=0.3", "iterations 1e5"}).period ==
          period);
  }
  CHECK(pointOf({"pattern A", "a 3.4985616993277015"}).period == 4);
  CHECK(pointOf({"pattern A", "a 3.5546408627688249"}).period == 8);
  // With r, a period is a whole number of patterns.
  CHECK(pointOf({"pattern AAB", "a 3.2", "b 3.2"}).period == 6);
  for (const auto& [c, period] : {std::pair{"2.5", 1}, {"3.5", 2}, {"4", 4}, {"5.7", 0}}) {
    CAPTURE(c);
    const PointFindings found =
        pointOf({"map rossler", "param a=0.2", std::string("param c=") + c, "dt 0.05", "iterations 4e4"});
    CHECK(found.period == period);
    CHECK_FALSE(found.atRest);
  }
}

TEST_CASE("chance returns give a chaotic orbit no period") {
  const std::vector<float> periods =
      fieldOn(allDevices().front(),
              typed({"formula dx/dt = v; dv/dt = -0.5*v-sin(x)+1.15*cos(2/3*t)", "x0 0:1", "dt 0.5",
                     "iterations 4e5", "size 8x1", "show period", "precision f32"}))
          .exponents;
  CHECK(std::ranges::count(periods, 0.0F) == 8);
  // This one lingers by an unstable fixed point as the watch begins.
  CHECK(pointOf({"formula x -> n < 880 ? 0.75 + 1e-14 : 4*x*(1-x)", "iterations 1000"}).period == 0);
}

TEST_CASE("an orbit that is still settling does not get a multiple of its period") {
  for (const char* iterations : {"iterations 1e5", "iterations 1e6", "iterations 3e6"}) {
    CAPTURE(iterations);
    CHECK(pointOf({"pattern A", "a 2.99999", iterations}).period <= 1);
    CHECK(pointOf({"map henon", "param a=0.36749", "param b=0.3", iterations}).period <= 1);
  }
  CHECK(pointOf({"pattern A", "a 2.99999", "iterations 3e6"}).period == 1);
  CHECK(pointOf({"pattern A", "a 3.00001", "iterations 3e6"}).period == 2);
}

TEST_CASE("a flow at an equilibrium is at rest, with period 1") {
  for (const Options& options :
       {Options{"map lorenz", "param rho=10", "param sigma=10", "dt 0.02", "iterations 1e4"},
        Options{"formula dx/dt = -x", "dt 0.1", "iterations 1000"}}) {
    const PointFindings found = pointOf(options);
    CHECK(found.period == 1);
    CHECK(found.atRest);
  }
  CHECK(pointOf({"formula dx/dt = 2 + sin(x)", "dt 0.1", "iterations 1000"}).period == 0);
}

TEST_CASE("the standard error is the scatter of the exponent among orbits") {
  const auto fieldOf = [](const char* show) {
    return fieldOn(allDevices().front(), typed({"map henon", "param a=1.4", "param b=0.3", "x0 0:0.1",
                                                "size 400x1", "iterations 2e4", show}))
        .exponents;
  };
  const std::vector<float> exponents = fieldOf("show exponent");
  const std::vector<float> errors = fieldOf("show error");
  const double mean = std::accumulate(exponents.begin(), exponents.end(), 0.0) / 400;
  double squares = 0;
  for (const float exponent : exponents) squares += (exponent - mean) * (exponent - mean);
  CHECK_THAT(std::accumulate(errors.begin(), errors.end(), 0.0) / 400,
             WithinRel(std::sqrt(squares / 399), 0.15));
}

TEST_CASE("the new functions give the slopes of their fixed points") {
  const auto bitsOf = [](const std::string& formula, const char* rate) {
    return shownAt({"formula " + formula, "pattern C", rate}, "exponent");
  };
  CHECK_THAT(bitsOf("r*atan(x)", "c 2"), WithinAbs(-1.685745, 1e-6));
  CHECK_THAT(bitsOf("r*cosh(x)", "c 0.5"), WithinAbs(-1.680131, 1e-6));
  CHECK(bitsOf("x > -r && x < r ? x/2 : x/4", "c 3") == -1);
  CHECK(bitsOf("1 < x <= r || x < -1 ? x/2 : x/4", "c 3") == -2);
  CHECK_THAT(bitsOf("x*e^(-r)", "c 2"), WithinAbs(-2 * std::numbers::log2e, 1e-6));
  CHECK_THAT(shownAt({"pattern A", "a 3.2"}, "exponent"), WithinAbs(-1.321928, 1e-6));
}

}  // namespace lyapunov::test
