#pragma once

#include <bitset>
#include <span>

#include "app/program/program.hpp"
#include "engine/render/crew.hpp"

namespace lyapunov {

class Link;

/// A rank's part of its host.
struct HostShare {
  int rank = 0;  ///< Among the host's.
  int ranks = 1;
  int threads = 1;
};

/// As large as Linux's cpu_set_t.
using Cores = std::bitset<1024>;

/// `allowed` has the cores that each of a host's ranks may run on. Those that overlap divide them evenly.
int threadsOfRank(std::span<const Cores> allowed, int rank);

/// Deals a backend's GPUs out to a host's ranks. With fewer GPUs than ranks, several ranks use each.
Devices gpusOfRank(Devices devices, const HostShare& share);

/// Every rank calls it, before it starts a thread for rendering. If the binding that mpirun applies unasked
/// would leave some of its cores idle, this undoes it.
HostShare claimHostShare(const Link& link);

/// The rank's part of what --backend and --threads choose. The invocation keeps it alive.
Crew shareOfCrew(const Arguments& arguments, Precision precision, const HostShare& share);

}  // namespace lyapunov
