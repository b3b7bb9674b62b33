#pragma once

#include <filesystem>

#include "engine/animation/ffmpeg.hpp"
#include "engine/base/geometry.hpp"

namespace lyapunov {

struct VideoOptions {
  double fps = 30;
  int quality = 70;  ///< From 0 to 100.
};

/// Whether the extension, in any case, is .mp4, .webm or .gif.
bool isVideo(const std::filesystem::path& path);

/// Throws bad input unless the options are in range.
void validate(const VideoOptions& options);

/// A video that a browser shows in the colours of its frames. Until `publish` no file is made or changed.
class Video {
 public:
  /// Throws bad input if the format cannot take the size or the rate. `threads` 0 leaves them to ffmpeg.
  Video(const std::filesystem::path& path, Size size, const VideoOptions& options, int threads);

  /// The next frame, in Rgb8.
  void add(ByteSpan pixels, const std::stop_token& stop) { ffmpeg_.feed(pixels, stop); }
  void complete(const std::stop_token& stop) {
    ffmpeg_.finish(stop);
    file_.close();
  }
  void publish() { file_.publish(); }

 private:
  PendingFile file_;
  Ffmpeg ffmpeg_;
};

}  // namespace lyapunov
