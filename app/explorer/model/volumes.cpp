#include "app/explorer/model/volumes.hpp"

#include <algorithm>

#include "app/explorer/model/numbers.hpp"
#include "app/explorer/model/scenes.hpp"
#include "engine/base/error.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/volume_settings.hpp"

namespace lyapunov::explorer {
namespace {

/// The shape of a box's face.
constexpr Size squareFace{1000, 1000};

/// Gives the last step whose letter another step has too a new letter, with the old one's range.
bool splitLetter(Scene& scene) {
  if (!usesPattern(scene) || scene.forcing != Forcing::Cyclic || !hasRatesForAxes(scene)) return false;
  std::string& pattern = scene.pattern;
  if (pattern.size() == 2) pattern += pattern;
  for (std::size_t step = pattern.size(); step-- > 0;) {
    if (std::ranges::count(pattern, pattern[step]) < 2) continue;
    setAmount(scene, NumberName::rate('C'), amountOf(scene, NumberName::rate(pattern[step])));
    pattern[step] = 'C';
    return true;
  }
  return false;
}

Scene withThirdAxis(Scene scene, const std::optional<NumberName>& wish) {
  std::vector<NumberName> fixed = numbersInUse(scene);
  std::erase_if(fixed, [&](const NumberName& number) {
    return !std::holds_alternative<double>(amountOf(scene, number));
  });
  if (wish && std::ranges::count(fixed, *wish) > 0) return withDepth(scene, *wish);
  const auto first = std::ranges::min_element(fixed, {}, &NumberName::kind);
  // Most orbits forget their start, so little changes along it.
  if ((first == fixed.end() || first->kind == NumberName::Kind::Start) && splitLetter(scene)) return scene;
  if (first == fixed.end()) throw badInput("This picture has no third number to make a volume with");
  return withDepth(scene, *first);
}

void suitToFlat(Scene& scene) {
  suitToAxes(scene, true, {});
  scene.volume = {};
  if (scene.samples == usualVolumeSamples) scene.setSamples(1);
  if (scene.survey.iterations) setAutoIterations(scene, std::max(scene.iterations, leastAutoIterations));
}

}  // namespace

Scene lifted(Scene flat, const std::optional<NumberName>& wish) {
  if (!uses(flat, flat.axes.a) || !uses(flat, flat.axes.b))
    throw badInput("This picture changes along one axis only, and a volume needs it to change along both");
  if (flat.show == Show::Period) flat = edited(flat, {{"show", std::string("exponent")}});
  flat.view = fittedView(frameOf(flat), squareFace, Fit::Stretch);
  Scene volume = withThirdAxis(std::move(flat), wish);
  volume.volume = {};
  suitToAxes(volume, false, {});
  return volume;
}

Scene lowered(const Scene& volume, double depth) {
  Scene flat = sliceAt(volume, depth);
  flat.view = fittedView({flat.view, squareFace}, flat.size, Fit::Stretch);
  suitToFlat(flat);
  return flat;
}

Scene carriedOver(const Scene& before, Scene after) {
  VolumeView& volume = after.volume;
  if (!isVolume(before)) {
    if (isVolume(after) && !volume.eye) suitToAxes(after, false, {});
  } else if (!isVolume(after)) {
    if (volume != VolumeView()) suitToFlat(after);
  } else if (!sameBox(before, after) && volume == before.volume) {
    const VolumeBox from(before);
    const VolumeBox to(after);
    if (volume.eye) volume.eye = to.pointAt(from.placeOf(*volume.eye));
    if (volume.target) volume.target = to.pointAt(from.placeOf(*volume.target));
    if (volume.cut) volume.cut = depthAtShare(after, cutShare(before));
  }
  return after;
}

double depthAtShare(const Scene& volume, double share) {
  const Range range = depthRange(volume);
  return share >= 1 ? range.to : range.from + range.span() * share;
}

double cutShare(const Scene& volume) {
  const Range range = depthRange(volume);
  return (volume.volume.cut.value_or(range.to) - range.from) / range.span();
}

}  // namespace lyapunov::explorer
