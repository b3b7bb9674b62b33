#include "engine/colour/colourer.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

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

std::uint32_t nearestEntry(std::int32_t position) {
  return static_cast<std::uint32_t>(position + positionsPerEntry / 2) >> positionFractionBits;
}

/// One sample a pixel at 8 bits needs only the nearest entry.
void lookUpRun(const ColourTable& table, const float* exponents, int count, PixelFormat format,
               std::uint8_t* pixels) {
  std::array<std::int32_t, runLength> positions;
  locate(table, exponents, count, positions.data());
  const auto* levels = table.levels.data();
  storeLevels(count, format, pixels,
              [&](int index) { return levels[nearestEntry(positions[index])].data(); });
}

using RgbaOfFloats = float __attribute__((vector_size(16), may_alias));
static_assert(alignof(Rgba) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__, "the table is on the heap");

/// Rows of exponents, and what is to be made of them.
struct Colouring {
  const ColourTable& table;
  const std::optional<Shading>& shading;
  std::span<const float> exponents;
  std::span<const float> rim;
  std::size_t width;
  int samples;
  bool scattered = false;
};

/// What the light does to each sample of a run.
struct RunLight {
  std::array<float, runLength> gain;
  std::array<float, runLength> highlight;
};
static_assert(runLength % shadingLanes == 0);

void shadeRun(const Colouring& work, std::size_t row, std::size_t column, std::size_t count,
              RunLight& light) {
  constexpr float unknown = std::numeric_limits<float>::quiet_NaN();
  const std::size_t width = work.width;
  const float* own = &work.exponents[row * width + column];
  const auto inRim = [&](std::size_t index) { return work.rim.empty() ? nullptr : &work.rim[index]; };
  const auto fill = [&](float* to, const float* from, std::size_t size) {
    return from != nullptr ? std::copy_n(from, size, to) : std::fill_n(to, size, unknown);
  };
  std::array<float, runLength + 2> middle;
  std::array<float, runLength> above;
  std::array<float, runLength> below;
  const std::size_t spare = roundUp(count, shadingLanes) - count;
  const bool lastRow = (row + 1) * width == work.exponents.size();
  fill(fill(above.data(), row > 0 ? own - width : inRim(column), count), nullptr, spare);
  fill(fill(below.data(), lastRow ? inRim(width + column) : own + width, count), nullptr, spare);
  float* end = fill(fill(middle.data(), column > 0 ? own - 1 : inRim(2 * (width + row)), 1), own, count);
  std::fill_n(fill(end, column + count < width ? own + count : inRim(2 * (width + row) + 1), 1), spare, 0.0F);
  Neighbourhoods around{&middle[1], middle.data(), &middle[2], above.data(), below.data()};
  std::array<float, runLength> left;
  std::array<float, runLength> right;
  if (work.scattered) {
    fill(left.data(), around.left, count + spare);
    fill(right.data(), around.right, count + spare);
    for (std::size_t at = 0; at < count; at += work.samples)
      left[at] = right[at + work.samples - 1] = unknown;
    around.left = left.data();
    around.right = right.data();
  }
  shade(*work.shading, work.samples, around, count, light.gain.data(), light.highlight.data());
}

/// Light that is added bends towards white, as on film, so that no channel clips, and shade deepens the hue.
/// A highlight takes some of the colour beneath it, and on metal most.
Rgba underLight(Rgba colour, float gain, float highlight, float metal) {
  constexpr float shadeWarmth = 0.65F;
  const Rgba shaded = colour * gain / (1 + colour * std::max(gain - 1, shadeWarmth * (gain - 1)));
  const float white = 0.35F - 0.15F * metal;
  const Rgba tint = white + colour * (1.15F * (1 - white)) / (colour + 0.15F);
  Rgba lit = shaded + (1 - shaded) * tint * highlight;
  lit[3] = 1;
  return lit;
}

/// Calls `use` with a function that gives the light of each sample of a run, by its index.
template <class Use>
void withLightOfRun(const Colouring& work, std::size_t row, std::size_t left, std::size_t length,
                    const Use& use) {
  const auto* light = reinterpret_cast<const RgbaOfFloats*>(work.table.light.data());
  std::array<std::int32_t, runLength> positions;
  locate(work.table, &work.exponents[row * work.width + left], length, positions.data());
  const auto colourAt = [&](std::size_t index) -> Rgba {
    const RgbaOfFloats* entry = light + (positions[index] >> positionFractionBits);
    const float fraction = static_cast<float>(positions[index] & (positionsPerEntry - 1)) / positionsPerEntry;
    return entry[0] + (entry[1] - entry[0]) * fraction;
  };
  if (!work.shading) return use(colourAt);
  RunLight run;
  shadeRun(work, row, left, length, run);
  use([&, metal = work.shading->metal](std::size_t index) {
    return underLight(colourAt(index), run.gain[index], run.highlight[index], metal);
  });
}

void encodeRun(const float* light, int count, PixelFormat format, std::uint8_t* pixels) {
  const std::size_t channels = 4 * static_cast<std::size_t>(count);
  if (format == PixelFormat::Rgb16) {
    std::array<std::uint16_t, std::size_t{4} * runLength> levels;
    encodeSrgb(light, channels, levels.data());
    storeRgb<std::uint16_t>(count, pixels, [&](std::size_t index) { return &levels[4 * index]; });
  } else {
    std::array<std::uint8_t, std::size_t{4} * runLength> levels;
    encodeSrgb(light, channels, levels.data());
    storeLevels(count, format, pixels, [&](std::size_t index) { return &levels[4 * index]; });
  }
}

/// Averages `count` squares of samples, the first of which has its corner at this row and column of them.
void averageRun(const Colouring& work, std::size_t top, std::size_t left, int count, PixelFormat format,
                std::uint8_t* pixels) {
  const std::size_t samples = work.samples;
  alignas(Rgba) std::array<float, std::size_t{4} * runLength> means;
  auto* sums = reinterpret_cast<RgbaOfFloats*>(means.data());
  std::fill_n(means.begin(), 4 * count, 0.0F);
  for (std::size_t row = top; row < top + samples; ++row) {
    withLightOfRun(work, row, left, count * samples, [&](const auto& lightAt) {
      for (std::size_t column = 0; column < samples; ++column) {
        for (int pixel = 0; pixel < count; ++pixel) sums[pixel] += lightAt(pixel * samples + column);
      }
    });
  }
  const float weight = 1 / static_cast<float>(samples * samples);
  for (int pixel = 0; pixel < count; ++pixel) sums[pixel] *= weight;
  encodeRun(means.data(), count, format, pixels);
}

/// Of each pixel's samples, in rows of `width` pixels.
std::vector<float> meanLight(std::span<const float> light, std::size_t width, std::size_t samples) {
  std::vector<float> means(light.size() / samples / samples);
  const float* from = light.data();
  for (std::size_t row = 0; row < light.size() / (4 * width * samples); ++row) {
    float* to = &means[4 * width * (row / samples)];
    for (std::size_t pixel = 0; pixel < width; ++pixel, to += 4) {
      for (std::size_t part = 0; part < 4 * samples; ++part) to[part % 4] += *from++;
    }
  }
  for (float& mean : means) mean /= static_cast<float>(samples * samples);
  return means;
}

/// Steps of light this fine are a fifth of an 8-bit level at most.
constexpr int lightSteps = 1 << 14;

const std::vector<std::uint8_t>& levelsOfLight() {
  static const std::vector<std::uint8_t> table = [] {
    std::vector<float> light(lightSteps + 1);
    for (int step = 0; step <= lightSteps; ++step) light[step] = static_cast<float>(step) / lightSteps;
    std::vector<std::uint8_t> levels(light.size());
    encodeSrgb(light.data(), light.size(), levels.data());
    return levels;
  }();
  return table;
}

/// One sample a pixel at 8 bits needs only the nearest entry, and a table of levels where the light changes
/// it.
void lookUpLitRun(const Colouring& work, std::size_t row, std::size_t left, int count, PixelFormat format,
                  std::uint8_t* pixels) {
  using Steps = std::int32_t __attribute__((vector_size(16)));
  std::array<std::int32_t, runLength> positions;
  locate(work.table, &work.exponents[row * work.width + left], count, positions.data());
  RunLight run;
  shadeRun(work, row, left, count, run);
  const auto* light = reinterpret_cast<const RgbaOfFloats*>(work.table.light.data());
  const auto* unlit = work.table.levels.data();
  const std::uint8_t* levels = levelsOfLight().data();
  const float metal = work.shading->metal;
  const int stride = bytesPerPixel(format);
  for (int index = 0; index < count; ++index, pixels += stride) {
    const std::uint32_t entry = nearestEntry(positions[index]);
    if (format == PixelFormat::Rgba8) pixels[3] = unlit[entry][3];
    if (run.gain[index] == 1 && run.highlight[index] == 0) {
      std::memcpy(pixels, unlit[entry].data(), 3);
      continue;
    }
    const Rgba lit = underLight(light[entry], run.gain[index], run.highlight[index], metal);
    const Steps steps = __builtin_convertvector(lit * float{lightSteps} + 0.5F, Steps);
    for (int channel = 0; channel < 3; ++channel)
      pixels[channel] = levels[std::clamp(steps[channel], 0, lightSteps)];
  }
}

void colourRow(const Colouring& work, std::size_t row, PixelFormat format, std::uint8_t* pixels) {
  const int columns = static_cast<int>(work.width) / work.samples;
  const int perRun = runLength / work.samples;
  for (int column = 0; column < columns; column += perRun) {
    const int count = std::min(perRun, columns - column);
    std::uint8_t* to = pixels + static_cast<std::size_t>(column) * bytesPerPixel(format);
    if (work.samples > 1 || format == PixelFormat::Rgb16) {
      averageRun(work, row * work.samples, static_cast<std::size_t>(column) * work.samples, count, format,
                 to);
    } else if (work.shading) {
      lookUpLitRun(work, row, column, count, format, to);
    } else {
      lookUpRun(work.table, &work.exponents[row * work.width + column], count, format, to);
    }
  }
}

}  // namespace

Colourer::Colourer(const Palette& palette) : table_(std::make_shared<ColourTable>(palette)) {}

Colourer Colourer::lit(const std::optional<Shading>& shading) const {
  Colourer colourer = *this;
  colourer.shading_ = shading;
  return colourer;
}

void Colourer::colour(std::span<const float> exponents, int width, int samples, PixelFormat format,
                      std::span<std::uint8_t> pixels, std::span<const float> rim) const {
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
  if (!rim.empty() && rim.size() != 2 * (width + rows * samples))
    throw failure("a rim of {} exponents does not fit {} rows of {}", rim.size(), rows * samples, width);

  const Colouring work{*table_, shading_, exponents, rim, static_cast<std::size_t>(width), samples};
  const std::size_t rowsPerTask = divideUp<std::size_t>(exponentsPerTask, rowExponents);
  parallelFor(static_cast<int>(divideUp(rows, rowsPerTask)), [&](int task) {
    const std::size_t top = task * rowsPerTask;
    for (std::size_t row = top; row < std::min(rows, top + rowsPerTask); ++row) {
      colourRow(work, row, format, &pixels[row * rowBytes]);
    }
  });
}

void Colourer::colour(const Band& band, int samples, PixelFormat format,
                      std::span<std::uint8_t> pixels) const {
  if (band.light.empty()) return colour(band.exponents, band.area.width, samples, format, pixels, band.rim);
  const int width = band.area.width / samples;
  const std::size_t count = band.light.size() / 4 / samples / samples;
  if (pixels.size() != count * bytesPerPixel(format))
    throw failure("{} pixels do not fit in {} bytes", count, pixels.size());
  const std::vector<float> means = samples > 1 ? meanLight(band.light, width, samples) : std::vector<float>();
  const std::span light = samples > 1 ? std::span(means) : band.light;
  for (std::size_t first = 0; first < count; first += runLength) {
    encodeRun(&light[4 * first], static_cast<int>(std::min<std::size_t>(runLength, count - first)), format,
              &pixels[first * bytesPerPixel(format)]);
  }
}

std::vector<Rgba> Colourer::lightOfSamples(const Band& band, int samples, bool scattered) const {
  if (!band.light.empty()) {
    std::vector<Rgba> own(band.light.size() / 4);
    std::memcpy(own.data(), band.light.data(), band.light.size_bytes());
    return own;
  }
  const std::size_t width = band.area.width;
  const Colouring work{*table_, shading_, band.exponents, band.rim, width, samples, scattered};
  const std::size_t perRun = runLength - runLength % samples;
  std::vector<Rgba> light(band.exponents.size());
  for (std::size_t row = 0; row < light.size() / width; ++row) {
    for (std::size_t left = 0; left < width; left += perRun) {
      const std::size_t length = std::min(perRun, width - left);
      withLightOfRun(work, row, left, length, [&, to = &light[row * width + left]](const auto& lightAt) {
        for (std::size_t index = 0; index < length; ++index) to[index] = lightAt(index);
      });
    }
  }
  return light;
}

Image Colourer::colour(const Field& field, int samples, PixelFormat format) const {
  Image image{.size = {field.size.width / samples, field.size.height / samples}, .format = format};
  image.bytes.resize(image.size.pixels() * bytesPerPixel(format));
  colour({{0, 0, field.size.width, field.size.height}, field.exponents, field.rim, field.light}, samples,
         format, image.bytes);
  return image;
}

Rgb Colourer::colourOf(float exponent) const {
  std::array<std::uint8_t, 3> pixel{};
  lookUpRun(*table_, &exponent, 1, PixelFormat::Rgb8, pixel.data());
  return {pixel[0], pixel[1], pixel[2]};
}

}  // namespace lyapunov
