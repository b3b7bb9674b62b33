#include "engine/formats/survey_toml.hpp"

#include <charconv>

#include "engine/scene/following.hpp"

namespace lyapunov {

std::string pointToToml(VolumePoint point) {
  return fmt::format("[{}, {}, {}]", tomlNumber(point.up), tomlNumber(point.across), tomlNumber(point.depth));
}

std::string surveyToToml(const Scene& scene) {
  const SurveyMark& mark = scene.survey;
  if (!mark.any()) return "";
  std::string text = "[survey]  # These were chosen for this view, and are chosen again if it changes.\n";
  if (mark.iterations) text += fmt::format("iterations = {}\n", scene.iterations);
  if (mark.warmup) text += fmt::format("warmup = {}\n", scene.warmup);
  if (mark.timeStep) text += fmt::format("dt = {}\n", tomlNumber(scene.timeStep));
  if (mark.range) {
    text += fmt::format("exposure = [{}, {}]\n", tomlNumber(mark.exposure.order),
                        tomlNumber(mark.exposure.chaos));
  }
  if (mark.quantiles) text += "quantiles = true\n";
  if (mark.level) text += fmt::format("level = {}\n", tomlNumber(scene.volume.level.value()));
  if (mark.density) text += fmt::format("density = {}\n", tomlNumber(scene.volume.density.value()));
  if (mark.eye) text += fmt::format("eye = {}\n", pointToToml(scene.volume.eye.value()));
  if (!mark.converged) text += "converged = false\n";
  return text + fmt::format("view = \"{:016x}\"\n\n", mark.view);
}

Scene withSurveyIn(const TomlTable& file, Scene scene) {
  const std::optional<TomlTable> table = file.table("survey");
  if (!table) return scene;
  table->allowOnly({"iterations", "warmup", "dt", "exposure", "quantiles", "level", "density", "eye",
                    "converged", "view"});
  SurveyMark& mark = scene.survey;
  const bool asked = mark.iterations;
  // A count that someone has since changed in the file is theirs.
  mark.iterations = asked || table->count("iterations") == scene.iterations;
  mark.warmup = mark.iterations && (!file.has("warmup") || table->count("warmup") == file.count("warmup"));
  mark.timeStep = scene.timeStep != 0 && table->number("dt") == scene.timeStep;
  const VolumeView& volume = scene.volume;
  mark.level = volume.level && table->number("level") == volume.level;
  mark.density = volume.density && table->number("density") == volume.density;
  mark.eye = volume.eye &&
             table->numbers("eye") == std::vector{volume.eye->up, volume.eye->across, volume.eye->depth};
  mark.converged = !mark.iterations || table->flag("converged").value_or(true);
  if (const auto factors = table->pair("exposure")) {
    const Exposure exposure{factors->first, factors->second};
    if (!(exposure.order > 0 && exposure.order <= 1e12 && exposure.chaos > 0 && exposure.chaos <= 1e12)) {
      throw badInput("{}: each factor must be above 0 and at most 1e12", table->where("exposure"));
    }
    mark.range = true;
    // The ranges in a palette's own tables are exposed already.
    if (!file.has("palette") || file.holdsText("palette")) setExposure(scene, exposure);
    mark.exposure = exposure;
  }
  if (table->flag("quantiles").value_or(false)) mark.quantiles = scene.palette.isEqualised();
  const std::string stamp = table->text("view").value_or("");
  if (mark.any() && !asked) std::from_chars(stamp.data(), stamp.data() + stamp.size(), mark.view, 16);
  return scene;
}

}  // namespace lyapunov
