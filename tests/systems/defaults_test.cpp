// What the default start and time step give, and the flows that have no exponents.
#include <cmath>
#include <numbers>

#include "engine/measure/escape.hpp"
#include "engine/numerics/system_reference.hpp"
#include "engine/render/render.hpp"
#include "engine/survey/period_step.hpp"
#include "engine/survey/stiff_orbit.hpp"
#include "engine/survey/survey.hpp"
#include "engine/survey/time_step.hpp"
#include "tests/input/refusal.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

double largestNats(const Scene& scene) {
  return studyPoint(scene, {{allDevices().front()}}).exponents.front() * std::numbers::ln2;
}

/// With the step that the survey settles on, for so long after a tenth as much warmup.
Scene settled(const std::string& formula, double time) {
  Scene scene = typed({"formula " + formula});
  scene.timeStep = settledTimeStep(scene, 1, 2000, {{allDevices().front()}}, {});
  scene.warmup = std::llround(time / 10 / scene.timeStep);
  scene.iterations = 11 * scene.warmup;
  return scene;
}

double natsAtSettledStep(const std::string& formula) { return largestNats(settled(formula, 100)); }

}  // namespace

TEST_CASE("a flow that jumps with its state is refused") {
  for (const std::string force :
       {"sign(y)", "step(x - 3*y)", "floor(x)", "mod(x, 2*pi)", "(x < 1 ? x : 2*x)", "abs(y)/y",
        "x/sqrt(x^2)", "atan2(y, x)", "(x > sin(t) ? 1 : 0)", "(0.3 < x < 0.301 ? 1 : 0)",
        "(abs(x - 5) < 0.001 ? 1 : 0)", "(x > 1e6 ? y : 0)", "(x > 2 && y < -3 ? 1 : 0)", "y*sign(x)",
        "0.001*sign(y)", "(t > 50 ? sign(y) : 0)"}) {
    CAPTURE(force);
    CHECK_THAT(refusalOf([&] { validate(typed({"formula dx/dt = y; dy/dt = -0.5*y - x + " + force})); }),
               mentions("the flow jumps here") && mentions("tanh(100*x)"));
  }
  CHECK_THAT(refusalOf([] {
               validate(typed({"formula dx/dt = x < 1 ? x : k", "param k=1:2"}));
             }),
             mentions("column 11: the flow jumps"));
  // Runge-Kutta would chatter where dry friction sticks, and find no period.
  CHECK_THAT(refusalOf([] {
               validate(typed({"formula dx/dt = y; dy/dt = cos(0.3*t) - x - sign(y)/2", "show period"}));
             }),
             mentions("the flow jumps here"));
}

TEST_CASE("a flow whose pieces meet, or that jumps only with time, is accepted") {
  for (const std::string force :
       {"abs(x) + min(x, y) + max(x, 0)", "sign(y)*y^2", "step(x - 1)*(x^2 - 2*x + 1)", "sin(mod(x, 2*pi))",
        "abs(mod(x, 2) - 1)", "sign(x)*sqrt(abs(x))", "cos(atan2(y, x))", "sign(sin(t))*x",
        "floor(t) + mod(t, 1)", "(x > 1 ? k*x - 8/7 - k : x < -1 ? k*x + 8/7 + k : -8/7*x)",
        "(x == 0 ? 1 : sin(x)/x)", "1/x + y/(1 + x)", "(x + 40)/(1 - exp(-(x + 40)/10))", "(exp(x) - 1)/x",
        "tanh(1e4*x)/(1 + y^2)", "(x > 0 ? x*log(x) : 0)"}) {
    CAPTURE(force);
    CHECK_NOTHROW(validate(typed({"formula dx/dt = y; dy/dt = k*y - x + " + force, "param k=-1:0"})));
  }
}

TEST_CASE("the time step does not keep time with the forcing") {
  // The exponent of dx/dt = f(t) x is the mean of f.
  CHECK_THAT(natsAtSettledStep("dx/dt = -(1 + sin(2*pi*8*t)^2)*x"), WithinAbs(-1.5, 1e-3));
  CHECK_THAT(natsAtSettledStep("dx/dt = (cos(2*pi*32*t) - 0.5)*x"), WithinAbs(-0.5, 1e-3));
  CHECK_THAT(natsAtSettledStep("dx/dt = -(0.3 < mod(t, 1) < 0.31 ? 101 : 1)*x"), WithinAbs(-2, 0.01));
  // Here a variable is the clock. Its own exponent is 0.
  CHECK_THAT(natsAtSettledStep("dx/dt = x*sin(2*pi*8*q)^2/4; dq/dt = 1"), WithinAbs(0.125, 0.01));
  CHECK_THAT(refusalOf([] { natsAtSettledStep("dx/dt = cos(1e6*t) - x"); }), mentions("forced too fast"));
}

TEST_CASE("the time step does not stride over a steep layer") {
  // In each half turn a relay's orbit nears its cycle as a damped oscillator nears rest, at the rate 1/4.
  const std::vector<double> exponents =
      studyPoint(settled("dx/dt = y; dy/dt = -0.5*y - x + tanh(100*y)", 300), {{allDevices().front()}})
          .exponents;
  CHECK_THAT(exponents[0] * std::numbers::ln2, WithinAbs(0, 0.01));
  CHECK_THAT(exponents[1] * std::numbers::ln2, WithinAbs(-0.25, 0.01));
  for (const std::string relay : {"tanh(1e6*y)", "tanh(1e9*y)", "atan(1e15*y)", "tanh(1e12*y - 1e10)"}) {
    CAPTURE(relay);
    CHECK_THAT(refusalOf([&] { settled("dx/dt = y; dy/dt = -0.5*y - x + " + relay, 1); }),
               mentions("too stiff"));
  }
}

TEST_CASE("a spike that no step holds is not an escape") {
  const Crew crew{{allDevices().front()}};
  // The Oregonator is bounded, and needs a step of about 2e-5.
  const Scene oregonator = typed({"formula dx/dt = 77.27*(y + x*(1 - 8.375e-6*x - y)); "
                                  "dy/dt = (z - (1 + x)*y)/77.27; dz/dt = 0.161*(x - z)",
                                  "start x=1", "start y=2", "start z=3"},
                                 following({}));
  CHECK_THAT(refusalOf([&] { surveyedPoint(oregonator, crew); }), mentions("too stiff"));
  for (const std::string growing : {"dx/dt = x^2", "dx/dt = x; dy/dt = -x*y"}) {
    CAPTURE(growing);
    CHECK(studyPoint(surveyedPoint(typed({"formula " + growing}, following({})), crew), crew).escaped());
  }
}

TEST_CASE("a run covers whole cycles of a slow flow, or is refused") {
  const Crew crew{{allDevices().front()}};
  const auto relaxing = [](const std::string& mu, const std::string& step) {
    return typed({"formula dx/dt = y; dy/dt = mu*(1 - x^2)*y - x", "param mu=" + mu, "dt " + step},
                 following({}));
  };
  // Van der Pol's period is (3 - 2 ln 2) mu + 7.014 / cbrt(mu), and terms that vanish sooner.
  CHECK_THAT(stepsPerCycle(relaxing("1000", "0.0001"), {}), WithinAbs(1614.4e4, 1e5));
  CHECK_THAT(refusalOf([&] { surveyedPoint(relaxing("1000", "auto"), crew); }),
             mentions("a cycle of the flow"));
  CHECK_THAT(refusalOf([&] { surveyed(relaxing("900:1000", "0.0001"), crew); }),
             mentions("a cycle of the flow"));
  CHECK(surveyedPoint(relaxing("300", "0.0005"), crew).iterations == 32'000'000);
  CHECK(surveyed(relaxing("30:31", "0.004"), crew).iterations > 50'000);
  for (const std::string still :
       {"dx/dt = -x^3", "dx/dt = 1.5 + 0.7*sin(y - x); dy/dt = 1.5 + 0.7*sin(x - y); dz/dt = tanh(x - y)",
        "dx/dt = y; dy/dt = 1 - x - 1000*y"}) {
    CAPTURE(still);
    CHECK(stepsPerCycle(typed({"formula " + still, "dt 0.125"}), {}) == 0);
  }
}

TEST_CASE("cycles are counted under a pattern, and beside an angle that keeps growing") {
  const auto cycleOf = [](std::vector<std::string> options) {
    options.emplace_back("dt 0.001");
    return stepsPerCycle(typed(options), {}) * 0.001;
  };
  // The mean stiffness is 4 for AAB, and 1 + 9 / phi^2 for the Fibonacci word.
  const auto switched = [&](const std::string& pattern) {
    return cycleOf({"formula dx/dt = y; dy/dt = -r*x", "pattern " + pattern, "a 1", "b 10"});
  };
  CHECK_THAT(switched("AAB"), WithinRel(std::numbers::pi, 0.02));
  CHECK_THAT(switched("fibonacci"), WithinRel(2.9827, 0.02));
  // The torque and the drag balance at a speed of 10.
  CHECK_THAT(cycleOf({"formula dx/dt = y; dy/dt = 5 - y/2 - sin(x)"}),
             WithinRel(0.2 * std::numbers::pi, 0.05));
}

TEST_CASE("a flow under a pattern is refused for the right cause") {
  const auto refusalFor = [](const std::vector<std::string>& options) {
    return refusalOf([&] { surveyedPoint(typed(options, following({})), Crew{{allDevices().front()}}); });
  };
  for (const std::string pattern : {"A50B50", "AABAB", "random"}) {
    CHECK_THAT(refusalFor({"formula dx/dt = y; dy/dt = -r*sin(x) - y/5", "pattern " + pattern, "a 1", "b 2"}),
               mentions("each letter of the pattern"));
  }
  CHECK_THAT(refusalFor({"formula dx/dt = y; dy/dt = r*(1 - x^2)*y - x", "a 900", "b 1100"}),
             mentions("a cycle of the flow"));
  const std::string oregonator =
      "formula dx/dt = 77.27*(y + x*(1 - 8.375e-6*x - y)); dy/dt = (z - (1 + x)*y)/77.27; dz/dt = r*(x - z)";
  CHECK_THAT(refusalFor({oregonator, "a 0.15", "b 0.17", "start x=1", "start y=2", "start z=3"}),
             mentions("too stiff"));
}

TEST_CASE("a slow forcing's cycle counts, however quick the flow's own are") {
  const auto cycleOf = [](const std::string& force) {
    return stepsPerCycle(typed({"formula dx/dt = y; dy/dt = -x + " + force, "dt 0.125"}), {}) * 0.125;
  };
  CHECK_THAT(cycleOf("sin(3*t) + cos(t/1000)"), WithinRel(2000 * std::numbers::pi, 1e-6));
  CHECK_THAT(cycleOf("mod(t, 500)/500"), WithinRel(500, 1e-6));
  // These angles change slowly without going round.
  CHECK(cycleOf("sin(sin(3*t)/1000) + sin(exp(-t/1000))") < 7);
}

TEST_CASE("a planar flow has a period everywhere, with any count of iterations") {
  const Crew crew{{allDevices().front()}};
  const auto periodsOf = [&](std::vector<std::string> options) {
    options.insert(options.end(), {"show period", "size 32x16"});
    return renderField(makeJob(surveyed(typed(options, following({})), crew)), crew).field.exponents;
  };
  const std::vector<float> ones(512, 1);
  CHECK(periodsOf({"formula dy/dt = i - d*y - sin(x); dx/dt = y", "param i=0:2", "param d=0.1:2"}) == ones);
  CHECK(periodsOf({"formula dx/dt = x - x^3/3 - y + I; dy/dt = 0.08*(x + 0.7 - 0.8*y)", "param I=0:2",
                   "iterations 16000"}) == ones);
}

TEST_CASE("a flow that rests between kicks is not at rest") {
  const PointFindings found =
      pointOf({"formula dx/dt = step(1 - mod(t, 64)) - 4*x", "dt 0.0625", "iterations 20000"});
  CHECK(found.period == 1);
  CHECK_FALSE(found.atRest);
}

TEST_CASE("a steeply forced linear oscillator has period 1") {
  const Crew crew{{allDevices().front()}};
  const auto forced = [](const std::string& force, std::vector<std::string> options) {
    options.insert(options.begin(), "formula dx/dt = y; dy/dt = " + force + " - x - d*y");
    return typed(options, following({}));
  };
  for (const std::string force : {"sign(sin(t))", "tanh(10*sin(t))", "step(0.3 - mod(t/7, 1))"}) {
    CAPTURE(force);
    const Scene plane =
        surveyed(forced("k*" + force, {"param k=0.5:2", "param d=0.3:1", "size 4x4", "show period"}), crew);
    CHECK(renderField(makeJob(plane), crew).field.exponents == std::vector<float>(16, 1));
    CHECK(studyPoint(surveyedPoint(forced(force, {"param d=0.5", "iterations 50000"}), crew), crew).period ==
          1);
  }
  CHECK_THAT(refusalOf([&] {
               surveyed(forced("sign(sin(w*t))", {"param w=0.5:2", "param d=0.3:1", "show period"}), crew);
             }),
             mentions("divides the forcing's period"));
}

TEST_CASE("a point with a short time step runs for many cycles") {
  const Crew crew{{allDevices().front()}};
  const Scene scene = surveyedPoint(
      typed({"formula dx/dt = y; dy/dt = 0.3*cos(t) - y/50 - x", "dt 0.002"}, following({})), crew);
  CHECK(static_cast<double>(scene.iterations) * scene.timeStep > 900 * 2 * std::numbers::pi);
  const PointFindings found = studyPoint(scene, crew);
  CHECK(found.period == 1);
  CHECK(dimensionOf(scene, found) == 0);
  CHECK(surveyedPoint(typed({"formula dx/dt = y; dy/dt = -x", "dt 0.0005", "iterations 5000"}, following({})),
                      crew)
            .iterations == 5000);
}

TEST_CASE("a flow's standard error is near the scatter of its exponent") {
  double mean = 0;
  double squares = 0;
  double stated = 0;
  constexpr int starts = 12;
  for (int start = 1; start <= starts; ++start) {
    const PointFindings found =
        pointOf({"formula dx/dt = y; dy/dt = 5*(1 - x^2)*y - x + 5*cos(2.466*t)",
                 fmt::format("start x={}", start / 7.0), "dt 0.004", "iterations 1e6"});
    mean += found.exponents.front() / starts;
    squares += found.exponents.front() * found.exponents.front() / starts;
    stated += found.errors.front() / starts;
  }
  const double scatter = std::sqrt(squares - mean * mean);
  CHECK(stated > scatter / 2);
  CHECK(stated < 3 * scatter);
}

TEST_CASE("a fixed point where an angle wraps has period 1") {
  const std::string formula = GENERATE("w = b*p - k*sin(x); x -> mod(x + w, 2*pi); p -> w",
                                       "w = b*p + k*sin(x); x -> mod(x + w + pi, 2*pi) - pi; p -> w");
  const Job job =
      makeJob(typed({"formula " + formula, "param k=0.5:2", "param b=0.1:0.7", "show period", "size 12x8"}));
  CHECK(std::ranges::count(renderField(job, {{allDevices().front()}}).field.exponents, 1.0F) == 96);
  for (int column = 0; column < 12; ++column)
    CHECK(systemReference<double>(job, job.grid.atPixel(column, 1), 1, {}) == 1);
  // Half a turn is no return.
  CHECK(pointOf({"formula mod(x + 0.5 - sin(4*pi*x)/20, 1)", "x0 0.9"}).period == 2);
}

TEST_CASE("a plane of stiff limit cycles is not exposed as if it had a scale") {
  const Scene scene =
      surveyed(typed({"formula dx/dt = y; dy/dt = mu*(1 - x^2)*y - w^2*x", "param mu=3:5", "param w=0.5:1"},
                     following({})),
               {{allDevices().front()}});
  CHECK(scene.palette.chaos.range == defaultPalette().chaos.range);
  CHECK(scene.survey.converged);
}

TEST_CASE("the step is halved while that changes how many spikes a burst has") {
  const auto chosenFrom = [](const std::string& step) {
    Scene scene = typed(
        {"formula dx/dt = y - x^3 + b*x^2 - z + I; dy/dt = 1 - 5*x^2 - y; dz/dt = (4*(x + 1.6) - z)/100",
         "param b=2.6:2.8", "param I=2:3", "show period", "iterations 40000", "dt " + step});
    scene.survey.iterations = true;
    return withStepForPeriods(scene, {{allDevices().front()}}, {});
  };
  const Scene halved = chosenFrom("0.125");
  CHECK(halved.timeStep <= 0.0625);
  CHECK(static_cast<double>(halved.iterations) * halved.timeStep == 5000);
  CHECK(chosenFrom("0.03125").timeStep == 0.03125);
}

TEST_CASE("the default start is off a symmetric system's diagonal") {
  // On the diagonal, Thomas's flow comes to rest, with an exponent of 0.26.
  CHECK_THAT(largestNats(typed({"formula dx/dt = sin(y) - b*x; dy/dt = sin(z) - b*y; dz/dt = sin(x) - b*z",
                                "param b=0.18", "dt 0.2", "iterations 2e5"})),
             WithinAbs(0.035, 0.01));
  // d steps to 2.5 d / (1 + |d|), whose slope is 2.5 on the diagonal and 1 / 2.5 where it settles.
  CHECK_THAT(largestNats(typed({"formula d = x - y; x -> 1.25*d/(1 + abs(d)); y -> -1.25*d/(1 + abs(d))"})),
             WithinAbs(std::log(1 / 2.5), 1e-9));
}

TEST_CASE("an escape is told with its step and cause") {
  const auto textOf = [](const std::vector<std::string>& options) {
    return escapeText(typed(options), {{allDevices().front()}}, plainWords);
  };
  CHECK_THAT(textOf({"formula x^(1/3) - 2", "x0 1"}),
             mentions("at step 2, from x = -1: the formula is undefined"));
  // 2^(2^10) is the first that is too large.
  CHECK_THAT(textOf({"formula x^2", "x0 2"}), mentions("at step 10,") && mentions("x overflows f64"));
  CHECK_THAT(textOf({"formula sqrt(x)", "x0 0"}), mentions("a slope is infinite"));
  CHECK_THAT(textOf({"map lorenz", "param rho=28", "param sigma=10", "dt 0.5"}),
             mentions("the time step is too long"));
  CHECK_THAT(textOf({"formula dx/dt = x^2", "dt 0.001", "iterations 1e4"}), mentions("x overflows"));
}

}  // namespace lyapunov::test
