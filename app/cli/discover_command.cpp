#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/cli/commands.hpp"
#include "app/program/command_line.hpp"
#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "app/program/unnamed_output.hpp"
#include "backends/backends.hpp"
#include "engine/animation/frame_names.hpp"
#include "engine/base/text.hpp"
#include "engine/discovery/contact_sheet.hpp"
#include "engine/discovery/discovery.hpp"
#include "engine/files/folders.hpp"
#include "engine/formats/png.hpp"
#include "engine/render/picture.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

/// A survey chooses the first three for each offer, and the last is the search's own.
constexpr std::array<std::string_view, 4> notForDiscovery{"--iterations", "--warmup", "--range", "--seed"};

DiscoveryOptions discoveryOptionsOf(const Arguments& arguments) {
  const bool hasScene = arguments.has("SCENE") || arguments.has("--preset");
  DiscoveryOptions options{.anyPattern = !hasScene && !arguments.has("--pattern")};
  options.anyPalette =
      !hasScene && resolveScene(arguments).palette == defaultPalette() && !arguments.has("--palette");
  if (const auto count = arguments.text("--count")) options.count = parseInt("--count", *count);
  requireWithin("count", options.count, 1, mostOffers);
  return options;
}

/// The files that each offer is written to.
class OfferFiles {
 public:
  /// Throws bad input if the first offer's could not be written.
  OfferFiles(const Arguments& arguments, const Scene& scene) : options_(resolveOutputOptions(arguments)) {
    for (const std::filesystem::path& path : resolveOutputPaths(arguments)) {
      if (path.filename().string().find('%') == std::string::npos) {
        throw badSetting("output", "'{}' has no place for an offer's number, as in found/%02d.png",
                         path.string())
            .advise("for one picture of them all, use {}", {{"sheet"}});
      }
      names_.emplace_back(path);
    }
    for (const FrameNames& names : names_) {
      if (const std::error_code problem = makeFolders(names.folder()))
        throw badSetting("output", "{}: {}", names.folder().string(), problem.message());
    }
    const Outputs trial(pathsOf(1), scene, options_);
  }

  bool any() const { return !names_.empty(); }

  void write(int number, const Scene& scene, const Crew& crew, const Invocation& invocation) const {
    Outputs outputs(pathsOf(number), scene, options_);
    if (outputs.needRender()) {
      ProgressBar bar;
      renderPicture(scene, resolveJob(invocation.arguments, scene), crew, std::array<Sink*, 1>{&outputs},
                    bar.renderOptions(invocation.stop));
    }
    outputs.finish(invocation.stop);
  }

 private:
  std::vector<std::filesystem::path> pathsOf(int number) const {
    std::vector<std::filesystem::path> paths;
    paths.reserve(names_.size());
    for (const FrameNames& names : names_) paths.push_back(names.at(number));
    return paths;
  }

  OutputOptions options_;
  std::vector<FrameNames> names_;
};

int runDiscover(const Invocation& invocation) {
  Arguments arguments = invocation.arguments;
  const int seed = parseInt("--seed", arguments.text("--seed").value_or("1"));
  arguments.given.erase("--seed");
  DiscoveryOptions options = discoveryOptionsOf(arguments);
  options.seed = seed;
  const Scene whole = surveyed(invocation, resolveScene(arguments));
  if (const std::optional<NumberName> depth = depthOf(whole)) {
    throw badSetting(depth->key(), "its range makes a volume, and only flat views are searched")
        .advise("fix it, as in {}", {fixedAtCentre(whole, *depth)});
  }
  resolveJob(arguments, whole);
  const Crew crew = resolveCrew(arguments, whole.precision);

  const std::optional<std::filesystem::path> sheetName = arguments.text("--sheet");
  if (sheetName && extensionOf(*sheetName) != ".png")
    throw badSetting("sheet", "'{}' is not a PNG; name a file that ends in .png", sheetName->string());
  const OfferFiles files(arguments, whole);
  std::optional<PendingFile> sheet;
  if (sheetName || !files.any()) sheet.emplace(sheetName ? *sheetName : freePictureName());

  std::vector<Scene> offers;
  const auto take = [&](const Scene& scene) {
    offers.push_back(scene);
    files.write(static_cast<int>(offers.size()), scene, crew, invocation);
    fmt::print("{}  # {}\n", commandLine(scene, usualShell), offers.size());
    std::fflush(stdout);
  };
  discover(whole, options, chooseCrew("cpu", Precision::F64, resolveThreads(arguments)), take,
           invocation.stop);
  if (offers.empty()) throw failure("found nothing striking; search a wider view, with both order and chaos");
  if (std::ssize(offers) < options.count)
    tell(fmt::format("found only {} of {}; a wider view may have more", offers.size(), options.count));

  if (sheet) {
    sheet->write(encodePng(contactSheet(offers, crew, invocation.stop)));
    sheet->close();
    const std::filesystem::path name = sheetName ? *sheetName : claimPictureName();
    sheetName ? sheet->publish() : sheet->publishAs(name);
    tell(fmt::format("the contact sheet is {}", name.string()));
  }
  return 0;
}

}  // namespace

Command discoverCommand() {
  Options scene = sceneOptions();
  std::erase_if(scene,
                [](const Option& option) { return std::ranges::count(notForDiscovery, option.name) > 0; });
  Options output = outputOptions();
  output.front().help = "A picture or scene of each offer, as in found/%02d.png; it may repeat";
  output.push_back({.name = "--sheet",
                    .value = "FILE",
                    .help = "A PNG of all the offers. With no -o it is lyapunov.png, or the next free name",
                    .group = "Output"});
  return {"discover",
          "Find striking views of a pattern, or of random ones, and print their commands",
          Options{{"--count", "20", "How many views to offer"},
                  {"--seed", "1", "Another number finds other views"}} +
              scene + deviceOptions() + output,
          runDiscover,
          {"SCENE", "--count", "--seed", "--pattern", "--map", "--palette", "--sheet", "--output", "--size"},
          {"--pattern AABAB --sheet found.png -o found/%02d.toml"}};
}

}  // namespace lyapunov
