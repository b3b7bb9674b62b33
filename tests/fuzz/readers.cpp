#include "tests/fuzz/readers.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/base/text.hpp"
#include "engine/formats/fractint/fractint_colours.hpp"
#include "engine/formats/fractint/par_import.hpp"
#include "engine/formats/gradients/gradient_formats.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/formula/printer.hpp"
#include "engine/io/presets.hpp"
#include "engine/io/scene_request.hpp"
#include "engine/numerics/job.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov::test {
namespace {

void readPattern(std::string_view bytes) {
  const ForcedPattern forced = parseForcedPattern(bytes);
  const std::string& letters = forced.letters;
  expect(!letters.empty() && letters.size() <= maxPatternLength &&
             letters.find_first_not_of("ABCDEF") == std::string::npos,
         "a pattern has 1 to 1,024 rates");
  const ForcedPattern copy = parseForcedPattern(patternText(forced));
  expect(copy.letters == letters && copy.forcing == forced.forcing, "a pattern reads back as itself");
}

Samples patternSamples() {
  Samples samples{"(AB)5B", "((AB)2C)3A4", "fibonacci", "thue-morse", "random", "random:(AB)2C"};
  for (const Preset& preset : presets()) samples.push_back(shortPattern(preset.scene.pattern));
  return samples;
}

void readFormula(std::string_view bytes) {
  Scene scene;
  setFormula(scene, bytes);
  const formula::Syntax syntax = formula::parse(bytes);
  for (const std::string& name : syntax.parameters) {
    if (name != "e" && name != (syntax.flow ? "t" : "n")) scene.parameters[name] = 1.5;
  }
  const Job job = makeJob(scene);
  const formula::Code& code = job.formula.value().code();
  expect(std::ssize(job.formula->uniforms(job.arguments)) == code.uniforms,
         "a formula has a value for each uniform");
  expect(!(job.system ? formula::printSystem(code) : formula::printMap(code)).empty(),
         "a formula has a kernel");
}

Samples formulaSamples() {
  Samples samples{"u = e^v; v = atan2(y, x); x -> r*sinh(u)/cosh(y); y -> asin(sin(x + n)) - acos(cos(y))",
                  "0 < x <= 1 && r > 2 || x == k ? atan(x)*sign(r) : step(x) - x",
                  "dq/dt = p\ndp/dt = -r*sin(q) + cos(t)",
                  "a -> b; b -> c; c -> d; d -> f; f -> g; g -> r*a*(1 - g)"};
  for (const NamedMap& map : namedMaps().subspan(1)) samples.emplace_back(map.formula);
  return samples;
}

/// Each line is a setting's key and its value, as typed. Those that may name files are left to their readers.
void readOptions(std::string_view bytes) {
  SceneRequest request;
  for (const std::string_view line : split(bytes, '\n')) {
    const std::string key(line.substr(0, line.find(' ')));
    const auto setting = std::ranges::find(sceneSettings(), key, &Setting::key);
    if (setting == sceneSettings().end() || setting->access.type == Setting::Type::Palette) continue;
    request.given.push_back({key, std::string(trimmed(line.substr(key.size())))});
  }
  expectStorable(requestedScene(request, {}, {}));
}

Samples optionSamples() {
  Samples samples{
      "a 0:2*pi\nb sqrt(2):exp(1.5)\niterations 2^10\nwarmup 1e2\nx0 1/3\nsize 64x48\nfit crop\nskew -10",
      "map henon\nparam a=1:1.4\nparam b=0.3\nstart y=-b/2\nacross a\nshow dimension\nrange 0:2",
      "pattern ABC\nc 2:4\neye 5.8,5,2*pi\ntarget 3,3,3\ncut 3.5\nlevel -1/4\nlook solid\nturn 30\nfov 45",
      "pattern ABC\nc 2:4\nsize 8x8x8\nshow period\nprecision f32",
      "morph_to A2B\nmorph 0.5\ncontrast 1:2\nrepeat 3\nmirror both\nneutral 0.01\nneutral_colour ffc300",
      "pattern A\nb 3\nunit nats\ntitle A <title>\nyrange -1:1\ndiagram false\nsamples auto\nrelief 1"};
  for (const NamedMap& map : namedMaps()) samples.push_back(fmt::format("map {}\ndt auto", map.name));
  return samples;
}

void readToml(std::string_view bytes) { expectStorable(sceneFromToml(bytes, "scene.toml")); }

Samples sceneSamples() {
  Samples samples{
      "version = 2\nformula = 'x -> r - x^2 + b*y; y -> x'\npattern = 'random:AAB'\nseed = 7\nb = 1.2\n"
      "param = { b = [0, 0.3] }\nstart = { y = 'b/2' }\nshow = 'period'\n",
      "version = 2\nformula = 'dx/dt = v; dv/dt = -r*x'\npattern = 'fibonacci'\na = 1\nb = 2\ndt = 0.125\n"
      "start = { x = [0, 1], v = [-1, 1] }\nacross = 'v0'\nup = 'x0'\nshow = 'sum'\n",
      "version = 2\npattern = 'ABC'\nc = [2, 4]\neye = [5.8, 5, 5.2]\ncut = 3.5\nlevel = 'auto'\n"
      "size = [8, 8, 8]\ntitle = 'A'\nyrange = [-1, 1]\n"};
  for (const Preset& preset : presets()) samples.push_back(sceneToToml(preset.scene));
  for (const NamedMap& map : namedMaps()) {
    Scene scene;
    setMap(scene, map.name);
    samples.push_back(sceneToToml(scene));
  }
  return samples;
}

void readPar(std::string_view bytes) {
  const std::vector<ParEntry> entries = parseParFile(bytes);
  if (entries.empty()) throw badInput("there is no entry");
  for (const ParEntry& entry : entries)
    expectStorable(importParEntry(entry, scratch() / "par" / "entries.par", parSize).scene);
}

Samples parSamples() {
  return {
      "One { ; a comment\n reset=1960 type=lyapunov corners=2/4/2/4/2.1/2 params=5/0.5/20\n"
      " maxiter=300 inside=3 logmap=yes colors=000<30>zz0\\\n  <200>00z }\n",
      "Two { reset type=lyapunov center-mag=3/3/1.5/1.2/30/10 params=0/0 map=blue.map invert=1/0/0 }\n",
      "Three { reset=1/3/2 type=lyapunov colors=#ffc301<99>00z#102030 }\n"};
}

void readMap(std::string_view bytes) { expectStorable({.palette = paletteFromMap(bytes, "colours.map")}); }

Samples mapSamples() {
  std::string text;
  for (const Rgb colour : defaultPalette().order.colours)
    text += fmt::format("{} {} {} {}\n", colour.red, colour.green, colour.blue, hexOf(colour));
  return {text};
}

void readGgr(std::string_view bytes) { expectStorable({.palette = paletteFromGgr(bytes, "a.ggr")}); }

Samples ggrSamples() {
  return {
      "GIMP Gradient\nName: A\n2\n0 0.2 0.5 0.3 0.3 0.4 1 0.4 0.3 0.3 1 1 0\n0.5 0.75 1 0.5 0.4 0.4 1 0.4 "
      "0.5 0.4 1 2 1 0 0\n"};
}

void readGpl(std::string_view bytes) { expectStorable({.palette = paletteFromGpl(bytes, "a.gpl")}); }

Samples gplSamples() {
  return {"GIMP Palette\nName: A\nColumns: 2\n#\n  0   0   0 night\n255 153   0 amber\n"};
}

void readUgr(std::string_view bytes) {
  for (const std::string& entry : ugrEntryNames(bytes, "a.ugr"))
    expectStorable({.palette = paletteFromUgr(bytes, "a.ugr", entry)});
}

Samples ugrSamples() {
  return {
      "A {\ngradient:\n title=\"A\" smooth=yes index=20 color=5263440\n index=300 color=6316112\nopacity:\n "
      "index=0 opacity=255\n}\n"};
}

void readCpt(std::string_view bytes) { expectStorable({.palette = paletteFromCpt(bytes, "a.cpt")}); }

Samples cptSamples() {
  return {"-1 90 90 90 0 120 99 90 L\n0 gray40 2.5 110/90/80 ; high\nB black\nF #ffffff\nN -\n",
          "# COLOR_MODEL = hsv\n0 10-0.2-0.8 1 90-0.3-0.7\n", "0 red\n1 0/0/50/10\n"};
}

}  // namespace

void expect(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

void expectStorable(const Scene& scene) {
  expectNoRefusal([&] {
    validate(scene);
    expect(sceneFromToml(sceneToToml(scene), "copy") == scene, "an accepted scene reads back as itself");
  });
}

void expectNoRefusal(const std::function<void()>& use) {
  try {
    use();
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

const TempFolder& scratch() {
  static const TempFolder folder;
  return folder;
}

bool Reader::accepts(std::string_view bytes) const {
  try {
    read(bytes);
    return true;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::BadInput) throw;
    return false;
  }
}

std::span<const Reader> readers() {
  static const std::vector<Reader> all = [] {
    std::vector<Reader> list{{"pattern", readPattern, patternSamples},
                             {"formula", readFormula, formulaSamples},
                             {"options", readOptions, optionSamples},
                             {"scene", readToml, sceneSamples},
                             {"par", readPar, parSamples},
                             {"map", readMap, mapSamples},
                             {"ggr", readGgr, ggrSamples},
                             {"gpl", readGpl, gplSamples},
                             {"ugr", readUgr, ugrSamples},
                             {"cpt", readCpt, cptSamples}};
    std::ranges::copy(fileReaders(), std::back_inserter(list));
    return list;
  }();
  return all;
}

}  // namespace lyapunov::test
