#pragma once

#include <deque>
#include <lyapunov/control.hpp>
#include <map>
#include <mutex>
#include <optional>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/render/crew.hpp"

namespace lyapunov::api {

/// The settings that say what computes a scene.
struct Means {
  std::string backend = "auto";
  int threads = 0;
  bool cycleExit = true;
};

/// What an Engine keeps between calls.
///
/// A forked child has none of its parent's threads, and may have inherited any lock that they held. So if the
/// parent had computed, the child touches nothing kept here, no driver and no thread pool.
class Session {
 public:
  explicit Session(Wording wording);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Every public call's work goes through this, which limits its threads and words its errors.
  template <class Work>
  auto run(const Means& means, const Work& work) {
    std::optional<decltype(work())> result;
    guard(means.threads, [&] { result.emplace(work()); });
    return *std::move(result);
  }
  void guard(int threads, const std::function<void()>& work);

  Crew crew(const Means& means);
  Crew processor(const Means& means) { return crew({"cpu", means.threads}); }
  Scene surveyed(const Scene& scene, const Means& means, const std::stop_token& stop);

  const Wording& wording() const { return wording_; }
  std::function<std::string(const Mention&)> words() const;

 private:
  struct Kept {
    std::mutex mutex;
    std::map<std::string, Crew> crews;
    std::deque<std::pair<Scene, Scene>> surveys;  ///< Before and after.
  };

  Wording wording_;
  std::unique_ptr<Kept> kept_ = std::make_unique<Kept>();
};

/// How a result finds the session that made it, or a new one once that has closed.
class SessionLink {
 public:
  explicit SessionLink(const std::shared_ptr<Session>& session)
      : session_(session), wording_(session->wording()) {}

  std::shared_ptr<Session> open() const {
    const std::shared_ptr<Session> session = session_.lock();
    return session ? session : std::make_shared<Session>(wording_);
  }

 private:
  std::weak_ptr<Session> session_;
  Wording wording_;
};

/// Throws in a forked child whose parent had computed.
void requireDrivers();

}  // namespace lyapunov::api
