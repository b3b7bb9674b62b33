#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/animation/animation.hpp"
#include "engine/animation/frame_names.hpp"
#include "engine/animation/video.hpp"
#include "engine/io/outputs.hpp"

namespace lyapunov {

/// An animation and where it goes.
struct Film {
  Animation animation;
  /// Videos (.mp4, .webm, .gif), and sequences of any kind of still, such as `frames/%04d.png`.
  std::vector<std::filesystem::path> paths;
  std::optional<FrameRange> only;
  OutputOptions stillOptions;
  VideoOptions videoOptions;
  bool cycleExit = true;

  FrameRange range() const { return only.value_or(FrameRange{0, animation.frames() - 1}); }
  /// Throws bad input if a path is neither a video nor a sequence.
  std::vector<FrameNames> sequences() const;
  std::vector<std::filesystem::path> stillsAt(int frame) const;
  bool hasVideo() const;
};

/// Throws bad input unless every frame of the range can be rendered. It touches no file.
void validate(const Film& film, const std::stop_token& stop);

}  // namespace lyapunov
