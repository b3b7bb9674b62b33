#include "engine/scene/jumps.hpp"

#include <algorithm>
#include <cmath>

#include "engine/scene/right_side.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

/// Looks for a jump at one term, along lines on which one variable moves. Bisection finds where the term
/// changes from piece to piece, and there the right side is compared across.
class JumpSearch {
 public:
  JumpSearch(RightSide& side, int term) : side_(side), term_(side.syntax().terms[term]) {}

  bool succeeds() {
    int crossings = 0;
    for (int line = 0; line < mostLines && crossings < mostCrossings; ++line) {
      const double size = std::ldexp(1.0, static_cast<int>(side_.someShare() * sizeOctaves));
      place_ = side_.somePlace(size);
      variable_ = line % side_.timeIndex();
      const double from = place_[variable_];
      double to = side_.somePlace(size)[variable_];
      if (!differs(from, to) && hasThreshold() && line < mostGuidedLines) to = pastThreshold(from);
      if (!differs(from, to)) continue;
      ++crossings;
      if (jumpsAt(borderBetween(from, to))) return true;
    }
    return false;
  }

 private:
  using Kind = formula::Kind;

  static constexpr int mostLines = 240;
  static constexpr int mostGuidedLines = 36;
  /// A border may matter along only a part of it, as that of x does in x > 0 && y > 0 && z > 0.
  static constexpr int mostCrossings = 48;
  static constexpr double sizeOctaves = 12;

  static double scaleAt(double value) { return std::max(std::abs(value), 1e-3); }

  std::vector<double> termsAt(double value) {
    place_[variable_] = value;
    return side_.termsAt(place_);
  }

  bool hasThreshold() const {
    return formula::isComparison(term_.kind) || term_.kind == Kind::Sign || term_.kind == Kind::Step;
  }

  /// How far the term is past its threshold.
  double excessAt(double value) {
    const std::vector<double> terms = termsAt(value);
    return terms[term_.operands[0]] - (term_.arity > 1 ? terms[term_.operands[1]] : 0);
  }

  /// A number for the piece that the term is on, which is not finite outside its domain.
  double pieceAt(double value) {
    const auto sideOf = [](double number) {
      return std::isfinite(number) ? (number > 0 ? 1.0 : 0.0) : number;
    };
    if (hasThreshold()) return sideOf(excessAt(value));
    const std::vector<double> terms = termsAt(value);
    const double first = terms[term_.operands[0]];
    const double last = terms[term_.operands[term_.arity - 1]];
    if (term_.kind == Kind::Floor) return std::floor(first);
    if (term_.kind == Kind::Mod) return std::floor(first / last);
    return sideOf(first) + 2 * sideOf(last);
  }

  bool differs(double one, double other) {
    const double change = pieceAt(one) - pieceAt(other);
    return std::isfinite(change) && change != 0;
  }

  /// Newton's method, made to overshoot, finds the far and narrow pieces that chance does not.
  double pastThreshold(double value) {
    constexpr int mostSteps = 24;
    constexpr double overshoot = 1.25;
    const double first = excessAt(value);
    double excess = first;
    for (int step = 0; step < mostSteps && std::isfinite(excess) && (excess > 0) == (first > 0); ++step) {
      const double nudge = scaleAt(value) * 0x1p-20;
      const double next = value - overshoot * excess * nudge / (excessAt(value + nudge) - excess);
      if (!std::isfinite(next)) break;
      value = next;
      excess = excessAt(value);
    }
    return value;
  }

  double borderBetween(double from, double to) {
    const double piece = pieceAt(from);
    while (std::abs(to - from) > scaleAt(from) * 0x1p-40) {
      const double middle = from / 2 + to / 2;
      (pieceAt(middle) == piece ? from : to) = middle;
    }
    return from;
  }

  /// A jump is as high across any short span. Across a corner the change grows with the span, and across a
  /// pole it shrinks.
  bool jumpsAt(double border) {
    constexpr double mostSpread = 0.01;
    // Pieces meet if they agree to six digits, or to the rounding of what they are made of.
    constexpr double leastShare = 1e-6;
    constexpr double roundingShare = 1e-12;
    const auto across = [&](double share) {
      return std::pair{termsAt(border - scaleAt(border) * share), termsAt(border + scaleAt(border) * share)};
    };
    const std::array spans{across(0x1p-34), across(0x1p-29), across(0x1p-24)};
    double largest = 0;
    for (const double value : spans[0].first) {
      if (std::isfinite(value)) largest = std::max(largest, std::abs(value));
    }
    return std::ranges::any_of(side_.syntax().results, [&](int result) {
      const double height = spans[0].second[result] - spans[0].first[result];
      return std::abs(height) > leastShare * std::abs(spans[0].first[result]) + roundingShare * largest &&
             std::ranges::all_of(spans, [&](const auto& span) {
               return std::abs(span.second[result] - span.first[result] - height) <
                      mostSpread * std::abs(height);
             });
    });
  }

  RightSide& side_;
  const formula::Term& term_;
  RightSide::Place place_;
  int variable_ = 0;
};

}  // namespace

bool isSwitch(formula::Kind kind) {
  using formula::Kind;
  return kind == Kind::Sign || kind == Kind::Step || kind == Kind::Floor || kind == Kind::Mod ||
         kind == Kind::Atan2 || (kind >= Kind::Less && kind <= Kind::AtLeast);
}

void refuseJumps(const Scene& scene) {
  if (!isFlow(scene)) return;
  RightSide side(scene);
  for (int index = 0; index < std::ssize(side.syntax().terms); ++index) {
    const formula::Term& term = side.syntax().terms[index];
    // A quotient can jump too, as x/abs(x) does.
    const bool mayJump = term.kind == formula::Kind::Divide ? side.readsState(term.operands[1])
                                                            : isSwitch(term.kind) && side.readsState(index);
    if (!mayJump || !JumpSearch(side, index).succeeds()) continue;
    throw badFormula(
        term.column,
        "the flow jumps here as its variables move, which would make its exponents and periods wrong; "
        "smooth the jump, as tanh(100*x) does sign(x)");
  }
}

}  // namespace lyapunov
