#include <atomic>
#include <memory>
#include <stop_token>
#include <thread>

#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {

TEST_CASE("a thread's variables are destroyed as it ends, while the pool's threads end too") {
  // With its last user the pool ends, so the main thread must not be one.
  const auto shared = std::make_shared<int>();
  std::atomic<int> calls = 0;
  for (int round = 0; round < 300; ++round) {
    std::thread([&] {
      parallelFor(64,
                  [&](int /*index*/) { calls += std::this_thread::get_id() != std::thread::id() ? 1 : 0; });
      thread_local const std::shared_ptr<int> first = shared;
      thread_local const std::shared_ptr<int> second = shared;
    }).join();
  }
  CHECK(calls == 300 * 64);
  CHECK(shared.use_count() == 1);
}

TEST_CASE("a stop callback that is destroyed as it runs is waited for, and no longer") {
  int finished = 0;
  for (int round = 0; round < 3000; ++round) {
    std::stop_source source;
    std::atomic<bool> running = false;
    std::jthread stopper;
    {
      const std::stop_callback callback(source.get_token(), [&] {
        running = true;
        // It ends at each moment of the destructor's wait in turn.
        for (const Stopwatch watch; watch.seconds() < round * 5e-9;) continue;
        ++finished;
      });
      stopper = std::jthread([&] { source.request_stop(); });
      while (!running) std::this_thread::yield();
    }
    REQUIRE(finished == round + 1);
  }
}

}  // namespace lyapunov::test
