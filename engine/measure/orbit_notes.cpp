#include "engine/measure/orbit_notes.hpp"

#include <fmt/format.h>

#include "engine/scene/axes.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

std::string_view orbitsWord(const Scene& scene) {
  if (scene.samples > 1) return "samples";
  return std::min(scene.size.width, scene.size.height) == 1 ? "points" : "pixels";
}

std::string percentText(std::int64_t part, std::int64_t whole) {
  const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  if (percent < 0.1) return "under 0.1%";
  return percent > 99.9 && part < whole ? "over 99.9%"
                                        : fmt::format("{:.{}g}%", percent, percent < 1 ? 1 : 3);
}

std::string cycleCountText(const Scene& scene, const UnstableCycles& cycles) {
  if (cycles.examined == 1) return "the orbit sits on an unstable cycle";
  if (cycles.examined == scene.fieldSize().pixels())
    return fmt::format("{} of {} {} sit on an unstable cycle", cycles.found, cycles.examined,
                       orbitsWord(scene));
  return fmt::format("an estimated {:.0f}% of the {} ({} of {} examined) sit on an unstable cycle",
                     100.0 * cycles.found / cycles.examined, orbitsWord(scene), cycles.found,
                     cycles.examined);
}

std::string cycleCauseText(const Scene& scene, const UnstableCycles& cycles,
                           const std::function<Wording>& wording) {
  if (cycles.remedy) {
    const auto& [variable, value] = *cycles.remedy;
    const bool isX0 = syntaxOf(scene).variables == std::vector<std::string>{"x"};
    return fmt::format(
        "the start leads exactly onto the cycle, and no rounding shakes it off; {} avoids that",
        wording(isX0 ? Mention{"x0", fmt::to_string(value)}
                     : Mention{"start", fmt::format("{}={}", variable, value)}));
  }
  if (!cycles.triedStarts) {
    return "those starts lead exactly onto the cycle; every start does if a step doubles exactly, which uses "
           "up a binary digit";
  }
  return "no other start that was tried avoids that; none can if a step doubles exactly, which uses up a "
         "binary digit, so write 1.999999 for such a 2";
}

}  // namespace

std::vector<std::string> escapeNotes(const Scene& scene, std::int64_t escaped) {
  if (escaped == 0) return {};
  const std::int64_t all = scene.fieldSize().pixels();
  return {fmt::format("{} of {} {} ({}) escaped: their orbits overflow or leave the map's domain", escaped,
                      all, orbitsWord(scene), percentText(escaped, all))};
}

std::vector<std::string> stripeNotes(const Scene& scene) {
  const bool a = uses(scene, scene.axes.a);
  const bool b = uses(scene, scene.axes.b);
  if (a && b) return {};
  if (!a && !b)
    return {"no number in use has a range, so all pixels are alike; `lyapunov point` gives their exponents"};
  return {fmt::format(
      "only {} has a range, so the picture is stripes; `lyapunov curve` plots the exponent along it",
      (a ? scene.axes.a : scene.axes.b).text())};
}

std::vector<std::string> emptyViewNotes(const Scene& scene, std::int64_t hits,
                                        const std::function<Wording>& wording) {
  if (hits > 0 || !isVolume(scene) || scene.volume.layers != 0) return {};
  if (scene.volume.look == Look::Glass && densityOf(scene) == 0)
    return {fmt::format("there is nothing to see, since {} is 0", wording({"density"}))};
  return {fmt::format(
      "there is nothing to see: no ray met {}an exponent below {}; raise the level, or aim {} at the box",
      scene.volume.look == Look::Solid ? "enough of " : "",
      wording({"level", fmt::to_string(levelOf(scene))}), wording({"target"}))};
}

std::vector<std::string> cycleNotes(const Scene& scene, const UnstableCycles& cycles,
                                    const std::function<Wording>& wording) {
  if (cycles.found == 0) return {};
  return {cycleCountText(scene, cycles) + ", so the result is the cycle's and not a typical orbit's",
          cycleCauseText(scene, cycles, wording)};
}

}  // namespace lyapunov
