#include "engine/measure/textbook_loop.hpp"

#include <cctype>
#include <cmath>
#include <map>
#include <numbers>

#include "engine/scene/maps.hpp"

namespace lyapunov {
namespace {

template <class Number, class Step>
double plainOrbit(const Job& job, Rates point) {
  const std::vector<double> rates = job.ratesAt(point);
  const auto k = static_cast<Number>(job.arguments.empty() ? 0 : job.arguments.front());
  auto x = static_cast<Number>(job.x0);
  Number sum = 0;
  std::size_t letter = 0;
  const auto step = [&] {
    const Number slope = Step()(x, static_cast<Number>(rates[letter]), k, std::numbers::pi_v<Number>);
    if (++letter == rates.size()) letter = 0;
    return slope;
  };
  for (int at = 0; at < job.warmup; ++at) step();
  for (int at = job.warmup; at < job.iterations; ++at) sum += std::log(std::abs(step()));
  return sum * std::numbers::log2e / (job.iterations - job.warmup);
}

template <class Step>
double plainExponent(const Job& job, Rates point) {
  return job.precision == Precision::F64 ? plainOrbit<double, Step>(job, point)
                                         : plainOrbit<float, Step>(job, point);
}

using std::cos, std::exp, std::floor, std::sin;

// A step computes t, which the other two share, then the slope and the next x.
#define PLAIN_LOOP(shared, slope, next)                                                                 \
  TextbookLoop {                                                                                        \
    "#define SHARED " #shared "\n#define SLOPE " #slope "\n#define NEXT " #next "\n",                   \
        plainExponent<decltype([](auto& x, auto r, [[maybe_unused]] auto k, [[maybe_unused]] auto pi) { \
          const auto t = (shared);                                                                      \
          const auto result = (slope);                                                                  \
          x = (next);                                                                                   \
          return result;                                                                                \
        })>                                                                                             \
  }

std::string withoutSpaces(std::string_view formula) {
  std::string text(formulaShown(formula));
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return text;
}

}  // namespace

std::optional<TextbookLoop> textbookLoopFor(const Scene& scene) {
  // clang-format off
  static const std::map<std::string_view, TextbookLoop> loops{
      {"logistic",     PLAIN_LOOP(1 - x, r * (1 - 2 * x), r * x * t)},
      {"sine",         PLAIN_LOOP(pi * x, r * pi * cos(t), r * sin(t))},
      {"cubic-left",   PLAIN_LOOP(1 - x, r * t * (1 - 3 * x), r * x * t * t)},
      {"cubic-right",  PLAIN_LOOP(r * x, t * (2 - 3 * x), t * x * (1 - x))},
      {"quartic",      PLAIN_LOOP(x * (1 - x), 2 * r * t * (1 - 2 * x), r * t * t)},
      {"sine-squared", PLAIN_LOOP(sin(x + r), 2 * k * t * cos(x + r), k * t * t)},
      {"tent",         PLAIN_LOOP(1 - x, r, r * (x < t ? x : t))},
      {"ricker",       PLAIN_LOOP(exp(r * (1 - x)), t * (1 - r * x), x * t)},
      {"gauss",        PLAIN_LOOP(exp(-k * x * x), -2 * k * x * t, t + r)},
      {"circle",       PLAIN_LOOP(x + r - k / (2 * pi) * sin(2 * pi * x), 1 - k * cos(2 * pi * x), t - floor(t))}};
  // clang-format on
  if (scene.morph != 0 || scene.axes != Axes() || makeJob(scene).system) return std::nullopt;
  for (const NamedMap& map : namedMaps()) {
    if (withoutSpaces(map.formula) == withoutSpaces(scene.formula) && loops.contains(map.name))
      return loops.at(map.name);
  }
  return std::nullopt;
}

#undef PLAIN_LOOP

}  // namespace lyapunov
