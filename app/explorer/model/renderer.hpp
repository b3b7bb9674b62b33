#pragma once

#include <atomic>
#include <cmath>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "app/explorer/model/canvas.hpp"
#include "app/explorer/model/crews.hpp"
#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/render/render.hpp"

namespace lyapunov::explorer {

/// What the window is to show.
struct Target {
  Scene scene;  ///< At the window's size, with the samples to reach at rest.
  std::string backend = "auto";
  bool cycleExit = true;
  bool panning = false;  ///< Fill in what is uncovered, and no more.
};

struct RenderStatus {
  std::optional<Quality> reached;      ///< For the current target.
  bool finished = false;               ///< Nothing more will be computed for it.
  bool building = false;               ///< The pass under way waits for a driver to build its kernel.
  double progress = 0;                 ///< Of the pass under way.
  std::optional<double> misSoFar;      ///< Of a long Full pass, while it is under way.
  std::optional<RenderReport> report;  ///< Of the latest Full pass.
  std::int64_t samplesComputed = 0;    ///< By all passes that have finished, ever.
  bool nothingInSight = false;         ///< No ray of a volume's latest picture met anything.
};

/// Keeps a canvas up with a target, from coarse to anti-aliased, always at the full iterations. Previews
/// always come from the CPU, and any other device has a thread to itself, so that a driver that blocks holds
/// up nothing else.
class Renderer {
 public:
  /// Told, through the mailbox, what went wrong on a backend. With `fatal`, the target was not finished.
  using Trouble = std::function<void(const std::string& backend, const std::string& message, bool fatal)>;

  Renderer(const Palette& palette, Crews& crews, Mailbox& mailbox, Trouble trouble);

  /// It never waits. A change of palette or light alone computes no orbit.
  void show(const Target& target);
  /// Stops its work until the next target. The canvas stays as it is.
  void pause();
  /// A slow picture is refined outwards from here, or else from its centre.
  void focusOn(std::optional<Point> point);
  /// While the target's numbers are in doubt, slow passes leave the cores to the survey.
  void giveWay(bool surveying) { givingWay_ = surveying; }

  const Canvas& canvas() const { return canvas_; }
  RenderStatus status() const;
  bool busy() const { return previews_.busy() || device_.busy() || colours_.busy() || canvas_.stale(); }

 private:
  struct Request {
    Target target;
    Pass pass;
    std::stop_token stop;

    Pass at(Quality quality, int divisor = 1) const { return {pass.scene, pass.request, quality, divisor}; }
  };

  void start(const Target& target);
  void guarded(const Request& request, const std::string& backend, const std::function<void()>& work);
  /// Returns whether the window was filled with pixels that were kept.
  bool preview(const Request& request);
  /// Ever finer coarse passes, where the picture is coarser than they are.
  void refine(const Request& request);
  /// A stop is ignored for the first `grace` seconds.
  void fill(const Request& request, const Pass& pass, const std::vector<Rect>& parts, double grace = 0);
  void complete(const Request& request);
  /// Every pixel of the window, tile by tile if that is slow.
  void sweep(const Request& request, const Pass& pass, const std::string& backend);
  Rect nextTile(const Pass& pass, std::vector<Rect>& tiles) const;
  void awaitTurn(const Request& request) const;
  void learn(const Scene& scene, std::int64_t pixels, double seconds);
  void note(const Pass& pass, const std::function<void(RenderStatus&)>& change);
  void reach(const Pass& pass, std::int64_t samples);
  void shown();
  double previewSeconds(const Scene& scene, std::int64_t pixels) const;
  double fullSeconds(const Scene& scene, std::int64_t pixels) const;

  Crews& crews_;
  Mailbox& mailbox_;
  Trouble trouble_;
  Canvas canvas_;
  std::optional<Target> target_;
  std::atomic<double> secondsPerStep_;                ///< Of recent previews.
  std::string timedFormula_;                          ///< Their map. Only their thread uses it.
  std::atomic<double> gpuSecondsPerStep_ = HUGE_VAL;  ///< Of the last Full pass, if a GPU drew it.
  std::atomic<bool> givingWay_ = false;

  mutable std::mutex mutex_;
  std::uint64_t request_ = 0;
  RenderStatus status_;
  std::optional<Point> focus_;

  // Each of these hands work to those above it, so it has to be destroyed before them.
  Worker colours_;
  Worker device_;
  Worker previews_;
};

/// Runs a renderer's work. If that fails, and was not stopped, it calls `givenUp` and tells of the trouble.
void reportingFailure(const std::string& backend, const std::function<void()>& work, Mailbox& mailbox,
                      const Renderer::Trouble& trouble, const std::stop_token& stop,
                      const std::function<void()>& givenUp);

}  // namespace lyapunov::explorer
