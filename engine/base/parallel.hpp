#pragma once

#include <functional>

namespace lyapunov {

/// The cores that this process may run on.
int availableThreads();
/// As many of those as were asked for, where 0 asks for all.
int usableThreads(int asked);

/// Calls body(0) to body(count - 1) on oneTBB's threads and rethrows the first exception. While it waits,
/// the calling thread takes no unrelated work, so it may hold a lock.
void parallelFor(int count, const std::function<void(int)>& body);

/// Runs `work`, giving it and every parallelFor inside it `threads` threads in all.
void withThreads(int threads, const std::function<void()>& work);

}  // namespace lyapunov
