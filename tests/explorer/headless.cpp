#include "tests/explorer/headless.hpp"

#include <cmath>

#include "backends/backends.hpp"
#include "engine/scene/look.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

Setup keptIn(Setup setup, const TempFolder& folder) {
  if (setup.settingsFolder.empty()) setup.settingsFolder = folder / "settings";
  return setup;
}

void paint(Image& screen, const Placement& placement) {
  const auto& [origin, right, opposite, bottom] = placement.corners;
  const Point across{right.x - origin.x, right.y - origin.y};
  const Point down{bottom.x - origin.x, bottom.y - origin.y};
  const double area = across.x * down.y - across.y * down.x;
  const Image& image = *placement.image;
  std::uint8_t* pixel = screen.bytes.data();
  for (int row = 0; row < screen.size.height; ++row) {
    for (int column = 0; column < screen.size.width; ++column, pixel += 4) {
      const Point at{column + 0.5 - origin.x, row + 0.5 - origin.y};
      const double u = (at.x * down.y - at.y * down.x) / area;
      const double v = (across.x * at.y - across.y * at.x) / area;
      if (!(u >= 0 && u < 1 && v >= 0 && v < 1)) continue;
      const int index =
          static_cast<int>(v * image.size.height) * image.size.width + static_cast<int>(u * image.size.width);
      std::copy_n(&image.bytes[std::size_t{4} * index], 4, pixel);
    }
  }
}

}  // namespace

Headless::Headless(Setup setup) : explorer(keptIn(std::move(setup), folder)) { explorer.resize(smallWindow); }

void Headless::until(const std::function<bool()>& condition) {
  REQUIRE(eventually([&] {
    explorer.receive();
    explorer.dispatch();
    return condition();
  }));
}

void Headless::settle() {
  until([&] { return !explorer.busy(); });
}

void Headless::edit(const std::function<void(Scene&)>& change) {
  Scene scene = explorer.scene();
  change(scene);
  explorer.go(scene);
}

std::string Headless::notices() const {
  std::string lines;
  for (const Notice& notice : explorer.notices.all()) lines += notice.text + "\n";
  return lines;
}

Image screenOf(const std::vector<Placement>& placements, Size size) {
  Image screen{size, PixelFormat::Rgba8, std::vector<std::uint8_t>(4 * size.pixels())};
  for (const Placement& placement : placements) paint(screen, placement);
  return screen;
}

int blankPixels(const Image& screen) {
  int count = 0;
  for (std::size_t alpha = 3; alpha < screen.bytes.size(); alpha += 4)
    count += screen.bytes[alpha] == 0 ? 1 : 0;
  return count;
}

Image pictureOf(const Scene& scene, PixelFormat format) {
  const Field field = renderField(makeJob(scene), chooseCrew("cpu", scene.precision)).field;
  return colourerOf(scene).colour(field, scene.samples, format);
}

}  // namespace lyapunov::test
