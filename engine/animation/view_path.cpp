#include "engine/animation/view_path.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "engine/base/error.hpp"

namespace lyapunov {
namespace {

/// Keeps the ratio of two spans, and all that is derived from it, finite.
constexpr double greatestZoom = 1e300;
/// A pan of more frames than this is a blur.
constexpr double longestPan = 5;
/// From this zoom on, the narrow view is a target, to be kept in sight.
constexpr double targetZoom = 4;
/// Drawing back by this much for each frame between two views shows both within 0.36 of the centre.
constexpr double summitPerFrame = 1.4;
/// The camera does not draw back to spans that f32 cannot hold.
constexpr double widestSummit = 1e30;
/// The apparent lengths over which a bend dies away.
constexpr double longestBend = 2;
constexpr double shortestBend = 0.1;
/// The greatest value of t (1 - t)^2.
constexpr double bendHeight = 4.0 / 27;

bool runOpposite(const Range& one, const Range& other) { return (one.span() < 0) != (other.span() < 0); }

/// Reversing both ranges is half a turn. This writes `view` with ranges that run as `other`'s do.
View alignedWith(View view, const View& other) {
  if (!runOpposite(view.a, other.a)) return view;
  std::swap(view.a.from, view.a.to);
  std::swap(view.b.from, view.b.to);
  view.rotation += view.rotation > other.rotation ? -180 : 180;
  return view;
}

/// A pose that shows two others, if the narrow one is out of the wide one's sight.
std::optional<Pose> summitOver(Pose wide, Pose narrow, Size size) {
  if (wide.zoomTo(narrow) < 1) std::swap(wide, narrow);
  const double zoom = wide.zoomTo(narrow);
  const double offset = wide.offsetOf(narrow.centre, size);
  if (offset <= (zoom < targetZoom ? longestPan : 0.5 + 1.5 / zoom)) return std::nullopt;
  for (const auto axis : {&Rates::a, &Rates::b}) {
    wide.centre.*axis += (narrow.centre.*axis - wide.centre.*axis) / 2;
    wide.span.*axis *= 1 + summitPerFrame * offset;
    if (!(std::abs(wide.span.*axis) < widestSummit)) return std::nullopt;
  }
  return wide;
}

Drift scaled(Drift drift, double factor) {
  for (double& part : drift) part *= factor;
  return drift;
}

Drift summed(Drift drift, const Drift& other) {
  for (std::size_t part = 0; part < drift.size(); ++part) drift[part] += other[part];
  return drift;
}

}  // namespace

void requirePath(const View& from, const View& to) {
  if (from.swapAxes != to.swapAxes) {
    throw badInput("only one has swapped axes")
        .advise("give {} or {} for both", {{"swap_axes"}, {"no_swap_axes"}});
  }
  if (runOpposite(from.a, to.a) != runOpposite(from.b, to.b)) {
    throw badInput("one is mirrored and the other is not; reverse a range in one of them");
  }
  for (const double ratio : {from.a.span() / to.a.span(), from.b.span() / to.b.span()}) {
    if (std::abs(ratio) > greatestZoom || std::abs(ratio) < 1 / greatestZoom) {
      throw badInput("the zoom between them is more than 1e300 times; put another keyframe between them");
    }
  }
}

ViewPath::ViewPath(const View& from, const View& to, Size size)
    : from_(from), size_(size), skews_{std::min(from.skew, to.skew), std::max(from.skew, to.skew)} {
  const Pose first = Pose::of(from);
  const Pose last = Pose::of(alignedWith(to, from));
  const std::optional<Pose> summit = summitOver(first, last, size);
  add(first, summit.value_or(last));
  if (!summit) return;
  add(*summit, last);
  for (Piece& piece : pieces_) piece.share = piece.length / length_;
  joinPieces(pieces_.front(), 1, pieces_.back(), 1);
}

void ViewPath::add(const Pose& from, const Pose& to) {
  const Dolly dolly(from, to, size_);
  pieces_.push_back({dolly, (speedOf(dolly.velocity(0)) + speedOf(dolly.velocity(1))) / 2});
  length_ += pieces_.back().length;
}

void ViewPath::join(double pace, ViewPath& next, double nextPace) {
  joinPieces(pieces_.back(), pace, next.pieces_.front(), nextPace);
}

void ViewPath::joinPieces(Piece& arriving, double pace, Piece& leaving, double nextPace) const {
  const Drift before = scaled(arriving.dolly.velocity(1), pace / arriving.share);
  const Drift after = scaled(leaving.dolly.velocity(0), nextPace / leaving.share);
  const double first = speedOf(before);
  const double second = speedOf(after);
  Drift through{};
  if (first > 0 && second > 0) {
    through = summed(scaled(before, 1 / first), scaled(after, 1 / second));
    // Fritsch and Carlson's limit, so that no frame is deeper or leans further than its keyframes.
    const auto limit = [&](double factor) {
      for (const DriftPart part : {GrowA, GrowB, Lean}) {
        const double most =
            before[part] * after[part] > 0 ? 3 * std::min(std::abs(before[part]), std::abs(after[part])) : 0;
        through[part] = std::clamp(through[part], -most / factor, most / factor);
      }
    };
    const double speed = 2 * first * second / (first + second);
    limit(speed / 2);
    // Two directions sum to less than 1 when the turn is sharper than 120 degrees, and the speed falls so.
    through = scaled(through, speed / std::max(1.0, speedOf(through)));
    limit(1);
  }
  bend(arriving, 1, through, pace);
  bend(leaving, 0, through, nextPace);
}

void ViewPath::bend(Piece& piece, int end, const Drift& velocity, double pace) const {
  if (piece.length == 0) return;
  const Drift change = summed(scaled(velocity, piece.share / pace), scaled(piece.dolly.velocity(end), -1));
  const Pose& here = piece.dolly.end(end);
  const Pose& there = piece.dolly.end(1 - end);
  double reach = longestBend / piece.length;
  if (here.zoomTo(there) >= targetZoom) {
    // A unit of apparent length moves no pixel by much more than a frame's side.
    const double margin = std::max(0.0, 0.5 - here.offsetOf(there.centre, size_));
    reach = std::max(shortestBend / piece.length, std::fmin(reach, margin / (bendHeight * speedOf(change))));
  }
  piece.bends.at(end) = {change, std::min(1.0, reach)};
}

View ViewPath::at(double share) const {
  const bool early = share <= pieces_.front().share;
  const Piece& piece = early ? pieces_.front() : pieces_.back();
  share = early ? share / piece.share : 1 - (1 - share) / piece.share;
  Pose pose = piece.dolly.at(share);
  for (const int end : {0, 1}) {
    const Bend& bend = piece.bends.at(end);
    const double gone = std::abs(share - end);
    if (gone >= bend.reach) continue;
    const double left = 1 - gone / bend.reach;
    pose = pose.drifted(scaled(bend.velocity, (share - end) * left * left));
  }
  View view = pose.view();
  view.skew = std::clamp(view.skew, skews_.from, skews_.to);
  const Pose start = Pose::of(from_);
  if (pose.centre == start.centre && pose.span == start.span)
    std::tie(view.a, view.b) = std::tie(from_.a, from_.b);
  return view;
}

View turnedNearest(View view, const View& other) {
  const double turns = (other.rotation - view.rotation) / 360;
  // Half a turn goes back the way that it came.
  view.rotation += 360 * std::copysign(std::ceil(std::abs(turns) - 0.5), turns);
  return view;
}

}  // namespace lyapunov
