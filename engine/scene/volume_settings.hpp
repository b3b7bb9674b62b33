#pragma once

#include <utility>

#include "engine/base/text.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/volume.hpp"

// How the table of settings reaches a volume's. A flat scene leaves them unset, unless it has others than the
// defaults.
namespace lyapunov {

inline constexpr std::array<std::string_view, 2> lookNames{"glass", "solid"};

template <auto Member>
bool isStored(const Scene& scene) {
  return scene.volume.*Member != VolumeView().*Member || isVolume(scene);
}

inline constexpr Setting::Access volumeLook{
    Setting::Type::Word,
    [](const Scene& scene) {
      return isStored<&VolumeView::look>(scene)
                 ? Value(std::string(lookNames.at(static_cast<int>(scene.volume.look))))
                 : Value();
    },
    [](Scene& scene, const Value& value, const Edits&) {
      scene.volume.look = static_cast<Look>(indexOfName(textOf(value), lookNames, "a look"));
    }};

inline constexpr Setting::Access volumeSteps{
    Setting::Type::Count,
    [](const Scene& scene) {
      return isStored<&VolumeView::steps>(scene) ? Value(std::int64_t{scene.volume.steps}) : Value();
    },
    [](Scene& scene, const Value& value, const Edits&) { scene.volume.steps = parseInt("", textOf(value)); }};

template <double VolumeView::*Member>
constexpr Setting::Access volumeNumber{
    Setting::Type::Number,
    [](const Scene& scene) { return isStored<Member>(scene) ? Value(scene.volume.*Member) : Value(); },
    [](Scene& scene, const Value& value, const Edits&) { scene.volume.*Member = std::get<double>(value); }};

/// Its word, `auto` or `none`, unsets it. `Chosen` marks one that the survey has set.
template <class Held, std::optional<Held> VolumeView::*Member, bool SurveyMark::*Chosen = nullptr>
constexpr Setting::Access volumeOption{
    std::is_same_v<Held, VolumePoint> ? Setting::Type::Point : Setting::Type::Number,
    [](const Scene& scene) { return scene.volume.*Member ? Value(*(scene.volume.*Member)) : Value(); },
    [](Scene& scene, const Value& value, const Edits&) {
      const auto* given = std::get_if<Held>(&value);
      scene.volume.*Member = given != nullptr ? std::optional(*given) : std::nullopt;
      if constexpr (Chosen != nullptr) scene.survey.*Chosen = false;
      if (!scene.survey.any()) scene.survey.view = 0;
    }};

/// Gives a scene that has become a volume the counts and samples that the edits leave open, and takes from
/// one that has ceased to be what was chosen for it.
inline void suitToAxes(Scene& scene, bool wasVolume, const Edits& edits) {
  VolumeView& volume = scene.volume;
  SurveyMark& mark = scene.survey;
  if (!isVolume(scene)) {
    if (!wasVolume) return;
    if (std::exchange(mark.level, false)) volume.level.reset();
    if (std::exchange(mark.density, false)) volume.density.reset();
    if (std::exchange(mark.eye, false)) volume.eye.reset();
    if (!mark.any()) mark.view = 0;
    return;
  }
  if (!edits.contains("samples")) {
    if (!wasVolume && scene.finestSamples() == 1) scene.setSamples(usualVolumeSamples);
    if (volume.layers != 0) scene.setSamples(1);
  }
  const bool counted = edits.contains("iterations");
  if (mark.iterations) {
    if (counted || !wasVolume) setAutoIterations(scene, leastVolumeIterations);
    return;
  }
  const bool usual =
      !wasVolume && !counted && scene.iterations == Scene().iterations && scene.warmup == Scene().warmup;
  if (usual) scene.iterations = leastVolumeIterations;
  if ((usual || counted) && !edits.contains("warmup")) scene.warmup = volumeWarmup(scene.iterations);
}

}  // namespace lyapunov
