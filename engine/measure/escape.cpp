#include "engine/measure/escape.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "engine/numerics/system_orbit.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/survey/false_escapes.hpp"

namespace lyapunov {
namespace {

std::string escapeCause(const Job& job, const std::vector<double>& state) {
  if (std::ranges::any_of(state, [](double value) { return std::isnan(value); }))
    return "the formula is undefined there, as for a root of a negative number or a division by zero";
  for (std::size_t index = 0; index < state.size(); ++index) {
    if (!std::isfinite(state[index]) || !fitsPrecision<double>(state[index], job.precision))
      return fmt::format("{} overflows {}", job.definition->syntax.variables[index], nameOf(job.precision));
  }
  return "a slope is infinite there";
}

}  // namespace

std::string escapeText(Scene scene, const Crew& processor, const std::function<Wording>& wording,
                       const std::stop_token& stop) {
  scene.show = Show::Sum;  // Which makes a system of any map.
  const Job job = makeJob(scene);
  SystemOrbit<double> orbit(job, {}, 1);
  std::vector<double> last = orbit.state();
  while (!orbit.escaped() && orbit.steps() < job.iterations) {
    if (orbit.steps() % 1024 == 0 && stop.stop_requested()) throw interruption();
    last = orbit.state();
    orbit.advance();
  }
  if (!orbit.escaped())
    return "the orbit escapes: a part of the formula overflows, or rounding decides whether it stays";

  std::vector<std::string> values;
  for (const std::string& variable : job.definition->syntax.variables)
    values.push_back(fmt::format("{} = {:.6g}", variable, last[values.size()]));
  const std::string cause =
      isFlow(scene) && stepAgainstFalseEscapes(scene, processor, stop) < scene.timeStep
          ? "the time step is too long; give a shorter one, " +
                (isSwitched(scene) ? "and repeat the pattern's letters to keep their times"
                                   : "or " + wording({"dt", "auto"}))
          : escapeCause(job, orbit.state());
  return fmt::format("the orbit escapes at step {}, from {}: {}", orbit.steps(), fmt::join(values, ", "),
                     cause);
}

}  // namespace lyapunov
