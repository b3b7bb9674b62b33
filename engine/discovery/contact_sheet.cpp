#include "engine/discovery/contact_sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/render/render.hpp"
#include "engine/scene/framing.hpp"
#include "engine/scene/look.hpp"

namespace lyapunov {
namespace {

constexpr double sheetPictureSide = 480;
constexpr int sheetMargin = 8;
constexpr std::uint8_t sheetGround = 20;
constexpr std::uint8_t sheetInk = 210;
constexpr int sheetChannels = bytesPerPixel(PixelFormat::Rgb8);

/// Each octal digit is a row of three dots, from the top.
constexpr std::array<unsigned, 10> digitDots{075557, 026227, 071747, 071717, 055711,
                                             074717, 074757, 071111, 075757, 075717};
constexpr int dotPixels = 3;
constexpr int captionPixels = 5 * dotPixels + sheetMargin;

std::uint8_t* pixelOf(Image& image, int column, int row) {
  return &image.bytes[(static_cast<std::size_t>(row) * image.size.width + column) * sheetChannels];
}

void drawNumber(Image& sheet, int left, int top, int number) {
  for (const char digit : std::to_string(number)) {
    for (int y = 0; y < 5 * dotPixels; ++y) {
      for (int x = 0; x < 3 * dotPixels; ++x) {
        if ((digitDots.at(digit - '0') >> (14 - y / dotPixels * 3 - x / dotPixels) & 1U) != 0)
          std::fill_n(pixelOf(sheet, left + x, top + y), sheetChannels, sheetInk);
      }
    }
    left += 4 * dotPixels;
  }
}

}  // namespace

Image contactSheet(std::span<const Scene> scenes, const Crew& crew, const std::stop_token& stop) {
  const Size whole = scenes.front().size;
  const double scale = std::min(1.0, sheetPictureSide / std::max(whole.width, whole.height));
  const Size small{std::max(1, static_cast<int>(std::lround(whole.width * scale))),
                   std::max(1, static_cast<int>(std::lround(whole.height * scale)))};
  const Size cell{std::max(small.width, 12 * dotPixels) + sheetMargin,
                  small.height + captionPixels + sheetMargin};
  const auto count = static_cast<int>(scenes.size());
  const auto columns = static_cast<int>(std::round(std::sqrt(count)));
  Image sheet{
      .size = {columns * cell.width + sheetMargin, divideUp(count, columns) * cell.height + sheetMargin}};
  sheet.bytes.assign(sheet.size.pixels() * sheetChannels, sheetGround);

  for (int index = 0; index < count; ++index) {
    Scene scene = resized(scenes[index], small, Fit::Crop);
    scene.setSamples(2);
    if (!resolves(scene)) scene.setSamples(1);
    Image picture =
        colourerOf(scene).colour(renderField(makeJob(scene), crew, {.stop = stop}).field, scene.samples);
    const int left = sheetMargin + index % columns * cell.width;
    const int top = sheetMargin + index / columns * cell.height;
    for (int row = 0; row < small.height; ++row)
      std::copy_n(pixelOf(picture, 0, row), small.width * sheetChannels, pixelOf(sheet, left, top + row));
    drawNumber(sheet, left, top + small.height + sheetMargin / 2, index + 1);
  }
  return sheet;
}

}  // namespace lyapunov
