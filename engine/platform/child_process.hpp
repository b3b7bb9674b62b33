#pragma once

#include <stop_token>
#include <vector>

#include "engine/platform/draft.hpp"

namespace lyapunov {

/// A program that is found on PATH, started without a shell and fed through its standard input. It misses the
/// terminal's Ctrl-C, which would show as its failure. It is killed, with its own children, if it is not
/// waited for.
class ChildProcess {
 public:
  struct Ending {
    int status;
    bool bySignal;
  };

  /// Throws a SystemFault.
  ChildProcess(const std::vector<std::string>& words, const Draft& output);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if it reads no more, or on a stop.
  bool feed(std::span<const std::uint8_t> bytes, const std::stop_token& stop);
  /// Ends its input first. A stop kills it.
  Ending wait(const std::stop_token& stop);
  /// Its standard error.
  std::FILE* log() const { return log_.get(); }

 private:
  OpenFile log_;
  SystemHandle input_ = noHandle;
  SystemHandle process_ = noHandle;
#ifdef _WIN32
  SystemHandle job_ = noHandle;
#endif
};

}  // namespace lyapunov
