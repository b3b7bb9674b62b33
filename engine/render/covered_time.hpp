#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <mutex>
#include <optional>

#include "engine/render/device.hpp"

namespace lyapunov {

/// The time that at least one of many intervals covers, in constant memory. Any thread may use it.
class CoveredTime {
 public:
  /// An interval may come this many places later than its beginning would put it. Tiles in flight are far
  /// fewer.
  static constexpr std::size_t mostDisorder = 256;

  void add(Interval interval) {
    const std::scoped_lock lock(mutex_);
    recent_.emplace(interval.begin, interval.end);
    if (recent_.size() <= mostDisorder) return;
    earlier_.add(recent_.begin()->first, recent_.begin()->second);
    recent_.erase(recent_.begin());
  }

  /// Nothing if no interval was added.
  std::optional<double> seconds() const {
    const std::scoped_lock lock(mutex_);
    Sweep all = earlier_;
    for (const auto& [begin, end] : recent_) all.add(begin, end);
    return recent_.empty() ? std::nullopt : std::optional(all.covered);
  }

 private:
  struct Sweep {
    double covered = 0;
    double reached = std::numeric_limits<double>::lowest();

    void add(double begin, double end) {
      covered += std::max(0.0, end - std::max(begin, reached));
      reached = std::max(reached, end);
    }
  };

  mutable std::mutex mutex_;
  Sweep earlier_;
  std::multimap<double, double> recent_;  ///< Ends by their beginnings.
};

}  // namespace lyapunov
