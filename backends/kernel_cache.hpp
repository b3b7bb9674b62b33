#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "engine/numerics/launch.hpp"

namespace lyapunov {

/// A device's most recently used kernels. One that is dropped lives on while a worker holds it.
///
/// None is written to disk: drivers do that themselves, and give a kernel back in a few milliseconds.
template <class Kernel>
class KernelCache {
 public:
  /// Typing a formula makes a kernel for each keystroke.
  static constexpr std::size_t capacity = 64;

  /// `build` makes the kernel if it is not here. Other threads wait for it.
  template <class Build>
  std::shared_ptr<const Kernel> get(const Program& program, Build build) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, program, &Entry::first);
    if (found != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, found);
    } else {
      entries_.emplace_front(program, std::make_shared<const Kernel>(build()));
      if (entries_.size() > capacity) entries_.pop_back();
    }
    return entries_.front().second;
  }

 private:
  using Entry = std::pair<Program, std::shared_ptr<const Kernel>>;
  std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace lyapunov
