#include "engine/render/roster.hpp"

#include <algorithm>
#include <cmath>

namespace lyapunov {

Roster::Member* Roster::enlist(const std::shared_ptr<Device>& device, int workers, double pace) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(members_, device, &Member::device_) > 0) return nullptr;
  ++working_;
  return &members_.emplace_back(device, workers, pace);
}

bool Roster::dismiss(Member& member) {
  if (member.failed_.exchange(true)) return false;
  --working_;
  return true;
}

std::int64_t Roster::share(const Member& member, bool onProcessor, std::int64_t unclaimedPixels) const {
  const std::scoped_lock lock(mutex_);
  double totalPace = member.pace_;
  for (const Member& other : members_) totalPace += &other == &member || other.failed_ ? 0 : other.pace_;
  const double fraction = member.pace_ / totalPace;
  if (onProcessor)
    return static_cast<std::int64_t>(fraction * static_cast<double>(unclaimedPixels) / member.workers_);

  // A GPU's tiles in flight share one device, so they need not shrink to finish together: it takes its whole
  // part at once, in as many tiles as it has workers.
  const auto held = static_cast<double>(member.heldPixels_);
  const double part = fraction * (static_cast<double>(unclaimedPixels) + held);
  return static_cast<std::int64_t>(std::ceil(std::min(part / member.workers_, part - held)));
}

void Roster::claim(Member& member, std::int64_t pixels) {
  const std::scoped_lock lock(mutex_);
  member.heldPixels_ += pixels;
}

void Roster::release(Member& member, std::int64_t pixels, bool finished, double paceChange) {
  const std::scoped_lock lock(mutex_);
  member.heldPixels_ -= pixels;
  if (finished) member.finishedPixels_ += pixels;
  member.pace_ = std::max(1.0, member.pace_ + paceChange);
}

std::vector<Contribution> Roster::contributions() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Contribution> result;
  for (const Member& member : members_) {
    if (member.finishedPixels_ > 0) result.push_back({member.device_->info(), member.finishedPixels_});
  }
  std::ranges::stable_sort(result, std::greater(), &Contribution::pixels);
  return result;
}

}  // namespace lyapunov
