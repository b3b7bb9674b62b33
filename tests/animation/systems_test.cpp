#include "backends/backends.hpp"
#include "engine/animation/animation.hpp"
#include "engine/scene/following.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {

TEST_CASE("every frame of a flow has a time step that is stable for it") {
  const auto relaxing = [](const std::string& rate) {
    return typed({"formula dx/dt = -k*(x - cos(t))", "param k=" + rate, "iterations 100"});
  };
  Animation animation({relaxing("1"), relaxing("801")}, {.frames = 5});
  animation.survey({0, 4}, chooseCrew("cpu", Precision::F64));
  for (int frame = 0; frame < 5; ++frame) {
    const Scene scene = animation.sceneAt(frame);
    CHECK_FALSE(needsSurvey(scene));
    CHECK(scene.iterations == 100);
    // The limit of Runge-Kutta's stability.
    CHECK(scene.timeStep * scene.parameters.at("k") < 2.78);
  }
  CHECK(animation.sceneAt(0).timeStep > 0.01);
}

TEST_CASE("a flow's film keeps its stations' time and their exposure above 1") {
  const auto lorenz = [](const std::string& beta) {
    return typed({"map lorenz", "param beta=" + beta, "iterations auto", "range auto"});
  };
  Animation animation({lorenz("2"), lorenz("3")}, {.frames = 9});
  const Station usual{.iterations = 16000, .warmup = 4000, .exposure = {4, 4}, .timeStep = 0.02};
  const Station fine{.iterations = 32000, .warmup = 8000, .exposure = {4, 4}, .timeStep = 0.01};
  animation.adopt({{usual, fine}, {{usual, fine}}});
  for (int frame = 1; frame < 8; ++frame) {
    const Scene scene = animation.sceneAt(frame);
    CHECK(scene.timeStep == 0.01);
    CHECK_THAT(static_cast<double>(scene.iterations) * scene.timeStep, WithinRel(320, 0.03));
    CHECK_THAT(scene.survey.exposure.order, WithinRel(4, 1e-12));
    CHECK_THAT(scene.palette.order.range, WithinRel(animation.sceneAt(0).palette.order.range, 1e-12));
  }
}

TEST_CASE("a system's constants and starts slide, from their defaults too, and an expression does not") {
  const Scene first = typed({"map duffing", "dt 0.1"});
  const Scene middle =
      Animation({first, typed({"param d=0.75", "start v=0.5"}, first)}, {.frames = 3}).sceneAt(1);
  CHECK(middle.parameters.at("d") == 0.5);
  CHECK_THAT(std::get<double>(middle.starts.at("v")), WithinRel(0.3, 1e-12));
  CHECK(middle.timeStep == 0.1);
  CHECK_THROWS_WITH(Animation({first, typed({"start v=g/2"}, first)}, {.frames = 3}),
                    mentions("starts of v differ"));
}

}  // namespace lyapunov::test
