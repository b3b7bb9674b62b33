#include "engine/scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/base/error.hpp"

namespace lyapunov {
namespace {

/// Past this the two axes all but coincide.
constexpr double maxSkew = 89.9;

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
  const Grid grid(scene.view, scene.fieldSize());
  const Rates across = grid.perColumn();
  const Rates down = grid.perRow();
  if (!resolvesRange(scene.view.a, std::abs(across.a) + std::abs(down.a), scene.precision)) return "a";
  if (!resolvesRange(scene.view.b, std::abs(across.b) + std::abs(down.b), scene.precision)) return "b";
  return nullptr;
}

void validateSize(const Scene& scene) {
  const auto [width, height] = scene.size;
  if (width < 1 || height < 1) throw badSetting("size", "{}x{} is empty; use at least 1x1", width, height);
  if (scene.samples < 1 || scene.samples > maxSamples) {
    throw badSetting("samples", "{} is out of range; use 1 to {}", scene.samples, maxSamples);
  }
  if (std::max(width, height) > maxSide / scene.samples) {
    throw badSetting("size", "{}x{} is past the limit of {} pixels a side{}", width, height,
                     maxSide / scene.samples,
                     scene.samples > 1 ? fmt::format(" with {0} x {0} samples", scene.samples) : "");
  }
}

void validateCounts(const Scene& scene) {
  if (scene.iterations < 1 || scene.iterations > maxIterations) {
    throw badSetting("iterations", "{} is out of range; use 1 to {}", scene.iterations, maxIterations);
  }
  if (scene.warmup < 0) throw badSetting("warmup", "{} is negative; use 0 or more", scene.warmup);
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

void validateLetters(const Scene& scene) {
  if (parsePattern(scene.pattern) != scene.pattern) {
    throw badSetting("pattern", "'{}' is not one capital letter per step", scene.pattern);
  }
  for (std::size_t index = 0; index < scene.constants.size(); ++index) {
    const auto letter = static_cast<char>('C' + index);
    const std::string key{static_cast<char>('c' + index)};
    const std::optional<double>& value = scene.constants[index];
    if (!value && scene.pattern.find(letter) != std::string::npos) {
      throw badSetting("pattern", "the letter {} has no value", letter)
          .advise("give it one, as in {}", {{key, "3.2"}});
    }
    if (value && !fits(*value, scene.precision)) {
      throw badSetting(key, "{} is not a finite {} number", *value, nameOf(scene.precision));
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
  const View& view = scene.view;
  validateRange("a", view.a, scene.precision);
  validateRange("b", view.b, scene.precision);
  if (!std::isfinite(view.rotation)) throw badSetting("rotate", "{} is not a finite angle", view.rotation);
  if (!(std::abs(view.skew) <= maxSkew)) {
    throw badSetting("skew", "{} is out of range; use -{} to {} degrees", view.skew, maxSkew, maxSkew);
  }
  if (const char* key = unresolvedKey(scene)) {
    const Error fine =
        badSetting(key, "the view is finer than {} resolves at this size", nameOf(scene.precision));
    throw scene.precision == Precision::F32
        ? fine.advise("use {}, a wider range or a smaller {}", {{"precision", "f64"}, {"size"}})
        : fine.advise("use a wider range or a smaller {}", {{"size"}});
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

void validateOrbit(const Scene& scene) {
  for (const auto& [name, value] : scene.parameters) {
    if (!fits(value, scene.precision)) {
      throw badSetting("param", "{}={} is not a finite {} number", name, value, nameOf(scene.precision));
    }
  }
  if (!fits(scene.x0, scene.precision)) {
    throw badSetting("x0", "{} is not a finite {} number", scene.x0, nameOf(scene.precision));
  }
}

}  // namespace

std::string_view nameOf(Precision precision) { return precision == Precision::F64 ? "f64" : "f32"; }

Precision parsePrecision(std::string_view text) {
  if (text == "f64" || text == "F64") return Precision::F64;
  if (text == "f32" || text == "F32") return Precision::F32;
  throw badSetting("precision", "'{}' is not a precision; use f64 or f32", text);
}

std::string sizeText(Size size) { return fmt::format("{}x{}", size.width, size.height); }

std::int64_t defaultWarmup(std::int64_t iterations) { return std::max<std::int64_t>(1, iterations / 10); }

bool resolves(const Scene& scene) { return unresolvedKey(scene) == nullptr; }

void validateNumbers(const Scene& scene) {
  validateLetters(scene);
  validateSize(scene);
  validateCounts(scene);
  validateView(scene);
  validateOrbit(scene);
}

void validate(const Scene& scene) {
  validateNumbers(scene);
  validateFormula(scene);
  validate(scene.palette);
}

}  // namespace lyapunov
