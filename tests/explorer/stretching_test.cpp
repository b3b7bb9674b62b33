#include <cmath>

#include "app/explorer/model/key_box.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/navigation.hpp"
#include "tests/explorer/headless.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

const View uprightView{{3.1, 3.9}, {2.5, 3.4}};
const View leaningView{.a = {3.9, 3.1}, .b = {2.5, 3.4}, .rotation = 133, .skew = -12, .swapAxes = true};
/// As opening out leaves the stripes at the end of the cascade of doublings.
const View steepView{
    {3.569912330691411, 3.5699790130504785}, {3.5699444694361415, 3.569946874305748}, -84.9, 89.95};

Setup showing(const View& view, Size size = {960, 640}) {
  return {.scene = Scene{.view = view, .warmup = 5, .iterations = 20, .size = size}};
}

/// The point `before` of one frame shows at the point `after` of the other.
void checkMoved(const Frame& from, Point before, const Frame& to, Point after, double pixels = 0.01) {
  const Point landed = Projection(from, to)(before);
  CHECK_THAT(landed.x, WithinAbs(after.x, pixels));
  CHECK_THAT(landed.y, WithinAbs(after.y, pixels));
}

/// `whole`'s corners are at those of `part`, but for a rounding of the height.
void checkSameExtent(const Frame& whole, const Frame& part) {
  for (const Point corner : {Point{0, 0}, Point{1, 0}, Point{1, 1}}) {
    checkMoved(whole, {corner.x * whole.size.width, corner.y * whole.size.height}, part,
               {corner.x * part.size.width, corner.y * part.size.height}, 0.1);
  }
}

}  // namespace

TEST_CASE("a box of any shape fills the window, and is undone") {
  Headless app(showing(GENERATE(uprightView, leaningView, steepView)));
  const Frame before = app.explorer.frame();
  zoomToBox(app.explorer, {80, 10}, {20, 14});
  checkMoved(before, {20, 10}, app.explorer.frame(), {0, 0});
  checkMoved(before, {80, 10}, app.explorer.frame(), {96, 0});
  checkMoved(before, {80, 14}, app.explorer.frame(), {96, 64});
  app.explorer.undo();
  CHECK(app.explorer.frame() == before);

  zoomToBox(app.explorer, {72, 10}, {24, 14}, Fit::Extend);
  checkMoved(before, {24, 10}, app.explorer.frame(), {0, 28});
}

TEST_CASE("keys move and size a box") {
  KeyBox box;
  box.move({2, -1});
  box.grow({-4, 0});
  CHECK(box.corners({160, 160}) == std::array{Point{80, 30}, Point{120, 110}});
}

TEST_CASE("a stretch keeps its anchor and the line across it still") {
  Headless app(showing(GENERATE(uprightView, leaningView, steepView)));
  const Frame before = app.explorer.frame();
  for (const double factor : {1.5, 3.0})
    stretch(app.explorer, before.view, {30, 20}, stretchAlong(3, 4, factor));
  checkMoved(before, {30, 20}, app.explorer.frame(), {30, 20});
  checkMoved(before, {34, 17}, app.explorer.frame(), {34, 17});
  checkMoved(before, {33, 24}, app.explorer.frame(), {39, 32});
  app.explorer.undo();
  CHECK(app.explorer.frame() == before);
}

TEST_CASE("square proportions undo a stretch, and keep the area and the angle") {
  const View square{{3, 3.64}, {3, 3.96}, GENERATE(0.0, 40.0, -150.0)};
  Headless app(showing(square));
  stretch(app.explorer, square, {48, 32}, stretchAlong(GENERATE(0, 1), 2, 5, 0.2));
  makeSquare(app.explorer);
  CHECK(app.explorer.frame().view.skew == 0);
  checkSameExtent({square, smallWindow}, app.explorer.frame());
}

TEST_CASE("stretching stops at a limit with a picture that can be drawn, and can come back") {
  const bool deep = GENERATE(false, true);
  Headless app(showing(deep ? View{{3, 3 + 1e-10}, {3, 3 + 1e-10}} : uprightView));
  Explorer& explorer = app.explorer;
  for (int step = 0; step < 40; ++step)
    stretch(explorer, explorer.frame().view, {48, 32}, stretchAlong(1, 1, 2));
  CHECK_THAT(app.notices(), mentions(deep ? "limit of f64" : "skewed"));
  CHECK(roundingBlur(explorer.scene()) <= 1);
  makeSquare(explorer);
  CHECK(explorer.frame().view.skew == 0);
}

TEST_CASE("a thin box goes as far as the precision allows") {
  Headless app(showing({{3, 3 + 1e-12}, {3, 3 + 1e-11}}));
  zoomToBox(app.explorer, {0, 31}, {96, 33});
  CHECK_THAT(app.notices(), mentions("limit of f64"));
  CHECK(app.explorer.scene().view.b == Range{3, 3 + 1e-11});
  CHECK_THAT(roundingBlur(app.explorer.scene()), WithinAbs(1, 0.01));
}

TEST_CASE("opening out is one step of undo, and gives way to any move") {
  // The swallow, squeezed eightfold.
  Headless app(
      {.scene = Scene{
           .view = {{3.836, 3.8435}, {3.81, 3.87}}, .warmup = 50, .iterations = 200, .size = {64, 64}}});
  Explorer& explorer = app.explorer;
  explorer.refit({64, 64});
  const Frame before = explorer.frame();
  openOut(explorer);
  app.settle();
  CHECK(Projection(explorer.frame(), before).magnification() > 2);
  explorer.undo();
  CHECK(explorer.frame() == before);

  openOut(explorer);
  const bool foundFirst = GENERATE(false, true);
  if (foundFirst) REQUIRE(eventually([&] { return !explorer.opener.busy(); }));
  pan(explorer, {3, 0});
  const Frame moved = explorer.frame();
  app.settle();
  CHECK(explorer.frame() == moved);
  CHECK_FALSE(explorer.opener.running());
}

TEST_CASE("a scene opens whole and in its own proportions, and stays as it was") {
  const Setup setup = showing(GENERATE(uprightView, leaningView, steepView), {640, 640});
  const Headless app(setup);
  checkMoved(frameOf(*setup.scene), {0, 0}, app.explorer.frame(), {16, 0});
  checkMoved(frameOf(*setup.scene), {640, 640}, app.explorer.frame(), {80, 64});
  CHECK(app.explorer.scene() == *setup.scene);
}

TEST_CASE("a resize shows more or less at the same scale, and going back changes nothing") {
  const Setup setup = showing(GENERATE(uprightView, leaningView, steepView));
  Headless app(setup);
  Explorer& explorer = app.explorer;
  const Frame before = explorer.frame();
  explorer.resize({137, 41});
  checkMoved(before, {0, 0}, explorer.frame(), {20.5, -11.5});
  checkMoved(before, {96, 10}, explorer.frame(), {116.5, -1.5});
  CHECK(explorer.scene().size == Size{960, 287});
  checkSameExtent(frameOf(explorer.scene()), explorer.frame());

  explorer.resize(smallWindow);
  CHECK(explorer.frame() == before);
  CHECK(explorer.scene() == *setup.scene);
  CHECK_FALSE(explorer.history().canUndo());
}

TEST_CASE("edits and undo keep the scale in a resized window, and Home fits it") {
  Headless app(showing(GENERATE(uprightView, steepView)));
  Explorer& explorer = app.explorer;
  const Frame first = explorer.frame();
  explorer.resize({192, 160});
  const Frame larger = explorer.frame();
  app.edit([](Scene& scene) { scene.x0 = 0.3; });
  CHECK(explorer.frame() == larger);
  zoom(explorer, {10, 10}, 2);
  explorer.undo();
  explorer.undo();
  CHECK(explorer.frame() == larger);
  goHome(explorer);
  checkMoved(first, {0, 0}, explorer.frame(), {0, 16});
}

TEST_CASE("the last view is what a resized window showed") {
  const TempFolder settings;
  Setup setup = showing(GENERATE(uprightView, steepView));
  setup.settingsFolder = settings.path();
  Frame seen;
  {
    Headless app(setup);
    app.explorer.resize({51, 77});
    app.settle();
    seen = app.explorer.frame();
  }
  Headless next({.settingsFolder = settings.path()});
  next.explorer.refit(seen.size);
  checkSameExtent(next.explorer.frame(), seen);
}

TEST_CASE("a window that narrows at the limit of the precision still has a scene to save") {
  Headless app(showing(uprightView));
  zoom(app.explorer, {48, 32}, 1e30);
  app.explorer.resize({30, 64});
  CHECK_NOTHROW(validate(app.explorer.scene()));
  CHECK(app.explorer.scene().view == app.explorer.frame().view);
}

TEST_CASE("an export of another shape stretches, crops or extends a turned picture") {
  const Frame frame{GENERATE(leaningView, steepView), {300, 200}};
  const auto fitted = [&](Fit fit) { return Frame{fittedView(frame, {100, 100}, fit), {100, 100}}; };
  checkSameExtent(frame, fitted(Fit::Stretch));
  checkMoved(frame, {50, 0}, fitted(Fit::Crop), {0, 0});
  checkMoved(frame, {0, -50}, fitted(Fit::Extend), {0, 0});
}

TEST_CASE("a deep and steeply skewed picture zooms without shearing") {
  const Frame frame{{rangeAbout(3.57, 2e-9), rangeAbout(3.57, 2e-12), 45, 89.94}, {1000, 1000}};
  const Frame closer{zoomed(frame, frame.centre(), 1.1), frame.size};
  checkMoved(frame, {0, 0}, closer, {-50, -50}, 1);
  checkMoved(frame, {1000, 0}, closer, {1050, -50}, 1);
}

TEST_CASE("the bifurcation diagram's line crosses a steeply skewed picture through the pin") {
  Headless app(showing(steepView));
  const Frame frame = app.explorer.frame();
  Inspector& inspector = app.explorer.inspector;
  inspector.pin = frame.ratesAt({80, 10});
  inspector.alongA = GENERATE(false, true);
  const Point from = frame.pointOf(inspector.line(frame).from);
  const Point to = frame.pointOf(inspector.line(frame).to);
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  CHECK((length >= 64 && length <= std::hypot(96, 64)));
  CHECK_THAT(std::hypot(from.x - 80, from.y - 10) + std::hypot(to.x - 80, to.y - 10),
             WithinAbs(length, 1e-3));
}

TEST_CASE("a typed centre and zoom are gone to") {
  Headless app(showing({}));
  CHECK(zoomOf(app.explorer) == 1);
  setCentre(app.explorer, {3.25, 3.75});
  setZoom(app.explorer, parseZoom(GENERATE("1024", " 1,024× ", "1.024e3x")));
  CHECK(app.explorer.scene().view == View{rangeAbout(3.25, 0x1p-9), rangeAbout(3.75, 0x1p-9)});
  CHECK(placeName(app.explorer.scene(), 1024) == "AB 1,020× at 3.2500, 3.7500");
  CHECK_THROWS_WITH(setZoom(app.explorer, 0), mentions("above 0"));
  CHECK_THROWS_WITH(parseZoom("1,5"), mentions("Zoom"));
  setZoom(app.explorer, 1e300);
  CHECK_THAT(app.notices(), mentions("limit of f64"));
}

TEST_CASE("zooms and exponents keep their digits at any depth") {
  CHECK(zoomText(1) == "1×");
  CHECK(zoomText(std::sqrt(2)) == "1.41×");
  CHECK(zoomText(324'875) == "325,000×");
  CHECK(zoomText(2.1e12) == "2.1e12×");
  CHECK(exponentText(0.421) == "+0.4210");
  CHECK(exponentText(1, Unit::Nats) == "+0.6931");
  CHECK(shownText(Show::Sum, -2, Unit::Nats) == "−1.3863 nats");
  CHECK(shownText(Show::Dimension, 2, Unit::Nats) == "2");
  CHECK(exponentText(-0.00112) == "−0.001120");
  CHECK(exponentText(-2.5e-6) == "−2.500e-06");
}

}  // namespace lyapunov::test
