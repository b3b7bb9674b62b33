#include <algorithm>

#include "app/explorer/model/locks.hpp"
#include "app/explorer/panels/interface.hpp"
#include "app/program/command_line.hpp"
#include "app/program/program.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/open.hpp"
#include "engine/numerics/flat_start.hpp"

namespace lyapunov::explorer {
namespace {

std::optional<float> resolveScale(const Arguments& arguments) {
  const std::optional<std::string> typed = arguments.text("--scale");
  if (!typed) return std::nullopt;
  const double scale = parseNumber("--scale", *typed);
  requireWithin("scale", scale, 0.5, 4);
  return static_cast<float>(scale);
}

/// A device that is missing is the window's business, but a misspelt backend is bad input.
std::string resolveBackend(const Arguments& arguments) {
  std::string backend = lowerCase(trimmed(arguments.text("--backend").value_or("auto")));
  const std::vector<std::string> built = builtBackends();
  if (std::find(built.begin(), built.end(), split(backend, ':').front()) == built.end()) {
    chooseCrew(backend, Precision::F32);
  }
  return backend;
}

/// These say which picture it is, and so start where `render` does. All other options adjust the last view.
bool namesScene(const Arguments& arguments) {
  return arguments.has("SCENE") || arguments.has("--preset") ||
         std::ranges::any_of(sceneSettings(), [&](const Setting& setting) {
           return setting.details.identifies && arguments.has(optionWords({setting.key}));
         });
}

/// A file that holds only colours recolours the last view.
void takeLonePalette(Arguments& arguments) {
  const std::optional<std::string> file = arguments.text("SCENE");
  if (!file || arguments.has("--palette") || !holdsOnlyPalette(*file)) return;
  arguments.given["--palette"] = {*file};
  arguments.given.erase("SCENE");
}

Setup resolveSetup(const Arguments& arguments) {
  Setup setup{.backend = resolveBackend(arguments),
              .threads = resolveThreads(arguments),
              .cycleExit = !arguments.has("--no-cycle-exit"),
              .settingsFolder = defaultSettingsFolder(),
              .wake = Window::wake};
  setup.adjust = [&arguments](const Scene& start) {
    const auto edit = [&](const Scene& from) {
      return resolveScene(arguments, arguments.text("SCENE"), from);
    };
    const bool recolours =
        arguments.has("--palette") && !arguments.has("--range") && !arguments.has("--show");
    Scene scene = recolours && !namesScene(arguments) ? keepingExposure(start, edit) : edit(start);
    if (arguments.has("--warmup") || arguments.has("--x0")) refuseFlatStart(scene);
    return scene;
  };
  if (namesScene(arguments)) setup.scene = setup.adjust(following({}));
  return setup;
}

int explore(Invocation& invocation) {
  Arguments arguments = invocation.arguments;
  takeLonePalette(arguments);
  const Setup setup = resolveSetup(arguments);
  ExportDefaults exports{arguments.text("--output"),
                         resolveOutputOptions(arguments, arguments.text("SCENE").value_or(""))};

  Window window(resolveScale(arguments));
  Explorer explorer(setup);
  if (arguments.has("--samples") && !explorer.scene().autoSamples) {
    explorer.settings.preferences.samples = std::min(explorer.scene().samples, mostRestingSamples);
  }
  const std::optional<std::string> size = arguments.text("--size");
  const bool panel = explorer.settings.preferences.panel;
  size ? window.show(parseSize("--size", *size), panel) : window.showShaped(explorer.scene().size, panel);
  Interface(explorer, window, std::move(exports)).run(invocation.stop);
  if (invocation.stop.stop_requested()) throw interruption();
  return 0;
}

}  // namespace
}  // namespace lyapunov::explorer

int main(int argc, char** argv) {
  using namespace lyapunov;
  const Option scale{"--scale", "N",
                     "The size of text and controls, from 0.5 to 4; the display's if not given"};
  const std::string summary = "Explore Lyapunov fractals in a window. With no scene, return to the last view";
  return runProgram({"lyapunov-explorer",
                     summary,
                     {{"",
                       summary,
                       Options{scale} + sceneOptions() + deviceOptions() + outputOptions(),
                       explorer::explore,
                       {"SCENE", "--preset", "--pattern", "--map", "--formula", "--param", "--palette",
                        "--size", "--scale", "--backend"},
                       {"--preset swallow", "picture.png --palette ember"}}}},
                    argc, argv);
}
