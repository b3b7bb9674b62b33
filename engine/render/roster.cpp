#include "engine/render/roster.hpp"

#include <algorithm>
#include <cmath>

namespace lyapunov {

Roster::Member* Roster::enlist(const std::shared_ptr<Device>& device, int workers) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(members_, device, &Member::device_) > 0) return nullptr;
  ++working_;
  return &members_.emplace_back(device, workers);
}

bool Roster::dismiss(Member& member) {
  if (member.failed_.exchange(true)) return false;
  --working_;
  return true;
}

std::int64_t Roster::share(const Member& member, bool onProcessor, std::int64_t unclaimedPixels) const {
  const std::scoped_lock lock(mutex_);
  double othersPace = 0;
  for (const Member& other : members_) othersPace += &other == &member || other.failed_ ? 0 : other.pace();
  // Until a member has done something, it counts as a match for the others.
  const double fraction = othersPace == 0          ? 1
                          : member.doneSteps_ == 0 ? 0.5
                                                   : 1 / (1 + othersPace / member.pace());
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

void Roster::release(Member& member, std::int64_t pixels, bool finished) {
  const std::scoped_lock lock(mutex_);
  member.heldPixels_ -= pixels;
  if (finished) member.finishedPixels_ += pixels;
}

void Roster::credit(Member& member, double steps) {
  const std::scoped_lock lock(mutex_);
  member.doneSteps_ += steps;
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
