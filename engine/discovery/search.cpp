#include "engine/discovery/search.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/maths.hpp"
#include "engine/render/render.hpp"
#include "engine/scene/framing.hpp"
#include "engine/scene/warp.hpp"

namespace lyapunov {
namespace {

constexpr double searchProbePixels = 112 * 63;
constexpr int leastProbeSide = 24;
constexpr int mostDescents = 3;
constexpr int triesPerDescent = 5;
constexpr int openingInterval = 7;
constexpr int adjustments = 42;
/// A search ends once its appeal is below this, times the share of its adjustments that it has made.
constexpr double promisingAppeal = 0.25;
/// Order whose exponents add up to fewer bits than this over a probe's orbit has not settled, and would be
/// slow to draw truly.
constexpr double leastSettledBits = 25;
/// A view that is skewed further is too easily spoilt by a change of size.
constexpr double steepestFoundSkew = 80;

/// The rates at a picture's centre, and their changes from there to its right edge and to its foot.
struct Placing {
  Rates centre;
  Rates right;
  Rates down;

  Placing(const View& view, Size size) {
    const Grid grid(view, size);
    centre = grid.at(size.width / 2.0, size.height / 2.0);
    right = scaled(grid.perColumn(), size.width / 2.0);
    down = scaled(grid.perRow(), size.height / 2.0);
  }

  static Rates scaled(Rates rates, double factor) { return {rates.a * factor, rates.b * factor}; }
  double area() const { return right.a * down.b - right.b * down.a; }

  /// Both run from -1 to 1 over the picture.
  Placing moved(double x, double y, double zoom) const {
    Placing result = *this;
    result.centre = {centre.a + x * right.a + y * down.a, centre.b + x * right.b + y * down.b};
    result.right = scaled(right, 1 / zoom);
    result.down = scaled(down, 1 / zoom);
    return result;
  }

  bool holds(Rates point) const {
    const Rates offset{point.a - centre.a, point.b - centre.b};
    return std::abs(offset.a * down.b - offset.b * down.a) <= std::abs(area()) &&
           std::abs(offset.a * right.b - offset.b * right.a) <= std::abs(area());
  }

  View viewAt(Size size, bool swapAxes) const {
    return viewThrough(centre, scaled(right, 2.0 / size.width), scaled(down, 2.0 / size.height), size,
                       swapAxes);
  }
};

Size probeSizeFor(Size size) {
  const double scale = std::sqrt(searchProbePixels / static_cast<double>(size.pixels()));
  const auto side = [&](int pixels) {
    return static_cast<int>(
        std::clamp<double>(std::round(pixels * scale), leastProbeSide, searchProbePixels / leastProbeSide));
  };
  return {side(size.width), side(size.height)};
}

Job probeJobOf(Scene scene) {
  scene.precision = Precision::F64;
  scene.setSamples(1);
  scene.show = Show::Exponent;
  Job job = makeJob(scene);
  job.rimmed = false;
  return job;
}

class Search {
 public:
  Search(const Scene& scene, const Taste& taste, const Crew& processor, const std::stop_token& stop)
      : scene_(scene), taste_(taste), processor_(processor), stop_(stop), job_(probeJobOf(scene)) {}

  Find at(const View& view) {
    Find find{scene_, taste_};
    find.scene.view = view;
    const Size size = probeSizeFor(scene_.size);
    job_.grid = Grid(Placing(view, scene_.size).viewAt(size, view.swapAxes), size);
    find.probe = renderField(job_, processor_, {.stop = stop_}).field;
    find.features = featuresOf(find.probe);
    const double bits = find.features.scale * static_cast<double>(scene_.iterations - scene_.warmup);
    find.appeal = appealOf(find.features, taste_) * std::min(1.0, maths::pow(bits / leastSettledBits, 2));
    return find;
  }

  /// Keeps the view in `best` if it is the better, and within bounds.
  void attempt(const View& view, Find& best) {
    Scene trial = scene_;
    trial.view = view;
    const double skew = std::max(steepestFoundSkew, (90 + std::abs(scene_.view.skew)) / 2);
    if (!(std::abs(view.skew) <= std::min(skew, maxSkew)) || !resolves(trial) ||
        !Placing(scene_.view, scene_.size).holds(Placing(view, scene_.size).centre))
      return;
    Find find = at(view);
    if (best.probe.exponents.empty() || find.appeal > best.appeal) best = std::move(find);
  }

  View moved(const Find& from, double x, double y, double zoom, double degrees = 0) const {
    View view =
        Placing(from.scene.view, scene_.size).moved(x, y, zoom).viewAt(scene_.size, scene_.view.swapAxes);
    view.rotation = std::remainder(view.rotation + degrees, 360);
    return view;
  }

  View stretched(const Find& from, double x, double y, double ratio) const {
    return warped(from.scene.view, scene_.size, stretchAlong(x, y, std::sqrt(ratio), 1 / std::sqrt(ratio)));
  }

  void openOut(Find& find) {
    constexpr double longestStep = 4;
    const Elongation shapes = find.features.shapes;
    attempt(stretched(find, shapes.acrossX, shapes.acrossY, std::min(shapes.ratio, longestStep)), find);
  }

  void descend(Find& find, Dice& dice) {
    const std::vector<Shore> shores = shoresOf(find.probe);
    const auto [width, height] = find.probe.size;
    // A pattern's creatures all face one way.
    const double turn = dice.below(3) == 0 ? dice.between(-180, 180) : 0;
    Find best;
    for (int trial = 0; trial < triesPerDescent && !shores.empty(); ++trial) {
      // Islands have few pixels beside the coasts' many, so they get the best of several draws.
      Shore shore = shores[dice.below(static_cast<int>(shores.size()))];
      for (int draws = trial * trial; draws > 0; --draws) {
        const Shore& other = shores[dice.below(static_cast<int>(shores.size()))];
        if (other.order < shore.order) shore = other;
      }
      const double zoom = dice.between(2, 4.5) / std::sqrt(shore.order);
      Find child;
      attempt(moved(find, 2.0 * shore.x / width - 1, 2.0 * shore.y / height - 1, zoom, turn), child);
      if (child.probe.exponents.empty()) continue;
      openOut(child);
      if (child.appeal >= best.appeal) best = std::move(child);
    }
    if (!best.probe.exponents.empty()) find = std::move(best);
  }

  /// `reach` is 1 for a bold change.
  void adjust(Find& find, double reach, Dice& dice) {
    const double x = dice.between(-reach, reach);
    const double y = dice.between(-reach, reach);
    const double z = dice.between(-reach, reach);
    if (dice.below(4) > 0) return attempt(moved(find, 0.4 * x, 0.55 * y, maths::exp(0.55 * z)), find);
    const double angle = dice.between(0, std::numbers::pi);
    attempt(stretched(find, maths::cos(angle), maths::sin(angle), maths::exp(0.6 * z)), find);
  }

 private:
  const Scene& scene_;
  Taste taste_;
  const Crew& processor_;
  const std::stop_token& stop_;
  Job job_;
};

}  // namespace

Find appraised(const Scene& scene, const Taste& taste, const Crew& processor, const std::stop_token& stop) {
  return Search(scene, taste, processor, stop).at(scene.view);
}

Find searchWithin(const Scene& scene, Dice& dice, const Crew& processor, const std::stop_token& stop) {
  Search search(scene, {.order = dice.between(0.3, 0.6), .body = dice.between(0.13, 0.22)}, processor, stop);
  Find deeper = search.at(scene.view);
  Find find;
  for (int depth = 1, least = 1 + dice.below(2); depth <= mostDescents; ++depth) {
    search.descend(deeper, dice);
    if (depth == least || (depth > least && deeper.appeal > find.appeal)) find = deeper;
    if (find.appeal > promisingAppeal / 4) break;
  }
  for (int step = 0; step < adjustments; ++step) {
    if (step >= openingInterval && find.appeal < promisingAppeal * step / adjustments) break;
    step % openingInterval == 0 ? search.openOut(find)
                                : search.adjust(find, 1 - 0.6 * step / adjustments, dice);
  }
  return find;
}

bool isSamePlace(const Scene& first, const Scene& second) {
  constexpr double mostAreaRatio = 12;
  const Placing one(first.view, first.size);
  const Placing other(second.view, second.size);
  const double ratio = std::abs(one.area() / other.area());
  return first.pattern == second.pattern && std::max(ratio, 1 / ratio) < mostAreaRatio &&
         (one.holds(other.centre) || other.holds(one.centre));
}

}  // namespace lyapunov
