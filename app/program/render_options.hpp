#pragma once

#include <filesystem>
#include <optional>

#include "app/program/program.hpp"
#include "engine/formats/opened_scene.hpp"
#include "engine/io/outputs.hpp"
#include "engine/render/crew.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/settings.hpp"

// The options of `render`, in groups, for every command that takes them. Errors are bad input.
namespace lyapunov {

/// SCENE, --preset and all that edits a scene. A command with several scenes sets `repeats` on the first.
Options sceneOptions();
/// With those too that only a curve's figure uses.
Options sceneAndCurveOptions();
/// The file's scene, or with none the preset's or `fallback`, edited by the options.
/// It tells the user what an import could not reproduce.
OpenedScene editedScene(const Arguments& arguments, const std::optional<std::filesystem::path>& file,
                        const Scene& fallback = following({}));
/// The same, validated.
Scene resolveScene(const Arguments& arguments, const std::optional<std::filesystem::path>& file,
                   const Scene& fallback = following({}));
/// The same for the file that SCENE names, if any.
Scene resolveScene(const Arguments& arguments);

/// A line for each option that the scene never uses.
std::vector<std::string> idleOptions(const Arguments& arguments, const Scene& scene);

/// With the numbers that follow the view chosen for it, on the processor.
Scene surveyed(const Invocation& invocation, const Scene& scene);

/// --backend, --threads and --no-cycle-exit.
Options deviceOptions();
/// 0 means every core.
int resolveThreads(const Arguments& arguments);
Crew resolveCrew(const Arguments& arguments, Precision precision);
Job resolveJob(const Arguments& arguments, const Scene& scene);

/// -o, --depth and --dpi.
Options outputOptions();
std::vector<std::filesystem::path> resolveOutputPaths(const Arguments& arguments);
/// Those that are not given are the `original` picture's, if there is one.
OutputOptions resolveOutputOptions(const Arguments& arguments, const std::filesystem::path& original = {});

}  // namespace lyapunov
