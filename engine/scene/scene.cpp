#include "engine/scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov {
namespace {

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

/// The setting whose range is too fine for the precision, or null.
const char* unresolvedKey(const Scene& scene) {
  const int samples = scene.finestSamples();
  const Grid grid(scene.view, {scene.size.width * samples, scene.size.height * samples});
  const Rates across = grid.perColumn();
  const Rates down = grid.perRow();
  if (!resolvesRange(scene.view.a, std::abs(across.a) + std::abs(down.a), scene.precision)) return "a";
  if (!resolvesRange(scene.view.b, std::abs(across.b) + std::abs(down.b), scene.precision)) return "b";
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

void validateNamedNumbers(const Scene& scene) {
  for (const auto& [name, key, value, used] : namedNumbers(scene)) {
    if (used && !value) {
      throw badSetting("pattern", "the letter {} has no value", name)
          .advise("give it one, as in {}", {{key, "3.2"}});
    }
    if (value && !fits(*value, scene.precision)) {
      throw badSetting(key, "{}={} is not a finite {} number", name, *value, nameOf(scene.precision));
    }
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
  validateRange("a", scene.view.a, scene.precision);
  validateRange("b", scene.view.b, scene.precision);
  if (const char* key = unresolvedKey(scene)) {
    const Error fine =
        badSetting(key, "the view is finer than {} resolves at this size", nameOf(scene.precision));
    if (scene.precision == Precision::F64) throw fine.advise("use a wider range or a smaller {}", {{"size"}});
    throw fine.advise("use {}, a wider range or a smaller {}", {{"precision", "f64"}, {"size"}});
  }
}

void validateFormula(const Scene& scene) {
  if (!scene.formula.empty()) {
    Formula(scene.formula).arguments(scene.parameters);
  } else if (!scene.parameters.empty()) {
    throw badSetting("param", "the logistic map has no parameters")
        .advise("add a {} or a {} that has", {{"formula"}, {"map"}});
  }
}

}  // namespace

std::string_view nameOf(Precision precision) { return precision == Precision::F64 ? "f64" : "f32"; }

std::string sizeText(Size size) { return fmt::format("{}x{}", size.width, size.height); }

std::int64_t defaultWarmup(std::int64_t iterations) { return std::max<std::int64_t>(1, iterations / 10); }

bool resolves(const Scene& scene) { return unresolvedKey(scene) == nullptr; }

std::vector<NamedNumber> namedNumbers(const Scene& scene) {
  std::vector<NamedNumber> numbers;
  for (const auto& [name, value] : scene.parameters) numbers.push_back({name, "param", value});
  numbers.push_back({"x0", "x0", scene.x0});
  for (char letter = 'C'; letter < 'A' + letterCount; ++letter) {
    numbers.push_back({{letter},
                       lowerCase({&letter, 1}),
                       scene.constants[letter - 'C'],
                       (scene.pattern + scene.morphTo).find(letter) != std::string::npos});
  }
  return numbers;
}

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

Scene withNumber(const Scene& scene, const NamedNumber& number, double value) {
  return edited(scene,
                {{number.key, number.key == "param" ? Value(Parameters{{number.name, value}}) : value}});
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
}

void validate(const Scene& scene) {
  validateNumbers(scene);
  validateFormula(scene);
  validate(scene.palette);
}

}  // namespace lyapunov
