#include "engine/animation/video.hpp"

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

constexpr double leastFps = 0.1;
constexpr double mostFps = 240;
constexpr int bestQuality = 100;

/// Players guess whatever a video does not say, so everything is tagged: sRGB's primaries and curve, and
/// BT.601's matrix. Without a GPU, Chromium decodes BT.709's so that strong yellows gain 10 levels of blue.
constexpr std::string_view taggedYuv =
    "-vf "
    "scale=out_color_matrix=smpte170m:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format=yuv420p,"
    "setparams=range=tv:colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1";

std::string mp4Arguments(int quality) {
  // A rate factor of 0 would select a lossless profile that browsers do not play.
  return fmt::format("{} -c:v libx264 -preset veryfast -crf {} -movflags +faststart -f mp4", taggedYuv,
                     51 - quality / 2.0);
}

std::string webmArguments(int quality) {
  return fmt::format("{} -c:v libvpx-vp9 -b:v 0 -crf {} -deadline good -cpu-used 5 -row-mt 1 -f webm",
                     taggedYuv, 63 - quality * 3 / 5);
}

std::string gifArguments(int quality) {
  // One table of colours for the whole film would make ffmpeg hold every frame in memory.
  return fmt::format(
      "-vf split[frames][copy];[copy]palettegen=stats_mode=single:max_colors={}[table];"
      "[frames][table]paletteuse=new=1:dither=bayer:bayer_scale=5 -loop 0 -f gif",
      std::min(256, 8 + quality * 18 / 5));
}

struct VideoFormat {
  std::string_view extension;
  std::string (*arguments)(int quality);
  int sideMultiple;
  int longestSide;
  double fastest;  ///< A GIF counts in hundredths of a second, and browsers slow a delay of one to ten.
};

constexpr std::array<VideoFormat, 3> videoFormats{{{".mp4", mp4Arguments, 2, 16384, mostFps},
                                                   {".webm", webmArguments, 1, 16384, mostFps},
                                                   {".gif", gifArguments, 1, 65535, 50}}};

const VideoFormat* videoFormatOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  const auto* found = std::ranges::find(videoFormats, extension, &VideoFormat::extension);
  return found == videoFormats.end() ? nullptr : found;
}

std::vector<std::string> ffmpegArguments(const VideoFormat& format, Size size, const VideoOptions& options,
                                         int threads) {
  const auto [width, height] = size;
  if (std::max(width, height) > format.longestSide) {
    throw badSetting("size", "{}x{} is past the limit of {} pixels a side in {}", width, height,
                     format.longestSide, format.extension);
  }
  if (width % format.sideMultiple != 0 || height % format.sideMultiple != 0) {
    throw badSetting("size", "{}x{} has an odd side, which {} cannot hold; use {}x{}, or write .webm", width,
                     height, format.extension, roundUp(width, 2), roundUp(height, 2));
  }
  if (options.fps > format.fastest) {
    throw badSetting("fps", "browsers play {} at up to {} frames a second, not {}", format.extension,
                     format.fastest, options.fps);
  }
  const std::string line =
      fmt::format("-f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate {} -i pipe:0 -threads {} {}",
                  width, height, options.fps, threads, format.arguments(options.quality));
  const std::vector<std::string_view> words = split(line, ' ');
  return {words.begin(), words.end()};
}

}  // namespace

bool isVideo(const std::filesystem::path& path) { return videoFormatOf(path) != nullptr; }

void validate(const VideoOptions& options) {
  requireWithin("fps", options.fps, leastFps, mostFps);
  requireWithin("quality", options.quality, 0, bestQuality);
}

Video::Video(const std::filesystem::path& path, Size size, const VideoOptions& options, int threads)
    : file_(path), ffmpeg_(ffmpegArguments(*videoFormatOf(path), size, options, threads), file_) {}

}  // namespace lyapunov
