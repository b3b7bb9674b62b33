// How systems, axes and starts are typed, saved and refused.
#include <numbers>

#include "engine/formats/scene_toml.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/maps.hpp"
#include "engine/survey/survey.hpp"
#include "tests/input/refusal.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

using Typed = std::vector<std::string>;

/// Across, then up. It must be valid, and read back as itself.
std::string axesOf(const Typed& options, const Scene& from = {}) {
  const Scene scene = typed(options, from);
  validate(scene);
  CHECK((sceneFromToml(sceneToToml(scene), "saved.toml") == scene));
  const auto named = [&](const NumberName& axis) { return uses(scene, axis) ? axis.text() : "-"; };
  return named(acrossOf(scene)) + " " + named(upOf(scene));
}

std::string refusalOfOptions(const Typed& options) {
  return refusalOf([&] { validate(typed(options)); });
}

Scene surveyOf(const Typed& options) {
  return surveyed(typed(options, following({})), {{allDevices().front()}});
}

}  // namespace

TEST_CASE("a range makes an axis, and a single number fixes one") {
  CHECK(axesOf({}) == "B A");
  CHECK(axesOf({"a 3.3"}) == "B -");
  CHECK(axesOf({"pattern A", "x0 0:1"}) == "x0 A");
  CHECK(axesOf({"pattern B", "x0 0:1"}) == "B x0");
  CHECK(axesOf({"pattern AC", "c 2:4"}) == "C A");
  CHECK(axesOf({"formula k*sin(x+m)", "param m=0:1", "param k=0:3"}) == "m k");
  CHECK(axesOf({"formula k*sin(x+m)", "param k=0:3", "param m=0:1"}) == "k m");
  CHECK(axesOf({"formula k*sin(x)", "x0 0:1", "param k=0:3"}) == "x0 k");
  CHECK(axesOf({"formula k*sin(x)", "x0 0:1", "param k=0:3", "across k"}) == "k x0");
  CHECK(axesOf({"across A"}) == "A B");
  CHECK(axesOf({"map henon", "up a"}) == "b a");
  CHECK(axesOf({"map henon", "param a=1.4", "start y=-1:1"}) == "y0 b");
  CHECK(axesOf({"formula r*x*(A-x)", "pattern A", "param A=0:1", "across rate A"}) == "A A");
  for (const NamedMap& map : namedMaps())
    CHECK_THAT(axesOf({"map " + std::string(map.name)}), !mentions("-"));
}

TEST_CASE("a new range keeps its direction, and a new map or formula lets go of old ones") {
  const Scene henon = typed({"map henon"});
  CHECK(axesOf({"param b=0:0.1", "param a=1:1.1"}, henon) == "a b");
  CHECK(typed({"map logistic"}, henon) == Scene{});
  CHECK(axesOf({"formula r*x*(1-x)"}, henon) == "B A");
  CHECK(axesOf({"formula x -> 1 - a*x^2 + 0.3*y; y -> x"}, henon) == "a -");
  CHECK(axesOf({"a 2:3"}, typed({"a 3.3"})) == "B A");
}

TEST_CASE("numbers may be constant expressions, and a start one in parameters and rates") {
  const Scene scene = typed({"formula k*sin(x)", "param k=-pi:2*pi", "x0 e^(1/2)", "iterations 2^12"});
  CHECK(scene.view.b == Range{-std::numbers::pi, 2 * std::numbers::pi});
  CHECK_THAT(scene.x0, WithinRel(std::exp(0.5), 1e-15));
  CHECK(scene.iterations == 4096);
  CHECK(axesOf({"formula x -> x*y; y -> y", "start y=k/2 + B", "param k=1", "pattern B"}) == "B -");
  // An orbit that starts on the unstable fixed point 1 - 1/A stays there.
  CHECK(pointOf({"pattern A", "a 4", "x0 1 - 1/A"}).period == 1);
  CHECK(typed({"map lozi"}).starts == Amounts{{"x", 0.1}, {"y", 0.1}});
}

TEST_CASE("a name that is given a value is a parameter") {
  for (const char* name : {"n", "t", "y", "e", "step"}) {
    const Scene named =
        typed({fmt::format("formula r*x*(1-x)*{}", name), fmt::format("param {}=0.97", name), "size 8x8"});
    CHECK((fieldOn(allDevices().front(), named) ==
           fieldOn(allDevices().front(), typed({"formula r*x*(1-x)*k", "param k=0.97", "size 8x8"}))));
  }
}

TEST_CASE("r may be a variable, a named value or a parameter") {
  // The cycle of radius 1 attracts at the rate 2.
  const PointFindings polar =
      pointOf({"formula dr/dt = r*(1 - r^2); dq/dt = 1", "dt 0.01", "iterations 2e4"});
  CHECK_THAT(polar.exponents[1], WithinAbs(-2 * std::numbers::log2e, 1e-6));
  CHECK_THAT(pointOf({"formula r = 1/4; x -> r*x"}).exponents[0], WithinAbs(-2, 1e-12));
  CHECK_THAT(pointOf({"formula x -> k*r*x", "param r=0.25", "param k=2"}).exponents[0], WithinAbs(-1, 1e-12));
  const std::string lorenz = "formula dx/dt = s*(y - x); dy/dt = x*(r - z) - y; dz/dt = x*y - 8/3*z";
  CHECK(axesOf({lorenz, "param r=0:300", "param s=0:60"}) == "r s");
  CHECK(axesOf({lorenz, "param r=28", "param s=0:60", "start z=r - 1"}) == "s -");
  CHECK(axesOf({"formula r*x*(1-x)"}, typed({lorenz, "param r=28", "param s=10"})) == "B A");
}

TEST_CASE("a start reads the parameter e") {
  // Only the fixed point 1 - 1/4 has the slope -2.
  CHECK_THAT(pointOf({"formula 4*x*(1-x)", "x0 1 - e", "param e=0.25"}).exponents[0], WithinAbs(1, 1e-12));
}

TEST_CASE("statements may stand on lines of their own, in any order") {
  const auto fieldOf = [](const std::string& formula) {
    return fieldOn(allDevices().front(), typed({"formula " + formula, "a 0:1.4", "b 0:1.4", "size 6x6"}));
  };
  CHECK((fieldOf("x → w + y\n y -> 0.3*x;\n w = 1 - r*x^2;") == fieldOf("x -> 1 - r*x^2 + y; y -> 0.3*x")));
  CHECK((fieldOf("w = 1 - x; r*x*w") == fieldOf("r*x*(1-x)")));
  CHECK(parsePattern("(ab)2 (C(D)2)2B") == "ABABCDDCDDB");
}

TEST_CASE("a bad system is refused with its column and cause") {
  for (const auto& [options, message] : std::vector<std::pair<Typed, std::string>>{
           {{"formula x -> y; y -> x; x -> 1"}, "column 17: x is stepped twice, first at column 1"},
           {{"formula x -> y; dy/dt = x"}, "column 9: a map's step and a flow's derivative cannot mix"},
           {{"formula x' = -x"}, "column 1: x' could be a map's next value or a flow's derivative"},
           {{"formula u = v + 1; v = 2*u; x -> u*x"}, "column 18: the definition of u is circular"},
           {{"formula u = u; x -> u*x"}, "the definition of u is circular"},
           {{"formula x = r*x"}, "'=' only names a value; write x -> "},
           {{"formula y = x; x -> r*x"}, "column 1: y is defined but never used"},
           {{"formula pi -> pi/2"}, "pi has a meaning already"},
           {{"formula x -> (1-e)*x + e*y; y -> x"},
            "column 9: 'e' has no value; give it one, as in param e=1, or write exp(1)"},
           {{"formula x*(1 - e^2)"}, "'e' has no value"},
           {{"formula x -> 1 - ax^2 + y; y -> x", "param a=1.4"}, "to multiply, write a*x"},
           {{"formula dx/dt = cos(omegat) - x", "param omega=2"}, "to multiply, write omega*t"},
           {{"formula r -> r/2; y -> r", "start y=r"}, "r is a variable"},
           {{"formula a->a;b->b;c->c;d->d;e->e;f->f;g->g"}, "column 31: g is past the limit of 6 variables"},
           {{"formula x && 1 < x ? x : 1"}, "&& and || join comparisons"},
           {{"formula (0 < x) < 1 ? x : 1"}, "a comparison is not a number"},
           {{"formula x*t"}, "use n for a map's step number"},
           {{"x0 0:1", "pattern ABC", "c 2:4"}, "A, B, C and x0 all have ranges"},
           {{"map henon", "show exponent3"}, "there is no exponent3; this system has 2"},
           {{"map henon", "start z=1"}, "there is no variable z; use x, y"},
           {{"map henon", "start y=x"}, "x is a variable"},
           {{"map henon", "param y=1"}, "y is a variable"},
           {{"map henon", "across k"}, "'k' has no range; give it one, or use a or b"},
           {{"map henon", "across a", "up a"}, "a runs across already"},
           {{"map lorenz", "dt 0"}, "0 is not above zero"},
           {{"pattern (AB"}, "the '(' at position 1 is never closed"},
           {{"pattern (AB)513"}, "longer than the limit"},
           {{"pattern fibonaci"}, "the nearest is fibonacci"}}) {
    CHECK_THAT(refusalOfOptions(options), mentions(message));
  }
  CHECK_THAT(refusalOf([] { requirePoint(typed({"a 3"})); }),
             mentions("B has a range, and a point needs its value"));
}

TEST_CASE("a conservative flow gets a time step, and exponents of zero") {
  for (const char* force : {"", " + 0.5*cos(2*t)"}) {
    const Scene scene =
        surveyOf({std::string("formula dx/dt = v; dv/dt = -x") + force, "iterations 1e4", "range -1:1"});
    CHECK(scene.timeStep >= 1.0 / 64);
    for (const double exponent : studyPoint(scene, {{allDevices().front()}}).exponents)
      CHECK_THAT(exponent, WithinAbs(0, 1e-6));
  }
}

TEST_CASE("a flow's time step is short enough, and a flow too stiff for any is refused") {
  const Scene lorenz =
      surveyOf({"map lorenz", "param sigma=10", "param rho=28", "iterations 1000", "range -1:1"});
  CHECK((lorenz.timeStep <= 1.0 / 32 && lorenz.timeStep >= 1.0 / 256));
  CHECK((sceneFromToml(sceneToToml(lorenz), "saved.toml") == lorenz));
  CHECK_FALSE(needsSurvey(lorenz));

  // Runge-Kutta is stable on this up to a step of 2.78 / 500.
  CHECK(surveyOf({"formula dx/dt = -500*(x - cos(t))", "iterations 100"}).timeStep < 2.78 / 500);
  CHECK_THAT(refusalOf([] { surveyOf({"formula dx/dt = -1e7*(x - cos(t))"}); }), mentions("too stiff"));
  // This one does escape, at t = 2.
  CHECK(fieldOn(allDevices().front(), surveyOf({"formula dx/dt = x^2", "size 1x1"})).at(0, 0) == INFINITY);
  CHECK(surveyOf({"formula dx/dt = -x", "dt 0.3"}).timeStep == 0.3);
}

}  // namespace lyapunov::test
