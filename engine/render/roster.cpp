#include "engine/render/roster.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/parallel.hpp"

namespace lyapunov {
namespace {

/// About a third of a millisecond on one core, which is worth waking a thread for.
constexpr double stepsPerThread = 1e7;
/// Starting a GPU driver takes from 0.15 to 0.9 s, so the reserve is summoned only with this much left to do,
/// as judged after enough time for a fair estimate.
constexpr double summonSeconds = 0.25;
constexpr double judgingSeconds = 0.02;
/// Below this many iterations, a GPU that is ready would not repay its threads and transfers.
constexpr double leastReserveSteps = 1e9;
/// With every core busy, a driver starts slowly and a GPU waits for its threads to wake.
constexpr int coresPerSpareCore = 4;

}  // namespace

Roster::Roster(const Job& job, const Crew& crew, std::int64_t pixels, double rendersAfter)
    : job_(job),
      reserve_(crew.reserve),
      steps_(static_cast<double>(pixels) * job.iterations),
      rendersAfter_(rendersAfter),
      threads_(static_cast<int>(
          std::clamp<double>((steps_ + static_cast<double>(pixels) * stepsPerPixel) / stepsPerThread, 1,
                             usableThreads(crew.threads)))) {
  for (const auto& device : crew.devices) {
    if (processor_ == nullptr && device->appetite().tilesInFlight == 0)
      processor_ = &members_.emplace_back(device, threads_);
    enlist(device);
  }
}

void Roster::enlist(const std::shared_ptr<Device>& device) {
  if (std::ranges::count(members_, device, &Member::device) > 0) return;
  members_.emplace_back(device, std::max(1, device->appetite().tilesInFlight));
}

int Roster::working() const {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(
      std::ranges::count_if(members_, [](const Member& member) { return !member.failed; }));
}

int Roster::idleCores() const {
  const bool spare = working() > 1 || (reserve_ && reserve_->starting());
  return threads_ - (spare ? threads_ / coresPerSpareCore : 0) - processor_->threads;
}

std::vector<Roster::Member*> Roster::review(double done) {
  const std::scoped_lock lock(mutex_);
  if (reserve_) {
    // An early estimate is rough, so it must be that much more alarming.
    const double elapsed = watch_.seconds();
    const double haste = std::max(1.0, judgingSeconds / elapsed * (1 - done));
    const double left = 1 - done + rendersAfter_;
    if (done > 0 && elapsed * left > summonSeconds * haste * haste * done) reserve_->summon(job_);
    if (steps_ * (1 - done) >= leastReserveSteps) {
      for (const auto& device : reserve_->ready(job_)) enlist(device);
    }
  }
  std::vector<Member*> wanted;
  for (Member& member : members_) {
    for (; &member != processor_ && member.threads < member.workers; ++member.threads)
      wanted.push_back(&member);
  }
  return wanted;
}

std::int64_t Roster::share(const Member& member, std::int64_t unclaimedPixels) const {
  const std::scoped_lock lock(mutex_);
  const auto pace = [](const Member& its) { return (its.doneSteps + 1) / its.sinceJoining.seconds(); };
  double othersPace = 0;
  for (const Member& other : members_) othersPace += &other == &member || other.failed ? 0 : pace(other);
  // Until a member has done something, it counts as a match for the others.
  const double fraction = othersPace > 0 && member.doneSteps == 0 ? 0.5 : 1 / (1 + othersPace / pace(member));
  // A GPU's tiles in flight share one device, so they need not shrink to finish together: it takes its whole
  // part at once, in as many tiles as it has workers.
  const auto held = static_cast<double>(&member == processor_ ? 0 : member.heldPixels.load());
  const double part = fraction * (static_cast<double>(unclaimedPixels) + held);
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
