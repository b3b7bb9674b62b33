#include "engine/measure/golden.hpp"

#include <limits>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/npy.hpp"
#include "engine/formats/png.hpp"
#include "engine/scene/look.hpp"

namespace lyapunov {

int longestComparableIterations(Precision precision) {
  return (precision == Precision::F64 ? std::numeric_limits<double>::digits
                                      : std::numeric_limits<float>::digits) -
         11;
}

GoldenRule goldenRule(const Scene& scene, bool deviceFuses) {
  if (deviceFuses) return GoldenRule::Exact;
  return scene.iterations <= longestComparableIterations(scene.precision) ? GoldenRule::OneLevel
                                                                          : GoldenRule::None;
}

Golden::Golden(const std::filesystem::path& path, const Scene& scene) : scene_(scene) {
  const std::string extension = extensionOf(path);
  if (extension == ".npy") {
    field_ = readNpy(path);
  } else if (extension == ".png") {
    image_ = readPng(path);
  } else {
    throw badSetting("against", "{} is neither a .png nor a .npy file", path.string());
  }
  const Size found = field_ ? field_->size : image_.size;
  const Size wanted = field_ ? scene.fieldSize() : scene.size;
  if (found != wanted) {
    throw badSetting("against",
                     "{} is {}x{}, but the scene gives {}x{}; give the scene or options that made it",
                     path.string(), found.width, found.height, wanted.width, wanted.height);
  }
  if (field_) image_ = colour(*field_);
}

Image Golden::colour(const Field& field) const {
  // A .npy has no rim, so fields are compared without their light.
  return (field_ ? Colourer(scene_.palette) : colourerOf(scene_)).colour(field, scene_.samples);
}

GoldenResult Golden::compare(const Image& image, GoldenRule rule) const {
  GoldenResult result{.difference = compareImages(image_, image)};
  const ImageDifference& difference = result.difference;
  result.identicalShare =
      1 - static_cast<double>(difference.differingPixels) / static_cast<double>(image_.size.pixels());
  if (difference.largestLevels > (rule == GoldenRule::Exact ? 0 : 1)) {
    result.fault = fmt::format("{} pixels differ, by up to {} colour levels", difference.differingPixels,
                               difference.largestLevels);
  }
  return result;
}

GoldenResult Golden::compare(const Field& field, GoldenRule rule) const {
  GoldenResult result = compare(colour(field), rule);
  if (!field_) return result;
  result.identicalShare = identicalShare(field, *field_);
  if (result.fault.empty() && rule == GoldenRule::Exact && field.exponents != field_->exponents) {
    result.fault = fmt::format("{:.3g}% of the exponents differ, by less than a colour level",
                               100 * (1 - result.identicalShare));
  }
  return result;
}

}  // namespace lyapunov
