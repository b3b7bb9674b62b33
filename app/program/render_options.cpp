#include "app/program/render_options.hpp"

#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/open.hpp"
#include "engine/io/presets.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/scene/framing.hpp"
#include "engine/scene/maps.hpp"

namespace lyapunov {
namespace {

constexpr int maxThreads = 4096;

Options grouped(const std::string& group, Options options) {
  for (Option& option : options) option.group = group;
  return options;
}

/// If the option was given, sets `target` to `parse(option, value)`.
template <class Target, class Parse>
void takeOption(const Arguments& arguments, std::string_view option, Target& target, Parse parse) {
  if (const auto text = arguments.text(option)) target = parse(option, *text);
}

Scene startingScene(const Arguments& arguments, const std::optional<std::filesystem::path>& file,
                    std::optional<Size> parScreen, const Scene& fallback) {
  const std::optional<std::string> preset = arguments.text("--preset");
  if (!file) {
    if (arguments.has("--entry")) throw badInput("--entry: it needs a Fractint .par file to choose from");
    return preset ? presetScene(*preset) : fallback;
  }
  if (preset) throw badInput("--preset: {} is a scene too; give one or the other", file->string());
  if (std::error_code unknown;
      !file->has_extension() && !file->has_parent_path() && !std::filesystem::exists(*file, unknown)) {
    std::vector<std::string_view> names;
    const std::vector<Preset> builtIn = presets();
    names.reserve(builtIn.size());
    for (const Preset& known : builtIn) names.push_back(known.name);
    throw badInput("{}: there is no such file; the nearest built-in scene is --preset {}", file->string(),
                   nearestName(file->string(), names));
  }
  const OpenedScene opened = openScene(*file, {arguments.text("--entry"), parScreen});
  for (const std::string& note : opened.notes) tell("warning: " + note);
  return opened.scene;
}

void editMap(const Arguments& arguments, Scene& scene) {
  if (arguments.has("--map") && arguments.has("--formula")) {
    throw badInput("--formula: --map names a formula too; give one or the other");
  }
  if (const auto name = arguments.text("--map")) setMap(scene, *name);
  if (const auto text = arguments.text("--formula")) setFormula(scene, *text);
  for (const std::string& text : arguments.all("--param")) {
    const std::vector<std::string_view> sides = split(text, '=');
    if (sides.size() != 2) {
      throw badInput("--param: '{}' is not one name and its value; write --param k=2.5 for each", text);
    }
    scene.parameters[std::string(trimmed(sides[0]))] = parseNumber("--param", sides[1]);
  }
}

void editView(const Arguments& arguments, View& view) {
  takeOption(arguments, "--a", view.a, parseRange);
  takeOption(arguments, "--b", view.b, parseRange);
  takeOption(arguments, "--rotate", view.rotation, parseNumber);
  takeOption(arguments, "--skew", view.skew, parseNumber);
  if (arguments.has("--swap-axes") && arguments.has("--no-swap-axes")) {
    throw badInput("--swap-axes: --no-swap-axes says the opposite; give one or the other");
  }
  view.swapAxes = arguments.has("--swap-axes") || (view.swapAxes && !arguments.has("--no-swap-axes"));
}

void editOrbit(const Arguments& arguments, Scene& scene) {
  if (const auto pattern = arguments.text("--pattern")) scene.pattern = parsePattern(*pattern);
  for (std::size_t index = 0; index < scene.constants.size(); ++index) {
    takeOption(arguments, fmt::format("--{}", static_cast<char>('c' + index)), scene.constants[index],
               parseNumber);
  }
  takeOption(arguments, "--x0", scene.x0, parseNumber);
  takeOption(arguments, "--iterations", scene.iterations, parseCount);
  if (arguments.has("--iterations")) scene.warmup = defaultWarmup(scene.iterations);
  takeOption(arguments, "--warmup", scene.warmup, parseCount);
  if (const auto precision = arguments.text("--precision")) scene.precision = parsePrecision(*precision);
}

void editPalette(const Arguments& arguments, Palette& palette) {
  if (const auto source = arguments.text("--palette")) palette = openPalette(*source);
  if (const auto text = arguments.text("--range")) {
    const Range range = parseRange("--range", *text);
    if (range.from >= 0 || range.to <= 0) {
      throw badInput("--range: {} does not run from below zero to above it; use bits, as in -2:1", *text);
    }
    palette.order.range = -range.from;
    palette.chaos.range = range.to;
  }
  if (const auto text = arguments.text("--contrast")) {
    const std::size_t colon = text->find(':');
    palette.order.contrast = parseNumber("--contrast", text->substr(0, colon));
    palette.chaos.contrast = parseNumber("--contrast", text->substr(colon + 1));
  }
}

}  // namespace

Options sceneOptions() {
  return grouped("Scene",
                 {{"SCENE", "", "A .toml scene, a picture made by this program, or a Fractint .par file"},
                  {"--preset", "NAME", "Start from a built-in scene; `lyapunov presets` lists them"},
                  {"--entry", "NAME", "The entry of a .par file"},
                  {"--pattern", "AB", "The rates in turn: letters A to F with optional counts, as in B6A6"},
                  {"--map", "logistic",
                   "A built-in map, with its own view and x0; `lyapunov presets` lists them"},
                  {"--formula", "TEXT", "Your own map of x and r, as in 'k*sin(x+r)^2'"},
                  {"--param", "NAME=VALUE", "A parameter of the map; it may repeat", true},
                  {"--a", "2:4", "The range of A, from the bottom to the top"},
                  {"--b", "2:4", "The range of B, from left to right"},
                  {"--c", "VALUE", "The constant rate C"},
                  {"--d", "VALUE", "The constant rate D"},
                  {"--e", "VALUE", "The constant rate E"},
                  {"--f", "VALUE", "The constant rate F"},
                  {"--rotate", "0", "Turn the picture anticlockwise, in degrees"},
                  {"--skew", "0", "Lean the picture to the left, in degrees"},
                  {"--swap-axes", "", "Run A from left to right and B from the bottom to the top"},
                  {"--no-swap-axes", "", "Undo a scene's swapped axes"},
                  {"--x0", "0.5", "Where each orbit starts"},
                  {"--iterations", "2000", "Steps per orbit, the warmup included"},
                  {"--warmup", "200", "Steps left out of the sum; a tenth of --iterations if not given"},
                  {"--precision", "f64", "f64 or f32"}}) +
         grouped("Picture",
                 {{"--size", "1920x1080", "In pixels"},
                  {"--fit", "stretch", "At a new aspect ratio, crop or extend keeps the proportions"},
                  {"--samples", "1", "Take N x N samples per pixel"},
                  {"--palette", "NAME|FILE", "A built-in palette, a Fractint .map, or any file with a scene"},
                  {"--range", "LOW:HIGH", "The exponents, in bits, at the palette's two ends, as in -2:1"},
                  {"--contrast", "C[:C]",
                   "Above 1, more colours near zero; one number, or order's and chaos's"}});
}

Scene resolveScene(const Arguments& arguments, const std::optional<std::filesystem::path>& file,
                   const Scene& fallback) {
  std::optional<Size> size;
  takeOption(arguments, "--size", size, parseSize);
  const Fit fit = parseFit(arguments.text("--fit").value_or("stretch"));
  if (arguments.has("--fit") && !size) throw badInput("--fit: it needs a new --size to fit the picture to");

  Scene scene = startingScene(arguments, file, fit == Fit::Stretch ? size : std::nullopt, fallback);
  editMap(arguments, scene);
  editView(arguments, scene.view);
  editOrbit(arguments, scene);
  editPalette(arguments, scene.palette);
  takeOption(arguments, "--samples", scene.samples, parseInt);
  if (size) scene = resized(scene, *size, fit);
  validate(scene);
  return scene;
}

Scene resolveScene(const Arguments& arguments) { return resolveScene(arguments, arguments.text("SCENE")); }

Options deviceOptions() {
  return grouped(
      "Devices",
      {{"--backend", "auto", "auto, cpu, opencl, vulkan, or a device, as in vulkan:1 or opencl:nvidia"},
       {"--threads", "N", "Processor threads; one per core if not given"},
       {"--no-cycle-exit", "", "Compute every step, even of an orbit that repeats exactly"}});
}

int resolveThreads(const Arguments& arguments) {
  int threads = 0;
  takeOption(arguments, "--threads", threads, parseInt);
  if (arguments.has("--threads") && (threads < 1 || threads > maxThreads)) {
    throw badInput("--threads: {} is out of range; use 1 to {}", threads, maxThreads);
  }
  return threads;
}

Crew resolveCrew(const Arguments& arguments, Precision precision) {
  return chooseCrew(arguments.text("--backend").value_or("auto"), precision, resolveThreads(arguments));
}

Job resolveJob(const Arguments& arguments, const Scene& scene) {
  refuseFlatStart(scene);
  return makeJob(scene, !arguments.has("--no-cycle-exit"));
}

Options outputOptions() {
  return grouped("Output",
                 {{"--output", "FILE", ".png, .tif, .svg, .npy or .toml; it may repeat", true, "-o"},
                  {"--depth", "8", "Bits per channel of a TIFF: 8 or 16"},
                  {"--dpi", "N", "The print resolution to record in a PNG or TIFF"}});
}

std::vector<std::filesystem::path> resolveOutputPaths(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.all("--output");
  return {names.begin(), names.end()};
}

OutputOptions resolveOutputOptions(const Arguments& arguments) {
  OutputOptions options;
  takeOption(arguments, "--depth", options.depth, parseInt);
  takeOption(arguments, "--dpi", options.dpi, parseNumber);
  validate(options);
  return options;
}

Range parseRange(std::string_view option, std::string_view text) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() != 2)
    throw badInput("{}: '{}' is not a range; use two numbers and a colon, as in 2:4", option, text);
  return {parseNumber(option, ends[0]), parseNumber(option, ends[1])};
}

Size parseSize(std::string_view option, std::string_view text) {
  const std::string lower = lowerCase(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() != 2) throw badInput("{}: '{}' is not a size; use pixels, as in 1920x1080", option, text);
  const Size size{parseInt(option, sides[0]), parseInt(option, sides[1])};
  if (size.width < 1 || size.height < 1) throw badInput("{}: {} is empty; use at least 1x1", option, text);
  return size;
}

}  // namespace lyapunov
