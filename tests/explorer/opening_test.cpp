#include <cmath>

#include "app/explorer/model/files.hpp"
#include "app/explorer/model/live_text.hpp"
#include "app/explorer/model/moves.hpp"
#include "engine/formats/scene_toml.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

const Scene deepLastView{.pattern = "ABB", .view = {{3, 3 + 1e-12}, {3, 3 + 1e-12}}, .size = {45, 30}};

Setup resizing(Size size, const TempFolder& settings) {
  const auto adjust = [size](Scene scene) {
    scene.size = size;
    validate(scene);
    return scene;
  };
  return {.adjust = adjust, .settingsFolder = settings.path()};
}

}  // namespace

TEST_CASE("options adjust the last view, and one that cannot take them stays as it is") {
  const TempFolder settings;
  settings.write("last-view.toml", sceneToToml(deepLastView));
  Scene expected = deepLastView;
  expected.size = {90, 70};
  CHECK(Headless(resizing(expected.size, settings)).explorer.scene() == expected);

  const Headless misfit(resizing({9000, 6000}, settings));
  CHECK(misfit.explorer.scene() == deepLastView);
  CHECK_THAT(misfit.notices(), mentions("unchanged") && mentions("finer than f64"));

  CHECK_THROWS_WITH(Headless(resizing({maxSide + 1, 1}, settings)), mentions("past the limit"));
  CHECK(settings.read("last-view.toml") == sceneToToml(deepLastView));
}

TEST_CASE("options that suit no scene are refused with the last view's reason") {
  const TempFolder settings;
  settings.write("last-view.toml", sceneToToml(deepLastView));
  const auto adjust = [](const Scene& scene) -> Scene { throw badInput("not for {}!", scene.pattern); };
  CHECK_THROWS_WITH(Headless({.adjust = adjust, .settingsFolder = settings.path()}), "not for ABB!");
}

TEST_CASE("undo brings back the last view that a named scene took the place of") {
  const TempFolder settings;
  settings.write("last-view.toml", sceneToToml(deepLastView));
  Headless app({.scene = Scene{}, .settingsFolder = settings.path()});
  CHECK(app.explorer.scene() == Scene{});
  app.explorer.undo();
  CHECK(app.explorer.scene() == deepLastView);
}

TEST_CASE("the home of a last view is the whole of its own map") {
  const TempFolder settings;
  settings.write("last-view.toml", "formula = 'r*sin(pi*x)'\na = [0.8, 0.9]\nb = [0.8, 0.9]");
  CHECK(Headless({.settingsFolder = settings.path()}).explorer.home.view == View{{0, 1}, {0, 1}});
}

TEST_CASE("a formula that would start flat is refused as it is typed") {
  Headless app({.scene = Scene{.formula = "r*x", .warmup = 0, .iterations = 50}});
  LiveText box = formulaText();
  box.type(app.explorer, GENERATE("r*x*(1-x)", "r*x - r*x^2"));
  CHECK_THAT(box.problem(), mentions("x0 = 0.5 is zero") && mentions("raise Warmup"));
  CHECK(app.explorer.scene().formula == "r*x");
}

TEST_CASE("a stored scene that starts flat opens whole, with a notice, and can be mended") {
  const Scene flat{.formula = GENERATE("", "r*x - r*x^2"), .warmup = 0, .iterations = 50, .size = {9, 6}};
  const TempFolder settings;
  settings.write("last-view.toml", sceneToToml(flat));
  settings.write("bookmarks/0001 flat.toml", sceneToToml(flat));
  Headless app({.settingsFolder = settings.path()});
  Explorer& explorer = app.explorer;
  CHECK(explorer.scene() == flat);
  CHECK_THAT(app.notices(), mentions("raise Warmup") && !mentions("damaged"));
  CHECK_THROWS_WITH(startExport(explorer, flat, app.folder / "flat.png"), mentions("-inf"));
  zoom(explorer, {10, 10}, 2);
  CHECK(explorer.scene().view != flat.view);
  app.settle();
  CHECK(explorer.canvas().exponentAt(explorer.frame(), {5, 5}) == -INFINITY);

  app.edit([](Scene& scene) { scene.warmup = 1; });
  explorer.notices = {};
  explorer.visit(explorer.bookmarks.all().at(0).scene);
  CHECK(explorer.scene() == flat);
  CHECK_THAT(app.notices(), mentions("raise Warmup"));
}

}  // namespace lyapunov::test
