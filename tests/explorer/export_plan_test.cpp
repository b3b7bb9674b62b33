#include "app/explorer/model/export_plan.hpp"

#include "app/explorer/model/folder.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

ExportPlan planFor(const Scene& scene, int windowSamples = 2) {
  ExportPlan plan;
  plan.follow(scene, windowSamples);
  return plan;
}

}  // namespace

TEST_CASE("an export is as smooth as the window, unless it is told otherwise or cannot be") {
  CHECK(planFor({}, 3).sceneFor("x.png").samples == 3);
  CHECK(planFor({.samples = 4}).sceneFor("x.png").samples == 4);
  CHECK(planFor({.autoSamples = true}).sceneFor("x.png").autoSamples);
  CHECK(planFor({}).sceneFor("x.npy").samples == 1);
  ExportPlan plan = planFor({});
  plan.setWidth(600'000);
  CHECK(plan.sceneFor("x.tif").samples == 1);
  plan = planFor({});
  plan.setSamples(1);
  plan.follow({}, 2);
  CHECK(plan.sceneFor("x.png").samples == 1);
}

TEST_CASE("either side of an export keeps the picture's shape") {
  ExportPlan plan = planFor({.size = {800, 400}});
  plan.setHeight(1000);
  CHECK(plan.size() == Size{2000, 1000});
  plan.setWidth(300);
  CHECK_THROWS_WITH(plan.setHeight(600'000), mentions("1000000"));
  CHECK_THROWS(plan.setWidth(0));
  CHECK(plan.size() == Size{300, 150});
  CHECK(plan.sceneFor("x.png").view == View{});
}

TEST_CASE("the preview's frame is what another shape exports") {
  ExportPlan plan = planFor({.size = {800, 400}});
  plan.link(false);
  plan.setHeight(800);
  CHECK(plan.sceneFor("x.png").view == View{{2, 4}, {2.5, 3.5}});
  CHECK(plan.preview().scene.view == View{});
  CHECK(plan.preview().frame == std::array{0.5, 1.0});
  plan.fit = Fit::Extend;
  CHECK(plan.sceneFor("x.png").view == View{{1, 5}, {2, 4}});
  CHECK(plan.preview().scene.view == View{{1, 5}, {2, 4}});
  CHECK(plan.preview().picture == std::array{1.0, 0.5});
}

TEST_CASE("an export of another shape has the window's iterations and colours") {
  const Scene scene = following({.view = {.rotation = 20, .skew = 30}, .iterations = 8000});
  ExportPlan plan = planFor(scene);
  plan.turn();
  plan.fit = GENERATE(Fit::Crop, Fit::Extend, Fit::Stretch);
  CHECK(plan.sceneFor("x.png").view != scene.view);
  CHECK_FALSE(needsSurvey(plan.sceneFor("x.png")));
  CHECK_FALSE(needsSurvey(plan.preview().scene));
}

TEST_CASE("a full stop in a name starts an ending only if a format could have it") {
  CHECK(typedEnding("n 1.5 finale.TIF") == ".tif");
  CHECK(typedEnding("film.mp4") == ".mp4");
  CHECK(typedEnding("out.bmp") == ".bmp");
  for (const char* name : {"n 1.5 finale", "take 1.5", "Mr. X", "proof.final", "etc.", "v1.a/plain"})
    CHECK(typedEnding(name).empty());
}

TEST_CASE("paper is filled at the resolution, and only a TIFF gets 16 bits") {
  ExportPlan plan = planFor({});
  plan.setPaper(*std::ranges::find(papers(), "A4", &Paper::name));
  CHECK(plan.size() == Size{3508, 2480});
  plan.turn();
  plan.setDpi(600);
  CHECK_THROWS(plan.setDpi(500'000));
  CHECK(plan.size() == Size{4961, 7016});
  plan.depth = 16;
  CHECK(plan.optionsFor("x.TIF").depth == 16);
  CHECK(plan.optionsFor("x.jpg").depth == 8);
  CHECK(plan.optionsFor("x.jpg").dpi == 600);
}

TEST_CASE("a new search replaces the last one's offers, which can be visited") {
  Headless app;
  Discoverer& discoverer = app.explorer.discoverer;
  discoverer.count = 1;
  discoverer.start(app.explorer.scene(), 3);
  discoverer.scope = Discoverer::Scope::Pattern;
  discoverer.start({.pattern = "AABAB", .view = {{2, 2.1}, {2, 2.1}}}, 4);
  app.until([&] { return !discoverer.running(); });
  REQUIRE(discoverer.offers().size() == 1);
  app.explorer.visit(discoverer.offers().front());
  CHECK(app.explorer.scene().pattern == "AABAB");
  CHECK(app.notices().empty());
}

}  // namespace lyapunov::test
