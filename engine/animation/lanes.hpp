#pragma once

#include <functional>

#include "engine/animation/stretch_queue.hpp"

namespace lyapunov {

/// What the lanes of one process or many have done. Seconds add up over the lanes.
struct LaneReport {
  RenderReport work;
  int rendered = 0;  ///< Units. Those that were found done already are left out.
  double steps = 0;  ///< Samples times iterations.
  int lanes = 0;
  int threads = 0;
  double processorSeconds = 0;  ///< Of the whole process while the lanes ran, less its children's.

  /// Devices of the same id and name count as one.
  void add(const LaneReport& other);
};

struct StretchOutcome {
  Parts parts;
  std::optional<RenderReport> report;  ///< Nothing if there was nothing to render.
  double steps = 0;
};

/// Work that is done a stretch at a time, several at once, so that one's computing hides another's encoding.
struct LaneWork {
  int threads = 1;  ///< For all the lanes together.
  int lanes = 1;
  /// A lane asks for as many units as it finishes in a moment, up to this many.
  int longestStretch = 1;
  /// Any thread calls it.
  std::function<StretchOutcome(const Stretch& stretch, const RenderOptions& options)> perform;
  /// Waits for whatever `perform` left running.
  std::function<void()> finish = [] {};
};

/// Claims stretches and delivers their results until the source has no more. An error goes to the source.
LaneReport runLanes(const LaneWork& work, WorkSource& source);

}  // namespace lyapunov
