#include "engine/base/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <thread>

#include "engine/base/address_space.hpp"

#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define LYAPUNOV_THREAD_SANITIZER
#endif
#elif defined(__SANITIZE_THREAD__)
#define LYAPUNOV_THREAD_SANITIZER
#endif

#ifdef LYAPUNOV_THREAD_SANITIZER
#include <atomic>
#include <future>
#include <vector>
#endif

namespace lyapunov {

int availableThreads() {
  // Asked on a new thread, the answer is the machine's and not that of an arena that the caller is in.
  static const int count = [] {
    int found = 1;
    std::thread([&] { found = tbb::this_task_arena::max_concurrency(); }).join();
    // A thread maps a stack and 64 MiB for malloc, and oneTBB aborts if it cannot start one.
    constexpr int mebibytesPerThread = 128;
    const auto fitting =
        static_cast<int>(std::clamp<std::int64_t>(addressSpaceMebibytes() / mebibytesPerThread, 1, found));
    if (fitting < found) {
      static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, fitting);
    }
    return fitting;
  }();
  return count;
}

int usableThreads(int asked) { return asked > 0 ? std::min(asked, availableThreads()) : availableThreads(); }

void parallelFor(int count, const std::function<void(int)>& body) {
  if (count == 1 || availableThreads() == 1) {
    for (int index = 0; index < count; ++index) body(index);
    return;
  }
#ifdef LYAPUNOV_THREAD_SANITIZER
  // ThreadSanitizer cannot see how oneTBB's library orders its threads. Plain ones promise the same order, no
  // more, so it reports real races and only those.
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int index = next++; index < count; index = next++) body(index);
  };
  std::vector<std::future<void>> others;
  while (std::ssize(others) + 1 < std::min(count, tbb::this_task_arena::max_concurrency())) {
    others.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& other : others) other.get();
#else
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, body, tbb::simple_partitioner()); });
#endif
}

void withThreads(int threads, const std::function<void()>& work) {
  if (threads >= availableThreads() || threads == tbb::this_task_arena::max_concurrency()) return work();
  tbb::task_arena(threads).execute(work);
}

}  // namespace lyapunov
