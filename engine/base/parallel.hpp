#pragma once

#include <functional>
#include <thread>

namespace lyapunov {

/// The cores that this process may run on.
int availableThreads();
/// As many of those as were asked for, where 0 asks for all.
int usableThreads(int asked);

/// Runs `copies` of `work`, each on a thread that may block: this one, and new ones. Together with all
/// their helpers they get `threads` threads, so a copy that ends frees one for the others.
void withThreads(int threads, const std::function<void()>& work, int copies = 1);

/// Asks for up to this many more helpers.
using Recruit = std::function<void(int count)>;

/// Runs `work` on this thread, which leads, and on the helpers that it recruits from oneTBB: at most `most`
/// threads at once. It must not throw. A helper must return where it would wait, and may never come. While
/// the leader waits for its helpers it takes no unrelated work, so it may hold a lock.
void shareWork(int most, const std::function<void(const Recruit& recruit, bool leads)>& work);

/// Shares out the calls body(0) to body(count - 1), and rethrows the first exception.
void parallelFor(int count, const std::function<void(int)>& body);

/// For work that a driver can hold up for seconds, so that the caller may have to detach the thread. The work
/// owns all that it uses, and must not throw.
[[nodiscard]] std::thread startDetachable(std::function<void()> work);
/// Whether all of that has ended in time. Statics must not be destroyed until it has.
bool awaitDetached(double seconds);

}  // namespace lyapunov
