#include "app/library/session.hpp"

#include <algorithm>
#include <atomic>

#include "backends/backends.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/process.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov::api {
namespace {

constexpr std::size_t mostKeptSurveys = 32;
/// The longest kernel takes a driver a few seconds to build.
constexpr double driverPatienceSeconds = 60;

std::atomic<int> firstToCompute = 0;
std::atomic<int> openSessions = 0;

bool isForkedChild() { return firstToCompute != 0 && firstToCompute != processId(); }

Error publicError(const std::exception& error, const std::function<std::string(const Mention&)>& words) {
  const auto* known = dynamic_cast<const lyapunov::Error*>(&error);
  if (known == nullptr) return {Error::Kind::Failed, messageOf(error)};
  lyapunov::Error::Parts parts = known->parts();
  for (Mention& mention : parts.mentions) mention = {words(mention)};
  if (!parts.inFile && !parts.setting.empty()) parts.setting = words({parts.setting});
  using enum lyapunov::Error::Kind;
  return {parts.kind == BadInput      ? Error::Kind::BadInput
          : parts.kind == Interrupted ? Error::Kind::Interrupted
                                      : Error::Kind::Failed,
          lyapunov::Error(parts).what()};
}

}  // namespace

void requireDrivers() {
  if (!isForkedChild()) return;
  throw failure("a GPU's driver cannot be used in a process that was forked from one that had computed")
      .advise("use {}, or spawn the process", {{"backend", "cpu"}});
}

Session::Session(Wording wording) : wording_(std::move(wording)) { ++openSessions; }

Session::~Session() {
  if (isForkedChild()) {
    std::ignore = kept_.release();
    return;
  }
  kept_.reset();
  if (--openSessions == 0) awaitDetached(driverPatienceSeconds);
}

void Session::guard(int threads, const std::function<void()>& work) {
  int nobody = 0;
  firstToCompute.compare_exchange_strong(nobody, processId());
  try {
    withThreads(isForkedChild() ? 1 : usableThreads(threads), work);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw publicError(error, words());
  }
}

Crew Session::crew(const Means& means) {
  const std::string backend = lowerCase(trimmed(means.backend));
  // A render checks its own precision, and every device has this one.
  constexpr Precision any = Precision::F32;
  if (isForkedChild()) {
    if (backend != "auto" && !backend.starts_with("cpu")) requireDrivers();
    return chooseCrew(backend == "auto" ? "cpu" : means.backend, any, 1);
  }
  std::unique_lock lock(kept_->mutex);
  auto found = kept_->crews.find(backend);
  if (found == kept_->crews.end()) {
    lock.unlock();  // Other calls need not wait for a driver to start.
    const Crew chosen = chooseCrew(means.backend, any);
    lock.lock();
    found = kept_->crews.emplace(backend, chosen).first;
  }
  Crew kept = found->second;
  kept.threads = means.threads;
  return kept;
}

Scene Session::surveyed(const Scene& scene, const Means& means, const std::stop_token& stop) {
  if (!needsSurvey(scene)) return scene;
  if (isForkedChild()) return lyapunov::surveyed(scene, processor(means), stop);
  auto& surveys = kept_->surveys;
  std::unique_lock lock(kept_->mutex);
  const auto known = std::ranges::find(surveys, scene, &std::pair<Scene, Scene>::first);
  if (known != surveys.end()) return known->second;
  lock.unlock();
  Scene result = lyapunov::surveyed(scene, processor(means), stop);
  lock.lock();
  surveys.emplace_front(scene, result);
  if (surveys.size() > mostKeptSurveys) surveys.pop_back();
  return result;
}

std::function<std::string(const Mention&)> Session::words() const {
  if (!wording_) return plainWords;
  return [wording = wording_](const Mention& mention) { return wording(mention.setting, mention.value); };
}

}  // namespace lyapunov::api
