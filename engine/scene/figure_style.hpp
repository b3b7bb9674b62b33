#pragma once

#include <numbers>
#include <optional>
#include <string>
#include <string_view>

#include "engine/formula/system.hpp"
#include "engine/scene/view.hpp"

namespace lyapunov {

/// Of exponents as people read them. The engine and its arrays are always in bits.
enum class Unit { Bits, Nats };

inline std::string_view nameOf(Unit unit) { return unit == Unit::Bits ? "bits" : "nats"; }
/// Whether it is an exponent or goes with them, and is not a pure number.
inline bool hasUnit(Show show) { return show != Show::Dimension && show != Show::Period; }
/// What turns such a value from the engine into one in the unit.
inline double unitFactor(Unit unit, Show show = Show::Exponent) {
  return unit == Unit::Nats && hasUnit(show) ? std::numbers::ln2 : 1;
}

/// What the user has chosen for figures and printed numbers. It changes no exponent and no pixel.
struct FigureStyle {
  /// An empty text is none at all. With no value, the figure chooses.
  using Label = std::optional<std::string>;

  Unit unit = Unit::Bits;
  Label title;
  Label xLabel;
  Label yLabel;
  Label barLabel;
  // These are a curve's.
  std::optional<Range> yRange;
  bool diagram = true;
  Label diagramLabel;
  std::optional<Range> diagramRange;

  bool operator==(const FigureStyle&) const = default;
};

}  // namespace lyapunov
