#include "engine/base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <thread>

#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define LYAPUNOV_THREAD_SANITIZER
#endif
#elif defined(__SANITIZE_THREAD__)
#define LYAPUNOV_THREAD_SANITIZER
#endif

#ifdef LYAPUNOV_THREAD_SANITIZER
#include <algorithm>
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
    return found;
  }();
  return count;
}

void parallelFor(int count, const std::function<void(int)>& body) {
  if (count == 1) return body(0);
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
