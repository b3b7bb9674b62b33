#include "engine/animation/ffmpeg.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/platform/fault.hpp"
#include "engine/platform/files.hpp"

namespace lyapunov {
namespace {

/// The cause comes first, and what follows from it is of no help.
constexpr std::size_t quotedLines = 2;

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, PendingFile& file)
    : file_(file), child_(started(std::move(arguments))) {}

ChildProcess Ffmpeg::started(std::vector<std::string> arguments) try {
  // -xerror makes a failed write end it with an error.
  arguments.insert(arguments.begin(),
                   {"ffmpeg", "-nostdin", "-hide_banner", "-loglevel", "error", "-xerror"});
  // The prefix keeps any name from passing for an option or a protocol.
  arguments.insert(arguments.end(), {"-y", "file:" + file_.draft().shareWithChild()});
  return {arguments, file_.draft()};
} catch (const SystemFault& fault) {
  if (fault.code != std::errc::no_such_file_or_directory)
    throw problem(fmt::format("cannot start ffmpeg: {}", fault.what()));
  throw problem("the ffmpeg program is not on PATH")
      .advise("install it, or write frames with {}", {{"output", "frames/%04d.png"}});
}

void Ffmpeg::feed(ByteSpan bytes, const std::stop_token& stop) {
  if (child_.feed(bytes, stop)) return;
  const std::string cause = wait(stop);
  throw problem(cause.empty() ? "ffmpeg ended before it had all the frames" : cause);
}

void Ffmpeg::finish(const std::stop_token& stop) {
  if (const std::string cause = wait(stop); !cause.empty()) throw problem(cause);
  if (file_.draft().size() == 0) throw problem("ffmpeg wrote nothing");
}

std::string Ffmpeg::wait(const std::stop_token& stop) {
  const ChildProcess::Ending ending = child_.wait(stop);
  if (stop.stop_requested()) throw interruption();
  if (ending.status == 0) return {};
  if (const std::string said = complaints(); !said.empty()) return "ffmpeg failed: " + said;
  return fmt::format("ffmpeg {} {}", ending.bySignal ? "was killed by signal" : "failed with status",
                     ending.status);
}

std::string Ffmpeg::complaints() const {
  std::array<char, 1024> start{};
  if (!seekTo(child_.log(), 0)) return {};
  const std::string_view text(start.data(), std::fread(start.data(), 1, start.size(), child_.log()));
  std::vector<std::string_view> lines = split(trimmed(text), '\n');
  lines.resize(std::min(lines.size(), quotedLines));
  for (std::string_view& line : lines) line = trimmed(line);
  return fmt::format("{}", fmt::join(lines, "; "));
}

Error Ffmpeg::problem(const std::string& cause) const {
  return failure("cannot write '{}': {}", file_.path().string(), cause);
}

}  // namespace lyapunov
