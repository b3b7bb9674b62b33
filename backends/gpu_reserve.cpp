#include "backends/gpu_reserve.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "backends/backend_list.hpp"
#include "backends/gpu_admission.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {
namespace {

constexpr double longestStartSeconds = 1;

bool isDiscrete(const std::shared_ptr<Device>& device) {
  return device->info().kind == DeviceInfo::Kind::DiscreteGpu;
}

class GpuReserve : public Reserve, public std::enable_shared_from_this<GpuReserve> {
 public:
  GpuReserve(std::shared_ptr<Device> processor, std::vector<DeviceSearch> searches, double patienceSeconds)
      : processor_(std::move(processor)), searches_(std::move(searches)), patienceSeconds_(patienceSeconds) {}

  void summon(const Job& job) override {
    const std::scoped_lock lock(mutex_);
    if (busy_) return;
    const auto [entry, isNew] = verdicts_.try_emplace(keyOf(job));
    Verdicts& verdicts = entry->second;
    const bool searchAll = searched_ > 0 && sinceSearch_.seconds() >= patienceSeconds_;
    if (!isNew && verdicts.examined == gpus_.size() && !(searchAll && searched_ < searches_.size())) return;
    summonedAt_ = age_.seconds();
    busy_ = true;
    startDetachable([weak = weak_from_this(), job, &verdicts, searchAll] {
      while (const auto self = weak.lock()) {
        if (!self->step(job, verdicts, searchAll)) break;
      }
    }).detach();
  }

  bool starting() const override { return busy_; }
  bool wantsCores() const override { return busy_ && age_.seconds() - summonedAt_ < longestStartSeconds; }

  Devices ready(const Job& job) override {
    const std::scoped_lock lock(mutex_);
    if (verdicts_.empty()) return {};
    const auto found = verdicts_.find(keyOf(job));
    return found == verdicts_.end() ? Devices{} : found->second.approved;
  }

 private:
  /// On the first `examined` GPUs, for one kind of job.
  struct Verdicts {
    std::size_t examined = 0;
    Devices approved;
  };

  static Program keyOf(const Job& job) { return programFor(job, usualForm(job)); }

  /// False when there is no more to try.
  bool step(const Job& job, Verdicts& verdicts, bool searchAll) {
    if (verdicts.examined < gpus_.size()) {
      examine(gpus_[verdicts.examined++], job, verdicts);
    } else if (searched_ < searches_.size() &&
               (searchAll || std::ranges::none_of(verdicts.approved, isDiscrete))) {
      for (const auto& device : searches_[searched_++]()) {
        if (device->info().isGpu()) gpus_.push_back(device);
      }
      sinceSearch_ = {};
    } else {
      return busy_ = false;
    }
    return true;
  }

  void examine(const std::shared_ptr<Device>& device, const Job& job, Verdicts& verdicts) {
    if (whyLeftOut(device, processor_, job, verdicts.approved)) return;
    const std::scoped_lock lock(mutex_);
    verdicts.approved.push_back(device);
  }

  const std::shared_ptr<Device> processor_;
  const std::vector<DeviceSearch> searches_;
  const double patienceSeconds_;

  // While `busy_`, these and the counts in `verdicts_` belong to the starter.
  std::size_t searched_ = 0;
  Stopwatch sinceSearch_;
  Devices gpus_;

  std::mutex mutex_;
  std::atomic<bool> busy_ = false;
  const Stopwatch age_;
  std::atomic<double> summonedAt_ = 0;
  std::map<Program, Verdicts> verdicts_;
};

}  // namespace

std::vector<DeviceSearch> driverSearches() {
  std::vector<DeviceSearch> searches;
  for (const Backend& backend : allBackends().subspan(1)) {
    searches.emplace(searches.begin(), [&backend] { return listBackend(backend).devices; });
  }
  return searches;
}

std::shared_ptr<Reserve> makeGpuReserve(std::shared_ptr<Device> processor, std::vector<DeviceSearch> searches,
                                        double patienceSeconds) {
  return std::make_shared<GpuReserve>(std::move(processor), std::move(searches), patienceSeconds);
}

}  // namespace lyapunov
