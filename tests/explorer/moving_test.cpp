#include <cmath>

#include "app/explorer/model/glide.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/navigation.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

const Frame slanted{{.a = {3.9, 3.1}, .b = {2.5, 3.4}, .rotation = 33, .skew = -12, .swapAxes = true},
                    {300, 200}};

void checkSameRates(Rates found, Rates expected) {
  CHECK_THAT(found.a, WithinAbs(expected.a, 1e-12));
  CHECK_THAT(found.b, WithinAbs(expected.b, 1e-12));
}

}  // namespace

TEST_CASE("a pan carries the point under the pointer with it") {
  checkSameRates(Frame{panned(slanted, {17, -40}), slanted.size}.ratesAt({67, 60}),
                 slanted.ratesAt({50, 100}));
}

TEST_CASE("a zoom keeps its anchor still and doubles distances from it") {
  const Frame closer{zoomed(slanted, {50, 100}, 2), slanted.size};
  checkSameRates(closer.ratesAt({50, 100}), slanted.ratesAt({50, 100}));
  checkSameRates(closer.ratesAt({70, 160}), slanted.ratesAt({60, 130}));
}

TEST_CASE("a quarter turn takes the right of the picture to its top") {
  checkSameRates(Frame{turned(slanted.view, 90), slanted.size}.ratesAt({150, 60}),
                 slanted.ratesAt({190, 100}));
  CHECK(turned(turned(View{}, 0.1), -0.1) == View{});
}

TEST_CASE("a projection finds the same rates in another frame") {
  const Frame other{{.a = {2, 4}, .b = {4, 3}, .rotation = -100}, {64, 80}};
  checkSameRates(other.ratesAt(Projection(slanted, other)({12, 34})), slanted.ratesAt({12, 34}));
  checkSameRates(slanted.ratesAt(slanted.pointOf({3.3, 3})), {3.3, 3});
}

TEST_CASE("a box comes to fill the window") {
  Headless app({.scene = Scene{.size = smallWindow}});
  zoomToBox(app.explorer, {48, 32}, {24, 16});
  checkSameRates(app.explorer.frame().ratesAt({0, 0}), {3.5, 2.5});
  checkSameRates(app.explorer.frame().ratesAt({96, 64}), {3, 3});
}

TEST_CASE("zooming stops at the limit of the precision, and says so") {
  const Precision precision = GENERATE(Precision::F64, Precision::F32);
  Headless app({.scene = Scene{.precision = precision, .size = smallWindow}});
  for (int step = 0; step < 70; ++step) zoom(app.explorer, {30, 20}, 2);
  CHECK_THAT(app.notices(), mentions(fmt::format("limit of {}", nameOf(precision))));

  // The rates are from 2 to 4, where numbers are 2 epsilon apart.
  const double spacing = precision == Precision::F64 ? 0x1p-51 : 0x1p-22;
  const double pixel = app.explorer.scene().view.b.span() / smallWindow.width;
  CHECK(pixel >= spacing);
  CHECK(pixel < 3 * spacing);

  app.explorer.resize({4 * smallWindow.width, smallWindow.height});
  app.settle();
  CHECK((screenOf(app.explorer) == pictureOf(app.explorer.shown())));
}

TEST_CASE("a gesture is undone and redone as one step") {
  Headless app;
  Explorer& explorer = app.explorer;
  for (int step = 0; step < 5; ++step) pan(explorer, {3, 1});
  explorer.release();
  const Scene afterDrag = explorer.scene();
  pan(explorer, {-7, 0});

  explorer.undo();
  CHECK(explorer.scene() == afterDrag);
  explorer.undo();
  CHECK(explorer.scene() == following({}));
  CHECK_FALSE(explorer.history().canUndo());
  explorer.redo();
  CHECK(explorer.scene() == afterDrag);
  turn(explorer, 10);
  CHECK_FALSE(explorer.history().canRedo());
}

TEST_CASE("bad coordinates leave the view as it was") {
  Headless app;
  setView(app.explorer, {.a = {3, 3}});
  CHECK(app.explorer.scene() == following({}));
  CHECK_THAT(app.notices(), mentions("empty"));
}

TEST_CASE("a glide's steps add up to its jumps, in whole pixels") {
  Glide glide;
  glide.add({{101, -13}, 1.5, 5});
  Motion sum;
  int frames = 0;
  for (; glide.moving() && frames < 100; ++frames) {
    const Motion step = glide.take(1.0 / 60);
    CHECK(step.shift.x == std::round(step.shift.x));
    sum = {{sum.shift.x + step.shift.x, sum.shift.y + step.shift.y},
           sum.doublings + step.doublings,
           sum.degrees + step.degrees};
  }
  CHECK(frames > 3);
  CHECK(frames < 15);
  CHECK(sum.shift == Point{101, -13});
  CHECK_THAT(sum.doublings, WithinAbs(1.5, 1e-12));
  CHECK_THAT(sum.degrees, WithinAbs(5, 1e-12));
}

}  // namespace lyapunov::test
