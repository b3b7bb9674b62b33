#include "engine/base/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <utility>
#include <vector>

#include "engine/base/stopwatch.hpp"
#include "engine/platform/machine.hpp"

namespace lyapunov {
namespace {

struct ThreadBudget {
  int threads;
  std::atomic<int> free;
};
thread_local ThreadBudget* currentBudget = nullptr;

/// The caller has taken one of the budget's threads, which this gives back.
void spend(ThreadBudget& budget, const std::function<void()>& work) {
  const auto leave = [outer = std::exchange(currentBudget, &budget)](ThreadBudget* spent) {
    currentBudget = outer;
    ++spent->free;
  };
  const std::unique_ptr<ThreadBudget, decltype(leave)> scope(&budget, leave);
  work();
}

std::atomic<int> detachedThreads = 0;

bool takeOne(std::atomic<int>& count) {
  int seen = count;
  while (seen > 0 && !count.compare_exchange_weak(seen, seen - 1)) continue;
  return seen > 0;
}

}  // namespace

int availableThreads() {
  static const int count = [] {
    const int found = tbb::info::default_concurrency();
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

void withThreads(int threads, const std::function<void()>& work, int copies) {
  if (copies == 1 && currentBudget != nullptr && currentBudget->threads <= threads) return work();
  ThreadBudget budget{threads, threads - copies};
  const auto copy = [&] {
    if (threads == 1 || threads >= availableThreads()) return spend(budget, work);
    // Without an arena of this size, each call for help would wake a thread on every core.
    tbb::task_arena(threads).execute([&] { spend(budget, work); });
  };
  std::vector<std::future<void>> others(copies - 1);
  for (std::future<void>& other : others) other = std::async(std::launch::async, copy);
  copy();
  for (std::future<void>& other : others) other.get();
}

void shareWork(int most, const std::function<void(const Recruit& recruit, bool leads)>& work) {
  if (currentBudget == nullptr) return withThreads(availableThreads(), [&] { shareWork(most, work); });
  ThreadBudget& budget = *currentBudget;
  if (std::min(most, budget.threads) <= 1) return work([](int /*count*/) {}, true);
  std::atomic<int> sharing = 1;
  tbb::task_group helpers;
  const Recruit recruit = [&](int count) {
    for (; count > 0 && sharing < most && takeOne(budget.free); --count) {
      ++sharing;
      helpers.run([&] {
        spend(budget, [&] { work(recruit, false); });
        --sharing;
      });
    }
  };
  tbb::this_task_arena::isolate([&] {
    work(recruit, true);
    helpers.wait();
  });
}

void parallelFor(int count, const std::function<void(int)>& body) {
  std::atomic<int> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr error;
  shareWork(count, [&](const Recruit& recruit, bool /*leads*/) {
    try {
      for (int index = next++; index < count && !failed; index = next++) {
        recruit(count - next);
        body(index);
      }
    } catch (...) {
      if (!failed.exchange(true)) error = std::current_exception();
    }
  });
  if (error) std::rethrow_exception(error);
}

std::thread startDetachable(std::function<void()> work) {
  ++detachedThreads;
  std::shared_ptr<void> counted(nullptr, [](void* /*none*/) { --detachedThreads; });
  return std::thread(
      [counted = std::move(counted), own = std::move(work)]() mutable { std::exchange(own, {})(); });
}

bool awaitDetached(double seconds) {
  for (const Stopwatch watch; detachedThreads > 0 && watch.seconds() < seconds;) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return detachedThreads == 0;
}

}  // namespace lyapunov
