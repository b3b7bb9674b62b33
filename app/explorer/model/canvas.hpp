#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "app/explorer/model/patch.hpp"
#include "engine/colour/colourer.hpp"

namespace lyapunov::explorer {

/// An image and where it goes in the window.
struct Placement {
  std::shared_ptr<const Image> image;
  std::array<Point, 4> corners;  ///< Clockwise from the image's top left.
};

/// The patches that make up the picture. Once they have filled the window they always do: a patch goes
/// only when others have taken its place. Any thread may call, and no call holds the lock for long.
class Canvas {
 public:
  explicit Canvas(const Palette& palette) : palette_(palette), colourer_(palette) {}

  /// What to draw for a frame, bottom first. Where the frame has moved off the picture, the last frame that
  /// was filled shows through.
  std::vector<Placement> placements(const Frame& frame) const;
  /// From the best patch that has one sample at the point.
  std::optional<float> exponentAt(const Frame& frame, Point point) const;
  /// The fields of a pass that fills the window, of the best quality short of Smooth.
  std::vector<std::shared_ptr<const Field>> fields() const;
  /// The parts of the scene's window that no patch of at least this quality covers pixel for pixel.
  std::vector<Rect> missing(const Scene& scene, Quality least) const;
  /// Those of a pass's tiles in which the picture is coarser than the pass, going by a few points of each.
  std::vector<Rect> coarserThan(const Pass& pass, std::vector<Rect> tiles) const;

  /// Colours a patch's field.
  Patch painted(Patch patch) const;
  /// Shows patches. Throws an interruption instead if `stop` has been requested.
  void add(std::vector<Patch> patches, const std::stop_token& stop);
  /// The same, for the last patches of a pass. The window is then filled, and what they outdo is dropped.
  void finish(const Pass& pass, std::vector<Patch> patches, bool whole, const std::stop_token& stop);

  void setLook(const Palette& palette, const Lighting& lighting);
  /// Whether some patch has an older palette or light.
  bool stale() const;
  /// Brings the Smooth patches, or the others, up to the palette, all at once.
  void recolour(bool smooth, const std::stop_token& stop);

 private:
  /// Returns false, and adds nothing, if a better pass of the same request has finished.
  bool insert(const Pass& pass, std::vector<Patch> patches, const std::stop_token& stop);
  void place(const Frame& frame, std::vector<Placement>& placements) const;

  mutable std::mutex mutex_;
  std::vector<Patch> patches_;  ///< Bottom first.
  std::optional<Frame> filled_;
  Palette palette_;
  Lighting lighting_;
  Colourer colourer_;
  std::uint64_t colouring_ = 0;
};

}  // namespace lyapunov::explorer
