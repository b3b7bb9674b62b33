#include "engine/base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <thread>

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
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, body, tbb::simple_partitioner()); });
}

void withThreads(int threads, const std::function<void()>& work) {
  if (threads >= availableThreads() || threads == tbb::this_task_arena::max_concurrency()) return work();
  tbb::task_arena(threads).execute(work);
}

}  // namespace lyapunov
