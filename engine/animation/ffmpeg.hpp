#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/files/bytes.hpp"
#include "engine/files/pending_file.hpp"
#include "engine/platform/child_process.hpp"

namespace lyapunov {

/// The ffmpeg program, found on PATH and started without a shell, turning what it is fed into a file.
/// Its failure is thrown with its own explanation, and a stop kills it.
class Ffmpeg {
 public:
  /// `arguments` describe the input, `pipe:0`, and the output up to its name. The file outlives this.
  Ffmpeg(std::vector<std::string> arguments, PendingFile& file);

  void feed(ByteSpan bytes, const std::stop_token& stop);
  /// Ends the input, and waits until the file is complete.
  void finish(const std::stop_token& stop);

 private:
  ChildProcess started(std::vector<std::string> arguments);
  /// Returns what went wrong, if anything.
  std::string wait(const std::stop_token& stop);
  std::string complaints() const;
  Error problem(const std::string& cause) const;

  PendingFile& file_;
  ChildProcess child_;
};

}  // namespace lyapunov
