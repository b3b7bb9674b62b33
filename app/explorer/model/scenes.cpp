#include "app/explorer/model/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/explorer/model/navigation.hpp"
#include "engine/scene/camera.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov::explorer {
namespace {

/// The field is kept for recolouring. This many exponents take 160 MB: 4 × 4 at 1080p, 2 × 2 at 4K.
constexpr std::int64_t mostKeptSamples = 40'000'000;

void takeVolumeNumbers(Scene& scene, const Scene& surveyed) {
  const auto take = [&](auto member, bool SurveyMark::*mark) {
    if (!(surveyed.survey.*mark) || (scene.volume.*member && !(scene.survey.*mark))) return false;
    scene.volume.*member = surveyed.volume.*member;
    return scene.survey.*mark = true;
  };
  take(&VolumeView::level, &SurveyMark::level);
  take(&VolumeView::density, &SurveyMark::density);
  if (take(&VolumeView::eye, &SurveyMark::eye) && !sameBox(scene, surveyed))
    scene.volume.eye = VolumeBox(scene).pointAt(VolumeBox(surveyed).placeOf(scene.volume.eye.value()));
}

}  // namespace

bool sameBox(const Scene& first, const Scene& second) {
  return isVolume(first) && isVolume(second) && first.view == second.view &&
         depthRange(first) == depthRange(second);
}

bool sameOrbits(const Scene& first, const Scene& second) {
  Scene moved = first;
  moved.view = second.view;
  moved.size = second.size;
  moved.setSamples(second.samples, second.autoSamples);
  moved.palette = second.palette;
  moved.figure = second.figure;
  moved.survey = second.survey;
  // Only a field that was computed for relief has its rim.
  if (first.lighting.isOn() == second.lighting.isOn()) moved.lighting = second.lighting;
  return moved == second;
}

bool standsInFor(const Scene& old, const Scene& wanted) {
  constexpr int mostShortfall = 4;
  Scene recounted = old;
  if (wanted.survey.iterations && mostShortfall * old.iterations >= wanted.iterations) {
    recounted.iterations = wanted.iterations;
    recounted.warmup = wanted.warmup;
  }
  if (old.survey.timeStep && wanted.survey.timeStep) recounted.timeStep = wanted.timeStep;
  return sameOrbits(recounted, wanted);
}

bool sameField(const Scene& first, const Scene& second) {
  return frameOf(first) == frameOf(second) && first.samples == second.samples && sameOrbits(first, second);
}

Scene atSize(Scene scene, Size size, int samples) {
  scene.size = size;
  scene.setSamples(samples);
  while (scene.samples > 1 && (!resolves(scene) || scene.fieldSize().pixels() > mostKeptSamples)) {
    --scene.samples;
  }
  while (!resolves(scene)) scene.view = zoomed(frameOf(scene), frameOf(scene).centre(), 0.5);
  return scene;
}

Size shapedLike(Size size, Size shape) {
  constexpr double unnoticed = 0.005;
  const double height =
      std::clamp<double>(std::round(1.0 * size.width * shape.height / shape.width), 1, maxSide);
  return std::abs(height - size.height) <= unnoticed * height ? size
                                                              : Size{size.width, static_cast<int>(height)};
}

View fittedView(const Frame& frame, Size size, Fit fit) {
  const View& view = frame.view;
  const bool alike = shapedLike(size, frame.size) == size || shapedLike(frame.size, size) == frame.size;
  if (view.rotation == 0 && view.skew == 0 && (alike || fit == Fit::Stretch)) return view;
  // A turned picture depends on its frame's shape, and a steeply skewed one on the last pixel of it.
  const double wider = (1.0 * size.width * frame.size.height) / (1.0 * size.height * frame.size.width);
  if (fit == Fit::Stretch && !alike) return extended(warped(view, frame.size, {.xx = wider}), wider, 1);
  return (wider > 1) == (fit == Fit::Extend) ? extended(view, wider, 1) : extended(view, 1, 1 / wider);
}

Scene fittedScene(Scene scene, Size size, Fit fit) {
  if (!isVolume(scene)) {
    reframe(scene, fittedView(frameOf(scene), size, fit));
  } else if (shapedLike(size, scene.size) != size && shapedLike(scene.size, size) != scene.size) {
    constexpr Range lenses{0.01, 160};
    const double across = 1.0 * scene.size.width / size.width;
    const double down = 1.0 * scene.size.height / size.height;
    const double scale = fit == Fit::Extend ? std::max(across, down) : std::min(across, down);
    const double growth =
        scale * std::min(size.width, size.height) / std::min(scene.size.width, scene.size.height);
    const double half = Camera::of(scene).pixelAngle({1, 1}) / 2 * growth;
    if (std::abs(growth - 1) > 1e-9)
      scene.volume.fov = std::clamp(std::atan(half) * 360 / std::numbers::pi, lenses.from, lenses.to);
  }
  scene.size = size;
  return scene;
}

Scene asSeen(Scene scene, const Frame& frame) {
  scene.size = shapedLike(scene.size, frame.size);
  if (!isVolume(scene)) scene.view = fittedView(frame, scene.size, Fit::Crop);
  return scene;
}

View wholeViewOf(const Scene& scene) {
  Scene whole;
  if (const auto name = mapNameOf(scene)) setMap(whole, *name);
  const auto rangeOf = [&](const NumberName& axis, const Range& shown) {
    if (axis == whole.axes.a) return whole.view.a;
    if (axis == whole.axes.b) return whole.view.b;
    if (axis.kind <= NumberName::Kind::Rate) return whole.axes.a == Axes().a ? whole.view.a : View().a;
    return rangeAbout(shown.centre(), View().a.span());
  };
  return {rangeOf(scene.axes.a, scene.view.a), rangeOf(scene.axes.b, scene.view.b)};
}

Scene withNumbersOf(Scene scene, const Scene& surveyed) {
  if (scene.survey.iterations && surveyed.survey.iterations) {
    setAutoIterations(scene, surveyed.iterations);
    if (scene.survey.warmup && surveyed.survey.warmup) scene.warmup = surveyed.warmup;
    scene.survey.converged = surveyed.survey.converged;
  }
  if (surveyed.survey.timeStep && (scene.survey.timeStep || (scene.timeStep == 0 && isFlow(scene)))) {
    scene.timeStep = surveyed.timeStep;
    scene.survey.timeStep = true;
  }
  if (scene.survey.range && surveyed.survey.range) setExposure(scene, surveyed.survey.exposure);
  if (scene.survey.quantiles && surveyed.survey.quantiles) takeQuantiles(scene.palette, surveyed.palette);
  if (isVolume(scene) && isVolume(surveyed)) takeVolumeNumbers(scene, surveyed);
  if (scene.survey.any()) scene.survey.view = surveyed.survey.view;
  return scene;
}

}  // namespace lyapunov::explorer
