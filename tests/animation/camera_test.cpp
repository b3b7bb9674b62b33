#include <cmath>
#include <numbers>

#include "engine/animation/animation.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

constexpr Size screen{400, 300};

Scene about(double a, double b, double span, double rotation = 0) {
  return {.view = {rangeAbout(a, span), rangeAbout(b, span), rotation}, .size = screen};
}

std::array<double, 2> pixelOf(const View& view, Rates rates) {
  const Grid grid(view, screen);
  const Rates right = grid.perColumn();
  const Rates down = grid.perRow();
  const Rates gap{rates.a - view.a.centre(), rates.b - view.b.centre()};
  const double determinant = right.a * down.b - down.a * right.b;
  return {200 + (gap.a * down.b - down.a * gap.b) / determinant,
          150 + (right.a * gap.b - gap.a * right.b) / determinant};
}

/// How far a lattice of the picture's points moves on the screen, from a frame to the next.
std::vector<double> flowAfter(const Animation& animation, int frame) {
  const Grid grid(animation.sceneAt(frame % animation.frames()).view, screen);
  const View next = animation.sceneAt((frame + 1) % animation.frames()).view;
  std::vector<double> flow;
  for (int x = 20; x < screen.width; x += 40) {
    for (int y = 15; y < screen.height; y += 30) {
      const auto [right, down] = pixelOf(next, grid.at(x, y));
      flow.insert(flow.end(), {right - x, down - y});
    }
  }
  return flow;
}

double distanceBetween(const std::vector<double>& one, std::vector<double> other = {}) {
  other.resize(one.size());
  double sum = 0;
  for (std::size_t at = 0; at < one.size(); ++at) sum += (one[at] - other[at]) * (one[at] - other[at]);
  return std::sqrt(sum);
}

/// The greatest change of flow from one frame to the next, as a share of the greatest flow.
double jerkOf(const Animation& animation) {
  double speed = 0;
  double change = 0;
  for (int frame = 0; frame < animation.frames() - (animation.timing().loop ? 0 : 2); ++frame) {
    const std::vector<double> flow = flowAfter(animation, frame);
    speed = std::max(speed, distanceBetween(flow));
    change = std::max(change, distanceBetween(flow, flowAfter(animation, frame + 1)));
  }
  return change / speed;
}

}  // namespace

TEST_CASE("the camera passes through keyframes at an even speed, with no jerk") {
  const std::vector keyframes{about(3, 3, 2), about(3.2, 3.1, 0.5), about(3.21, 3.12, 1e-5, 60),
                              about(3.21, 3.12 + 1e-5, 1e-5, 60)};
  const Animation animation(keyframes, {.frames = 900});
  const double usual = distanceBetween(flowAfter(animation, 450));
  for (int frame = 0; frame < 899; ++frame)
    REQUIRE_THAT(distanceBetween(flowAfter(animation, frame)), WithinRel(usual, 0.3));
  CHECK(jerkOf(animation) < 0.1);
  CHECK(jerkOf({keyframes, {.frames = 1500, .loop = true}}) < 0.1);
  CHECK(jerkOf({keyframes, {.durations = {300, 400, 60}}}) < 0.1);
  CHECK(jerkOf({keyframes, {.frames = 900, .holds = {5, 5, 0, 5}}}) < 0.1);
  CHECK(jerkOf({{keyframes[0], keyframes[2]}, {.frames = 1500, .loop = true}}) < 0.1);

  const Animation eased(keyframes, {900, Easing::Ends});
  for (const int frame : {0, 898}) CHECK(distanceBetween(flowAfter(eased, frame)) < usual / 20);
  CHECK(distanceBetween(flowAfter(eased, eased.frameOf(1))) > usual / 2);
}

TEST_CASE("a deep target stays in the frame, however the camera arrives") {
  for (int hour = 0; hour < 12; ++hour) {
    for (const double edge : {0.0, 0.3, 0.48}) {
      const double angle = hour * std::numbers::pi / 6;
      const Rates target{3 + edge, 3 - edge};
      const Animation animation(
          {about(3 + std::sin(angle), 3 + std::cos(angle), 1), about(3, 3, 1),
           about(target.a, target.b, 1e-11, 40 * hour), about(target.a + 2e-11, target.b, 1e-11)},
          {.frames = 300});
      for (int frame = animation.frameOf(1); frame <= animation.frameOf(2); ++frame) {
        CAPTURE(hour, edge, frame);
        const View view = animation.sceneAt(frame).view;
        const auto [x, y] = pixelOf(view, target);
        REQUIRE_THAT(x, WithinAbs(200, 200));
        REQUIRE_THAT(y, WithinAbs(150, 150));
        REQUIRE(view.a.span() > 0.999e-11);
      }
    }
  }
}

TEST_CASE("between two deep views the camera draws back, and always shows one of them") {
  const Rates first{2.6, 3.7};
  const Rates second{3.5, 3.1};
  const Animation animation({about(first.a, first.b, 1e-6), about(second.a, second.b, 1e-8, 30)},
                            {.frames = 1200});
  CHECK(jerkOf(animation) < 0.15);
  for (int frame = 0; frame < 1200; ++frame) {
    const auto shows = [&](Rates rates) {
      const auto [x, y] = pixelOf(animation.sceneAt(frame).view, rates);
      return std::abs(x - 200) < 200 && std::abs(y - 150) < 150;
    };
    REQUIRE((shows(first) || shows(second)));
  }
}

}  // namespace lyapunov::test
