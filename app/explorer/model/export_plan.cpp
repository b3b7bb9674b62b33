#include "app/explorer/model/export_plan.hpp"

#include <algorithm>
#include <cmath>

#include "app/explorer/model/scenes.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/tiff.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov::explorer {
namespace {

constexpr double usualPrintDpi = 300;

constexpr Paper metricPaper(std::string_view name, double shortMillimetres, double longMillimetres) {
  return {name, shortMillimetres / 25.4, longMillimetres / 25.4};
}

constexpr std::array knownPapers{metricPaper("A5", 148, 210), metricPaper("A4", 210, 297),
                                 metricPaper("A3", 297, 420), metricPaper("A2", 420, 594),
                                 metricPaper("A1", 594, 841), metricPaper("A0", 841, 1189),
                                 Paper{"Letter", 8.5, 11},    Paper{"Tabloid", 11, 17},
                                 Paper{"8 × 10 in", 8, 10},   Paper{"24 × 36 in", 24, 36}};

double aspectOf(Size size) { return static_cast<double>(size.width) / size.height; }

}  // namespace

std::span<const Paper> papers() { return knownPapers; }

bool holdsDeepColour(const std::filesystem::path& name) {
  return std::ranges::count(tiffFormat.extensions, extensionOf(name)) > 0;
}

void ExportPlan::follow(const Scene& scene, int windowSamples) {
  if (scene.size != scene_.size && !paper_) {
    size_ = scene.size;
    linked_ = true;
  }
  if (scene.finestSamples() != scene_.finestSamples() || windowSamples != windowSamples_) samples_.reset();
  if (isVolume(scene) && fit == Fit::Stretch) fit = Fit::Crop;
  scene_ = scene;
  windowSamples_ = windowSamples;
}

void ExportPlan::resize(double width, double height) {
  if (std::max(width, height) > maxSide) throw badSetting("size", "a side has at most {} pixels", maxSide);
  size_ = {std::max(1, static_cast<int>(std::lround(width))),
           std::max(1, static_cast<int>(std::lround(height)))};
  paper_.reset();
}

void ExportPlan::setWidth(int width) {
  requireWithin("width", width, 1, maxSide);
  resize(width, linked_ ? width / aspectOf(scene_.size) : size_.height);
}

void ExportPlan::setHeight(int height) {
  requireWithin("height", height, 1, maxSide);
  resize(linked_ ? height * aspectOf(scene_.size) : size_.width, height);
}

void ExportPlan::setLongSide(int pixels) {
  const double aspect = aspectOf(scene_.size);
  resize(pixels * std::min(1.0, aspect), pixels / std::max(1.0, aspect));
  linked_ = true;
}

void ExportPlan::link(bool on) {
  if (on) setLongSide(std::max(size_.width, size_.height));
  linked_ = on;
}

bool ExportPlan::reshapes() const { return shapedLike(size_, scene_.size) != size_ && !linked_; }

void ExportPlan::turn() {
  std::swap(size_.width, size_.height);
  linked_ = false;
}

void ExportPlan::setPaper(const Paper& paper) {
  const Paper sheet = paper;  // It may be `paper_`.
  const double dpi = dpi_.value_or(usualPrintDpi);
  const bool portrait = size_.height > size_.width;
  resize(sheet.longInches * dpi, sheet.shortInches * dpi);
  if (portrait) turn();
  linked_ = false;
  paper_ = sheet;
  dpi_ = dpi;
}

void ExportPlan::setDpi(std::optional<double> dpi) {
  validate(OutputOptions{.dpi = dpi});
  ExportPlan changed = *this;
  changed.dpi_ = dpi;
  if (paper_) changed.setPaper(*paper_);
  *this = std::move(changed);
}

void ExportPlan::takeOptionsOf(const std::filesystem::path& opened) {
  const OutputOptions options = withOptionsOf(opened, {depth, dpi_});
  if (options.dpi != dpi_) paper_.reset();
  depth = options.depth;
  dpi_ = options.dpi;
}

Scene ExportPlan::sceneFor(const std::filesystem::path& name) const {
  Scene scene = fittedScene(scene_, size_, reshapes() ? fit : Fit::Crop);
  if (samples_) {
    scene.setSamples(*samples_, *samples_ == 0);
  } else if (!scene.autoSamples && extensionOf(name) != ".npy" && extensionOf(name) != ".npz") {
    scene.samples = std::max(scene.samples, windowSamples_);
    const auto fits = [&] {
      return resolves(scene) && std::max(size_.width, size_.height) * scene.samples <= maxSide;
    };
    while (scene.samples > scene_.samples && !fits()) --scene.samples;
  }
  return scene;
}

OutputOptions ExportPlan::optionsFor(const std::filesystem::path& name) const {
  return {holdsDeepColour(name) ? depth : 8, dpi_};
}

ExportPreview ExportPlan::preview() const {
  if (!reshapes()) return {scene_};
  const double wider = aspectOf(size_) / aspectOf(scene_.size);
  const std::array shares{std::min(1.0, wider), std::min(1.0, 1 / wider)};
  if (fit == Fit::Crop) return {.scene = scene_, .frame = shares};
  if (fit == Fit::Stretch) return {sceneFor({})};
  return {.scene = sceneFor({}), .picture = {shares[1], shares[0]}};
}

}  // namespace lyapunov::explorer
