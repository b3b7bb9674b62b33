#include "backends/gpu_reserve.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "backends/backend_list.hpp"
#include "engine/measure/probe.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {
namespace {

/// Without a UUID on both sides, devices of two backends could be one, so they count as one.
bool maybeSameHardware(const DeviceInfo& one, const DeviceInfo& other) {
  if (!one.uuid.empty() && !other.uuid.empty()) return one.uuid == other.uuid;
  return one.backend != other.backend;
}

class GpuReserve : public Reserve {
 public:
  GpuReserve(std::shared_ptr<Device> processor, DeviceSearch search)
      : processor_(std::move(processor)), search_(std::move(search)) {}

  void summon(const Job& job) override {
    const std::scoped_lock lock(mutex_);
    if (busy_ || !approved_.try_emplace(keyOf(job)).second) return;
    busy_ = true;
    starter_ = std::jthread([this, job](const std::stop_token& stop) {
      examineAll(job, stop);
      busy_ = false;
    });
  }

  bool starting() const override { return busy_; }

  Devices ready(const Job& job) override {
    const std::scoped_lock lock(mutex_);
    if (approved_.empty()) return {};
    const auto found = approved_.find(keyOf(job));
    return found == approved_.end() ? Devices{} : found->second;
  }

 private:
  static Program keyOf(const Job& job) { return programFor(job, Form::Fast); }

  void examineAll(const Job& job, const std::stop_token& stop) {
    if (searched_) {
      for (const auto& device : gpus_) examine(device, job, stop);
      return;
    }
    searched_ = true;
    search_([&](const Devices& devices) {
      for (const auto& device : devices) {
        if (!device->info().isGpu()) continue;
        gpus_.push_back(device);
        examine(device, job, stop);
      }
    });
  }

  void examine(const std::shared_ptr<Device>& device, const Job& job, const std::stop_token& stop) {
    const auto isTwin = [&](const auto& other) { return maybeSameHardware(other->info(), device->info()); };
    if (stop.stop_requested() || std::ranges::any_of(ready(job), isTwin)) return;
    try {
      if (!givesSameBits(device, processor_, job)) return;
    } catch (const std::exception&) {
      return;  // Nobody asked for this device, and the picture is whole without it.
    }
    const std::scoped_lock lock(mutex_);
    approved_[keyOf(job)].push_back(device);
  }

  const std::shared_ptr<Device> processor_;
  const DeviceSearch search_;
  bool searched_ = false;  ///< This and `gpus_` belong to the starter.
  Devices gpus_;

  std::mutex mutex_;
  std::atomic<bool> busy_ = false;
  std::map<Program, Devices> approved_;
  std::jthread starter_;
};

}  // namespace

void findDriverDevices(const std::function<void(const Devices&)>& found) {
  const auto drivers = allBackends().subspan(1);
  std::for_each(drivers.rbegin(), drivers.rend(),
                [&](const Backend& backend) { found(listBackend(backend).devices); });
}

std::shared_ptr<Reserve> makeGpuReserve(std::shared_ptr<Device> processor, DeviceSearch search) {
  return std::make_shared<GpuReserve>(std::move(processor), std::move(search));
}

}  // namespace lyapunov
