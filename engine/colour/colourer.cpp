#include "engine/colour/colourer.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/colour/colour_table.hpp"
#include "engine/colour/vectorised.hpp"

namespace lyapunov {
namespace {

/// Exponents worked on at a time, so that their positions and sums stay in the L1 cache.
constexpr int runLength = 512;
/// About a tenth of a millisecond: less is not worth handing to another thread.
constexpr int exponentsPerTask = 1 << 17;

/// Writes three bytes a pixel from four. Each store's spare byte is overwritten by the next.
template <class Channel, class Source>
void storeRgb(int count, std::uint8_t* pixels, const Source& rgbaOf) {
  constexpr std::size_t size = sizeof(Channel);
  for (int index = 0; index + 1 < count; ++index, pixels += 3 * size)
    std::memcpy(pixels, rgbaOf(index), 4 * size);
  std::memcpy(pixels, rgbaOf(count - 1), 3 * size);
}

template <class Source>
void storeLevels(int count, PixelFormat format, std::uint8_t* pixels, const Source& rgbaOf) {
  if (format == PixelFormat::Rgb8) return storeRgb<std::uint8_t>(count, pixels, rgbaOf);
  for (int index = 0; index < count; ++index, pixels += 4) std::memcpy(pixels, rgbaOf(index), 4);
}

/// One sample a pixel at 8 bits needs only the nearest entry.
void lookUpRun(const ColourTable& table, const float* exponents, int count, PixelFormat format,
               std::uint8_t* pixels) {
  std::array<std::int32_t, runLength> positions;
  locate(table, exponents, count, positions.data());
  const auto* levels = table.levels.data();
  storeLevels(count, format, pixels, [&](int index) {
    return levels[static_cast<std::uint32_t>(positions[index] + positionsPerEntry / 2) >>
                  positionFractionBits]
        .data();
  });
}

/// Averages `count` squares of samples, whose rows are `width` exponents apart.
void averageRun(const ColourTable& table, const float* exponents, int width, int samples, int count,
                PixelFormat format, std::uint8_t* pixels) {
  // GCC and Clang's own four-lane type: one pixel's channels, on any processor.
  using Rgba = float __attribute__((vector_size(16), may_alias));
  static_assert(alignof(Rgba) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__, "the table is on the heap");
  const auto* light = reinterpret_cast<const Rgba*>(table.light.data());
  const std::size_t channels = 4 * static_cast<std::size_t>(count);
  alignas(Rgba) std::array<float, std::size_t{4} * runLength> means;
  auto* sums = reinterpret_cast<Rgba*>(means.data());
  std::fill_n(means.begin(), channels, 0.0F);
  std::array<std::int32_t, runLength> positions;
  for (int row = 0; row < samples; ++row, exponents += width) {
    locate(table, exponents, static_cast<std::size_t>(count) * samples, positions.data());
    for (int column = 0; column < samples; ++column) {
      for (int pixel = 0; pixel < count; ++pixel) {
        const std::int32_t position = positions[pixel * samples + column];
        const Rgba* entry = light + (position >> positionFractionBits);
        const float fraction = static_cast<float>(position & (positionsPerEntry - 1)) / positionsPerEntry;
        sums[pixel] += entry[0] + (entry[1] - entry[0]) * fraction;
      }
    }
  }
  const float weight = 1 / static_cast<float>(samples * samples);
  for (int pixel = 0; pixel < count; ++pixel) sums[pixel] *= weight;

  if (format == PixelFormat::Rgb16) {
    std::array<std::uint16_t, std::size_t{4} * runLength> levels;
    encodeSrgb(means.data(), channels, levels.data());
    storeRgb<std::uint16_t>(count, pixels, [&](std::size_t index) { return &levels[4 * index]; });
  } else {
    std::array<std::uint8_t, std::size_t{4} * runLength> levels;
    encodeSrgb(means.data(), channels, levels.data());
    storeLevels(count, format, pixels, [&](std::size_t index) { return &levels[4 * index]; });
  }
}

void colourRow(const ColourTable& table, const float* exponents, int width, int samples, PixelFormat format,
               std::uint8_t* pixels) {
  const int columns = width / samples;
  const int perRun = runLength / samples;
  for (int column = 0; column < columns; column += perRun) {
    const int count = std::min(perRun, columns - column);
    const float* from = exponents + static_cast<std::size_t>(column) * samples;
    std::uint8_t* to = pixels + static_cast<std::size_t>(column) * bytesPerPixel(format);
    if (samples == 1 && format != PixelFormat::Rgb16) {
      lookUpRun(table, from, count, format, to);
    } else {
      averageRun(table, from, width, samples, count, format, to);
    }
  }
}

}  // namespace

Colourer::Colourer(const Palette& palette) : table_(std::make_shared<ColourTable>(palette)) {}

void Colourer::colour(std::span<const float> exponents, int width, int samples, PixelFormat format,
                      std::span<std::uint8_t> pixels) const {
  if (exponents.empty()) return;
  const std::size_t rowExponents = static_cast<std::size_t>(width) * samples;
  if (width < 1 || samples < 1 || samples > runLength || width % samples != 0 ||
      exponents.size() % rowExponents != 0) {
    throw failure("{} exponents in rows of {} do not make whole pixels of {} samples a side",
                  exponents.size(), width, samples);
  }
  const std::size_t rows = exponents.size() / rowExponents;
  const std::size_t rowBytes = static_cast<std::size_t>(width / samples) * bytesPerPixel(format);
  if (pixels.size() != rows * rowBytes)
    throw failure("{} bytes of pixels do not fit in {}", rows * rowBytes, pixels.size());

  const std::size_t rowsPerTask = divideUp<std::size_t>(exponentsPerTask, rowExponents);
  parallelFor(static_cast<int>(divideUp(rows, rowsPerTask)), [&](int task) {
    const std::size_t top = task * rowsPerTask;
    for (std::size_t row = top; row < std::min(rows, top + rowsPerTask); ++row) {
      colourRow(*table_, &exponents[row * rowExponents], width, samples, format, &pixels[row * rowBytes]);
    }
  });
}

Image Colourer::colour(const Field& field, int samples, PixelFormat format) const {
  Image image{.size = {field.size.width / samples, field.size.height / samples}, .format = format};
  image.bytes.resize(image.size.pixels() * bytesPerPixel(format));
  colour(field.exponents, field.size.width, samples, format, image.bytes);
  return image;
}

Rgb Colourer::colourOf(float exponent) const {
  std::array<std::uint8_t, 3> pixel{};
  lookUpRun(*table_, &exponent, 1, PixelFormat::Rgb8, pixel.data());
  return {pixel[0], pixel[1], pixel[2]};
}

}  // namespace lyapunov
