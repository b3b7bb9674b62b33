#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "engine/render/crew.hpp"

namespace lyapunov::explorer {

/// Whether a name that `--backend` takes means the device that makes the previews.
inline bool startsOnCpu(std::string_view backend) {
  return backend == "auto" || backend == "cpu" || backend == "cpu:0";
}

/// Keeps each crew once it is chosen, so that its kernels are built once. Any thread may ask.
class Crews {
 public:
  using Choose = std::function<Crew(const std::string& backend, Precision)>;

  explicit Crews(Choose choose) : choose_(std::move(choose)) {}

  /// It may start a driver, which holds up no other caller.
  Crew get(const std::string& backend, Precision precision) {
    const Key key{backend, precision};
    std::unique_lock lock(mutex_);
    if (const auto kept = crews_.find(key); kept != crews_.end()) return kept->second;
    lock.unlock();
    Crew crew = choose_(backend, precision);
    lock.lock();
    return crews_.try_emplace(key, std::move(crew)).first->second;
  }

  Crew cpu(Precision precision) { return get("cpu", precision); }

 private:
  using Key = std::pair<std::string, Precision>;

  Choose choose_;
  std::mutex mutex_;
  std::map<Key, Crew> crews_;
};

}  // namespace lyapunov::explorer
