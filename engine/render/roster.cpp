#include "engine/render/roster.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/parallel.hpp"
#include "engine/numerics/marching.hpp"

namespace lyapunov {
namespace {

/// About a third of a millisecond on one core, which is worth waking a thread for.
constexpr double stepsPerThread = 1e7;
/// A GPU driver takes from 0.25 to 0.9 s to start and 0.1 s to close, so the reserve is summoned only with
/// this much left to do, as judged after enough time for a fair estimate.
constexpr double summonSeconds = 0.5;
constexpr double judgingSeconds = 0.02;
/// Below this many iterations of the logistic map, a GPU that is ready would not repay its threads and
/// transfers.
constexpr double leastReserveSteps = 1e8;
/// With every core busy, a driver takes six times as long to start. So some are left to it, early in the
/// work.
constexpr int coresPerSpareCore = 4;
constexpr double sparingShare = 0.2;
/// A GPU's driver takes time from the cores, and an integrated one their power too. So one that is this many
/// times slower than the processor is left out.
constexpr double mostGpuLag = 2;
/// Beside GPUs that are this many times quicker, the cores do better to keep them fed and to encode.
constexpr double mostProcessorLag = 16;

}  // namespace

Roster::Roster(const Job& job, const Crew& crew, std::int64_t pixels, double rendersAfter)
    : job_(job),
      reserve_(crew.reserve),
      steps_(static_cast<double>(pixels) * job.iterations * stepCost(job) *
             (job.volume ? job.volume->steps / 4.0 : 1)),
      rendersAfter_(rendersAfter),
      cores_(usableThreads(crew.threads)),
      threads_(static_cast<int>(std::clamp<double>(
          (steps_ + static_cast<double>(pixels) * stepsPerPixel) / stepsPerThread, 1, cores_))) {
  for (const auto& device : crew.devices) {
    if (processor_ == nullptr && device->appetite().tilesInFlight == 0)
      processor_ = &members_.emplace_back(device, job_, threads_);
  }
  working_ = static_cast<int>(members_.size());
  for (const auto& device : crew.devices) enlist(device);
}

void Roster::enlist(const std::shared_ptr<Device>& device) {
  if (std::ranges::count(members_, device, &Member::device) > 0) return;
  members_.emplace_back(device, job_, std::max(1, device->appetite().tilesInFlight));
  ++working_;
}

bool Roster::dismiss(Member& member) {
  if (member.failed.exchange(true)) return false;
  --working_;
  return true;
}

void Roster::compareSpeeds() {
  Speedometer::Reading gpus;
  for (Member& member : members_) {
    const auto [speed, best] = member.failed ? Speedometer::Reading{} : member.record->speedometer.read();
    member.speed = speed;
    if (processor_ == nullptr || &member == processor_) continue;
    // Busy cores and new buffers slow a GPU down, so it gets the benefit of the doubt.
    member.resting = best > 0 && best * mostGpuLag < processor_->speed;
    gpus = {gpus.speed + speed, gpus.best + best};
  }
  if (processor_ == nullptr) return;
  const double own = processor_->speed;
  processor_->resting = own > 0 && gpus.speed > own && gpus.best > own * mostProcessorLag;
}

int Roster::idleCores() const {
  const int idle = threads_ - processor_->threads;
  // A film's other renders compute too.
  return sparing_
             ? std::min(idle, cores_ - cores_ / coresPerSpareCore - processor_->record->speedometer.tiles())
             : idle;
}

bool Roster::isLong(double done) {
  // The first progress has also waited for tables, threads and buffers, so the pace is taken from there on.
  if (paceFrom_.done == 0 && done > 0 && done < 0.5) paceFrom_ = {watch_.seconds(), done};
  if (done <= paceFrom_.done) return false;
  const double elapsed = watch_.seconds() - paceFrom_.seconds;
  // An early estimate is rough, so it must be that much more alarming.
  const double haste = std::max(1.0, judgingSeconds / elapsed * (1 - done));
  return elapsed * (1 - done + rendersAfter_) > summonSeconds * haste * haste * (done - paceFrom_.done);
}

std::vector<Roster::Member*> Roster::review(double done) {
  const std::scoped_lock lock(mutex_);
  if (reserve_ && steps_ >= leastReserveSteps) {
    if (isLong(done)) reserve_->summon(job_);
    sparing_ =
        done < sparingShare * (1 + rendersAfter_) && cores_ >= coresPerSpareCore && reserve_->wantsCores();
    if (steps_ * (1 - done) >= leastReserveSteps) {
      for (const auto& device : reserve_->ready(job_)) enlist(device);
    }
  }
  if (members_.size() > 1) compareSpeeds();
  std::vector<Member*> wanted;
  for (Member& member : members_) {
    if (&member == processor_ || member.failed || member.resting) continue;
    // Threads would pile up behind a GPU that cannot keep up, while the processor finishes render after
    // render.
    const bool queued = member.record->speedometer.tiles() >= mostTilesOnDriver;
    if (queued && processor_ != nullptr && !processor_->failed && !processor_->resting) continue;
    for (; member.threads < member.workers; ++member.threads) wanted.push_back(&member);
  }
  return wanted;
}

std::int64_t Roster::share(const Member& member, std::int64_t pixelsLeft) const {
  const std::scoped_lock lock(mutex_);
  double all = 0;
  bool known = true;
  for (const Member& one : members_) {
    if (&one != &member && (one.failed || one.resting)) continue;
    all += one.speed;
    known &= one.speed > 0;
  }
  // Until their speeds are known, members count as a match for each other.
  const double fraction = known ? member.speed / all : 1.0 / std::max(1, working());
  // A GPU's tiles in flight share one device, so they need not shrink to finish together: it takes its whole
  // part at once, in as many tiles as it has workers.
  const auto held = static_cast<double>(&member == processor_ ? 0 : member.heldPixels.load());
  const double part = fraction * (static_cast<double>(pixelsLeft) + held);
  return static_cast<std::int64_t>(std::ceil(std::min(part / member.workers, part - held)));
}

std::vector<Contribution> Roster::contributions() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Contribution> result;
  for (const Member& member : members_) {
    if (member.finishedPixels > 0) result.push_back({member.device->info(), member.finishedPixels});
  }
  std::ranges::stable_sort(result, std::greater(), &Contribution::pixels);
  return result;
}

}  // namespace lyapunov
