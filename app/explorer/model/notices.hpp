#pragma once

#include <string>
#include <vector>

#include "engine/base/stopwatch.hpp"

namespace lyapunov::explorer {

struct Notice {
  enum class Kind { Done, Problem };

  Kind kind;
  std::string text;
  Stopwatch age;

  /// A problem stays long enough to be read twice.
  double secondsLeft() const { return (kind == Kind::Problem ? 9 : 3.5) - age.seconds(); }
};

/// Short messages that show for a while, oldest first.
class Notices {
 public:
  void done(std::string text) { add({Notice::Kind::Done, std::move(text)}); }
  void problem(std::string text) { add({Notice::Kind::Problem, std::move(text)}); }
  const std::vector<Notice>& all() const { return notices_; }

  void expire() {
    std::erase_if(notices_, [](const Notice& notice) { return notice.secondsLeft() <= 0; });
  }

 private:
  void add(Notice notice) {
    constexpr std::size_t most = 4;
    std::erase_if(notices_, [&](const Notice& other) { return other.text == notice.text; });
    notices_.push_back(std::move(notice));
    if (notices_.size() > most) notices_.erase(notices_.begin());
  }

  std::vector<Notice> notices_;
};

}  // namespace lyapunov::explorer
