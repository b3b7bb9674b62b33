#include "engine/scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/jumps.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

constexpr std::int64_t mostNarrowSteps = 1 << 23;

bool fits(double value, Precision precision) {
  return std::abs(value) <= (precision == Precision::F64 ? std::numeric_limits<double>::max()
                                                         : std::numeric_limits<float>::max());
}

bool resolvesRange(const Range& range, double step, Precision precision) {
  const bool wide = precision == Precision::F64;
  const double epsilon =
      wide ? std::numeric_limits<double>::epsilon() : std::numeric_limits<float>::epsilon();
  const double least = wide ? std::numeric_limits<double>::min() : std::numeric_limits<float>::min();
  return step >= std::max(least, epsilon * std::max(std::abs(range.from), std::abs(range.to)));
}

/// The axis whose range is too fine for the precision, or null.
const NumberName* unresolvedAxis(const Scene& scene) {
  const int samples = scene.finestSamples();
  const Grid grid(scene.view, {scene.size.width * samples, scene.size.height * samples});
  const Rates across = grid.perColumn();
  const Rates down = grid.perRow();
  if (!resolvesRange(scene.view.a, std::abs(across.a) + std::abs(down.a), scene.precision))
    return &scene.axes.a;
  if (!resolvesRange(scene.view.b, std::abs(across.b) + std::abs(down.b), scene.precision))
    return &scene.axes.b;
  return nullptr;
}

void validateSize(const Scene& scene) {
  const auto [width, height] = scene.size;
  const int samples = scene.finestSamples();
  if (scene.autoSamples && scene.samples != 1)
    throw badSetting("samples", "it is both auto and {}", scene.samples);
  if (width < 1 || height < 1) throw badSetting("size", "{}x{} is empty; use at least 1x1", width, height);
  if (std::max(width, height) > maxSide / samples) {
    throw badSetting("size", "{}x{} is past the limit of {} pixels a side{}", width, height,
                     maxSide / samples, samples > 1 ? fmt::format(" with {0} x {0} samples", samples) : "");
  }
}

void validateCounts(const Scene& scene) {
  if (scene.iterations == 1 && scene.warmup == 1) {
    throw badSetting("iterations", "1 is all taken by the warmup")
        .advise("use 2 or more, or add {}", {{"warmup", "0"}});
  }
  if (scene.warmup >= scene.iterations) {
    throw badSetting("warmup",
                     "{} leaves none of the {} iterations to sum; the iterations include the warmup",
                     scene.warmup, scene.iterations);
  }
}

void validateBounds(const Scene& scene) {
  for (const Setting& setting : sceneSettings()) {
    if (setting.access.type != Setting::Type::Number && setting.access.type != Setting::Type::Count) continue;
    const std::optional<double> value = numberOf(setting.in(scene));
    if (!value) continue;
    if (!std::isfinite(*value)) throw badSetting(setting.key, "{} is not a finite number", *value);
    requireWithin(setting.key, *value, setting.details.bounds.from, setting.details.bounds.to);
  }
}

void validateValue(const NumberName& number, double value, Precision precision) {
  if (fits(value, precision)) return;
  throw badSetting(number.text() == "x0" ? "x0" : number.key(), "{}={} is not a finite {} number",
                   number.text(), value, nameOf(precision));
}

void validateNamedNumbers(const Scene& scene) {
  for (const auto& [name, value] : scene.parameters)
    validateValue({NumberName::Kind::Parameter, name}, value, scene.precision);
  validateValue({NumberName::Kind::Start, "x"}, scene.x0, scene.precision);
  for (const auto& [name, start] : scene.starts) {
    if (const auto* value = std::get_if<double>(&start))
      validateValue({NumberName::Kind::Start, name}, *value, scene.precision);
  }
  for (char letter = 'A'; letter < 'A' + letterCount; ++letter) {
    const NumberName rate = NumberName::rate(letter);
    if (const auto& value = scene.rates[letter - 'A']) validateValue(rate, *value, scene.precision);
    if (amountOf(scene, rate) != Amount() || !uses(scene, rate)) continue;
    throw badSetting("pattern", "the letter {} has no value", letter)
        .advise("give it one, as in {}", {{rate.key(), "3.2"}});
  }
  for (const auto& [number, range] : scene.axes.spare) {
    if (!uses(scene, number) || number == depthOf(scene)) continue;
    const NumberName& fixable = scene.axes.a.kind == NumberName::Kind::Rate ? scene.axes.a : number;
    throw badSetting(number.key(), "{}, {}, {} and {} all have ranges, and a volume has three directions",
                     scene.axes.a.text(), scene.axes.b.text(), depthOf(scene)->text(), number.text())
        .advise("fix one, as in {}", {fixedAtCentre(scene, fixable)});
  }
}

void validateRange(std::string_view key, const Range& range, Precision precision) {
  if (!fits(range.from, precision) || !fits(range.to, precision)) {
    throw badSetting(key, "{}:{} is not a finite {} range; use two numbers, as in 2:4", range.from, range.to,
                     nameOf(precision));
  }
  // Placing a sample multiplies the span by up to maxSide.
  if (!std::isfinite(range.span() * maxSide)) {
    throw badSetting(key, "{}:{} is wider than the limit of 1e302", range.from, range.to);
  }
  if (range.from == range.to) {
    throw badSetting(key, "the range {}:{} is empty; use two different numbers, as in 2:4", range.from,
                     range.to);
  }
}

void validateView(const Scene& scene) {
  validateRange(scene.axes.a.key(), scene.view.a, scene.precision);
  validateRange(scene.axes.b.key(), scene.view.b, scene.precision);
  const std::optional<NumberName> depth = depthOf(scene);
  if (depth) validateRange(depth->key(), depthRange(scene), scene.precision);
  const int depthSteps = scene.volume.layers != 0 ? scene.volume.layers : scene.volume.steps;
  const bool shallow =
      depth &&
      !resolvesRange(depthRange(scene), std::abs(depthRange(scene).span()) / depthSteps, scene.precision);
  if (const NumberName* axis = shallow ? &*depth : unresolvedAxis(scene)) {
    const Error fine =
        badSetting(axis->key(), "the view is finer than {} resolves at this size", nameOf(scene.precision));
    if (scene.precision == Precision::F64) throw fine.advise("use a wider range or a smaller {}", {{"size"}});
    throw fine.advise("use {}, a wider range or a smaller {}", {{"precision", "f64"}, {"size"}});
  }
}

void validateFormula(const Scene& scene) {
  if (isPlainLogistic(scene) && scene.parameters.empty()) return;
  const formula::System system = systemOf(scene);
  if (scene.show < Show::Sum && static_cast<int>(scene.show) >= system.variables()) {
    throw badSetting("show", "there is no {}; this system has {}, one for each variable",
                     showNames[static_cast<int>(scene.show)], system.variables());
  }
  if (system.countsSteps() && scene.precision == Precision::F32 && scene.iterations > mostNarrowSteps) {
    throw badSetting("iterations", "f32 counts only {} steps, and this system uses their number",
                     mostNarrowSteps)
        .advise("use {}", {{"precision", "f64"}});
  }
  if (scene.forcing != Forcing::Cyclic && scene.morph != 0)
    throw badSetting("morph", "only patterns that repeat can morph");
}

}  // namespace

std::string_view nameOf(Precision precision) { return precision == Precision::F64 ? "f64" : "f32"; }

std::string sizeText(Size size) { return fmt::format("{}x{}", size.width, size.height); }

std::int64_t defaultWarmup(std::int64_t iterations) { return std::max<std::int64_t>(1, iterations / 10); }

bool resolves(const Scene& scene) { return unresolvedAxis(scene) == nullptr; }

std::vector<std::pair<char, char>> morphSteps(const Scene& scene) {
  if (scene.morph != 0 && scene.morphTo.empty()) {
    throw badSetting("morph", "there is no pattern to morph to").advise("add {}", {{"morph_to", "AAB"}});
  }
  const std::string& from = scene.morph == 1 ? scene.morphTo : scene.pattern;
  const std::string& to = scene.morph == 0 ? scene.pattern : scene.morphTo;
  const std::size_t period = std::lcm(from.size(), to.size());
  if (period > maxPatternLength) {
    throw badSetting("morph_to",
                     "patterns of {} and {} letters repeat together after {} steps, past the limit of {}",
                     from.size(), to.size(), period, maxPatternLength);
  }
  std::vector<std::pair<char, char>> steps(period);
  for (std::size_t step = 0; step < period; ++step)
    steps[step] = {from[step % from.size()], to[step % to.size()]};
  if (const std::size_t pairs = std::set(steps.begin(), steps.end()).size(); pairs > maxMorphPairs) {
    throw badSetting("morph_to", "{} different pairs of letters meet, past the limit of {}", pairs,
                     maxMorphPairs);
  }
  return steps;
}

void validateNumbers(const Scene& scene) {
  if (parsePattern(scene.pattern) != scene.pattern) {
    throw badSetting("pattern", "'{}' is not one capital letter per step", scene.pattern);
  }
  validateBounds(scene);
  if (scene.morph != 0) morphSteps(scene);
  validateNamedNumbers(scene);
  validateSize(scene);
  validateCounts(scene);
  validateView(scene);
  validateVolume(scene);
}

void validateUncompiled(const Scene& scene) {
  validateNumbers(scene);
  validateFormula(scene);
  validate(scene.palette);
}

void validate(const Scene& scene) {
  validateUncompiled(scene);
  if (isPlainLogistic(scene)) return;
  refuseJumps(scene);
  const formula::System system = systemOf(scene);
  isPlainMap(scene, system) ? Formula(system.syntax) : formula::compileSystem(system, {scene.show});
}

}  // namespace lyapunov
