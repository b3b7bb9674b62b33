#include "engine/measure/golden.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/npy.hpp"
#include "engine/formats/npz.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/tiff.hpp"
#include "engine/render/picture.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

bool isNamedAs(const std::filesystem::path& path, const Format& format) {
  return std::ranges::count(format.extensions, extensionOf(path)) > 0;
}

/// Whether the orbits are too short for rounding to reach a colour level, which is 2^-11 or more. In the
/// logistic map it at most doubles at each step.
bool isTooShortForChaos(const Scene& scene) {
  const int digits = scene.precision == Precision::F64 ? std::numeric_limits<double>::digits
                                                       : std::numeric_limits<float>::digits;
  return scene.formula.empty() && scene.iterations <= digits - 11;
}

Drawing drawingOf(Image image) {
  if (image.format == PixelFormat::Rgb8) return {std::move(image)};
  Drawing drawing{{.size = image.size}};
  for (std::size_t at = 0; at < image.bytes.size(); at += 2) {
    std::uint16_t channel = 0;
    std::memcpy(&channel, &image.bytes[at], 2);
    drawing.numbers.push_back(channel);
    drawing.picture.bytes.push_back(static_cast<std::uint8_t>((channel + 128) / 257));
  }
  return drawing;
}

/// A stored field has no rim, so fields are compared without their light.
Drawing drawingOf(Field field, const Scene& scene) {
  Image picture = Colourer(scene.palette).colour(field, scene.samples);
  return {std::move(picture), std::move(field.exponents)};
}

bool isNumPyName(const std::filesystem::path& path) {
  return isNamedAs(path, npyFormat) || isNamedAs(path, npzFormat);
}

Field storedField(const std::filesystem::path& path, Show show) {
  if (isNamedAs(path, npyFormat)) return readNpy(path);
  std::map<Show, Field> channels = readNpzChannels(path);
  if (!channels.contains(show)) {
    throw badSetting("against", "{} has no array named {}, which the scene shows", path.string(),
                     showNames.at(static_cast<std::size_t>(show)));
  }
  return std::move(channels.at(show));
}

void requireSize(const std::filesystem::path& path, Size found, Size wanted) {
  if (found == wanted) return;
  throw badSetting("against", "{} is {}, but the scene gives {}; give the scene or options that made it",
                   path.string(), sizeText(found), sizeText(wanted));
}

}  // namespace

bool isGoldenName(const std::filesystem::path& path) {
  return isNamedAs(path, pngFormat) || isNamedAs(path, tiffFormat) || isNumPyName(path);
}

Golden::Golden(const std::filesystem::path& path, Scene scene, bool cycleExit)
    : scene_(std::move(scene)), cycleExit_(cycleExit), isField_(isNumPyName(path)) {
  isField_ ? requireExponents(scene_) : requirePixels(scene_);
  if (isField_) {
    Field field = storedField(path, scene_.show);
    requireSize(path, field.size, scene_.fieldSize());
    expected_ = drawingOf(std::move(field), scene_);
    return;
  }
  Image image = isNamedAs(path, tiffFormat) ? readTiff(path) : readPng(path);
  requireSize(path, image.size, scene_.size);
  format_ = image.format;
  expected_ = drawingOf(std::move(image));
}

Drawing Golden::draw(const Scene& scene, const Crew& crew, const RenderOptions& options) const {
  const Job job = makeJob(scene, cycleExit_);
  if (isField_ && scene.volume.layers != 0)
    return drawingOf(renderVoxels(scene, cycleExit_, crew, options).field, scene);
  if (isField_) return drawingOf(renderField(job, crew, options).field, scene);
  ImageSink sink(scene, {}, format_);
  renderPicture(scene, job, crew, std::array<Sink*, 1>{&sink}, options);
  return drawingOf(sink.takeImage());
}

GoldenResult Golden::compare(const Crew& crew, PictureTolerance tolerance,
                             const RenderOptions& options) const {
  Drawing drawn = draw(scene_, crew, options);
  GoldenResult result{.actual = std::move(drawn.picture)};
  const ImageDifference& difference = result.difference = compareImages(picture(), result.actual);
  const auto pixels = static_cast<double>(picture().size.pixels());
  result.identicalShare = drawn.numbers.empty() ? 1 - static_cast<double>(difference.differingPixels) / pixels
                                                : identicalShare(drawn.numbers, expected_.numbers);
  std::int64_t beyond = 0;
  for (std::size_t pixel = 0; 3 * pixel < result.actual.bytes.size(); ++pixel)
    beyond += levelsApart(picture(), result.actual, pixel) > tolerance.levels ? 1 : 0;
  if (static_cast<double>(beyond) > tolerance.share * pixels) {
    result.fault =
        fmt::format("{} pixels differ, by up to {} colour levels", beyond, difference.largestLevels);
  } else if (tolerance.levels == 0 && 1 - result.identicalShare > tolerance.share && !drawn.numbers.empty()) {
    result.fault = fmt::format("{:.3g}% of the {} differ, most by less than a colour level",
                               100 * (1 - result.identicalShare), isField_ ? "exponents" : "channels");
  }
  return result;
}

GoldenResult Golden::compareWithinRounding(const Crew& crew, const Crew& processor,
                                           PictureTolerance tolerance, const RenderOptions& options) {
  GoldenResult result = compare(crew, {std::max(1, tolerance.levels), tolerance.share}, options);
  if (result.fault.empty() || isTooShortForChaos(scene_)) return result;
  if (!noise_)
    noise_.emplace(scene_, [&](const Scene& twin) { return draw(twin, processor, options).picture; });
  result.steadyShare = noise_->steadyShare();
  result.fault = noise_->fault(picture(), result.actual, tolerance);
  noise_->excuse(picture(), result.actual, result.difference.picture);
  return result;
}

}  // namespace lyapunov
