#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "app/explorer/model/renderer.hpp"

namespace lyapunov::explorer {

/// Keeps the picture of a volume up with a target. No pixel outlasts a move of the camera, so each target
/// gets a whole picture that is sized to the time of a frame, and then finer ones. They come from the CPU
/// until the chosen device has shown that it is faster with this kernel.
class VolumeRenderer {
 public:
  VolumeRenderer(Crews& crews, Mailbox& mailbox, Renderer::Trouble trouble);

  /// It never waits.
  void show(const Target& wanted);
  /// Stops its work, and forgets its picture.
  void clear();
  void focusOn(std::optional<Point> point);

  /// What to draw, bottom first. It is empty until the first picture.
  std::vector<Placement> placements(Size window) const;
  RenderStatus status() const;
  bool busy() const { return previews_.busy() || device_.busy(); }

 private:
  struct Request {
    Target target;
    std::uint64_t number;
    std::stop_token stop;
  };
  /// A part of a picture of the whole window.
  struct Piece {
    std::shared_ptr<const Image> image;
    Rect area;
    Size whole;
  };

  void guarded(const Request& request, const std::string& backend, const std::function<void()>& work);
  /// Returns how many of the window's pixels one of its own spans.
  double preview(const Request& request, bool onDevice);
  void refine(const Request& request, double shownDivisor);
  void sweep(const Request& request, const Scene& scene, Quality quality);
  Piece pieceOf(const Field& field, const Scene& scene, const Rect& area) const;
  /// Of a scene at the pace last measured, which may be a guess.
  double secondsFor(const Scene& scene, bool onDevice) const;
  void learn(const Scene& scene, bool onDevice, double seconds);
  void note(const Request& request, const std::function<void(RenderStatus&)>& change);

  Crews& crews_;
  Mailbox& mailbox_;
  Renderer::Trouble trouble_;
  Colourer encoder_;  ///< Rays bring their own colours, so any palette will do.
  std::optional<Target> target_;

  mutable std::mutex mutex_;
  std::uint64_t request_ = 0;
  std::uint64_t shownRequest_ = 0;
  std::vector<Piece> pieces_;
  RenderStatus status_;
  std::optional<Point> focus_;
  double cpuPace_;                    ///< Seconds for a unit of work.
  std::optional<double> devicePace_;  ///< Once it has built the target's kernel.
  bool driven_ = false;               ///< The latest picture at rest came from a driver.

  // The second hands work to the first, so it has to be destroyed before it.
  Worker device_;
  Worker previews_;
};

}  // namespace lyapunov::explorer
