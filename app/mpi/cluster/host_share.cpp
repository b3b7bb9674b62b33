#include "app/mpi/cluster/host_share.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "app/mpi/cluster/link.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "backends/gpu_reserve.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {
namespace {

/// How Open MPI 4 passes on --bind-to, --cpu-set, --map-by and --rankfile.
constexpr std::array placementSettings{
    "OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_cpu_set", "OMPI_MCA_hwloc_base_cpu_list",
    "OMPI_MCA_rmaps_base_mapping_policy", "OMPI_MCA_orte_rankfile",      "OMPI_MCA_rmaps_rank_file_path"};

bool boundUnasked() {
  const auto isSet = [](const char* name) { return std::getenv(name) != nullptr; };
  return isSet("OMPI_MCA_orte_bound_at_launch") && std::ranges::none_of(placementSettings, isSet);
}

/// Empty if the system does not say.
Cores coresOf(pid_t process) {
  cpu_set_t set{};
  sched_getaffinity(process, sizeof set, &set);
  return std::bit_cast<Cores>(set);
}

std::vector<Cores> coresOfHostRanks(const Link& link) {
  const Cores own = coresOf(0);
  const Bytes bytes = link.gatherOnHost({reinterpret_cast<const std::uint8_t*>(&own), sizeof own});
  std::vector<Cores> all(bytes.size() / sizeof own);
  std::memcpy(static_cast<void*>(all.data()), bytes.data(), bytes.size());
  return all;
}

}  // namespace

int threadsOfRank(std::span<const Cores> allowed, int rank) {
  const Cores& own = allowed[rank];
  const auto overlaps = [&](const Cores& other) { return (own & other).any(); };
  const auto sharers = std::max<std::size_t>(1, std::ranges::count_if(allowed, overlaps));
  const std::size_t place = std::ranges::count_if(allowed.first(rank), overlaps);
  return std::max(1, static_cast<int>((own.count() + sharers - 1 - place) / sharers));
}

Devices gpusOfRank(Devices devices, const HostShare& share) {
  if (devices.empty() || !devices.front()->info().isGpu()) return {};
  // A rank with only the integrated GPU would wait for it while the discrete one had time to spare.
  std::erase_if(devices, [best = devices.front()->info().kind](const auto& device) {
    return device->info().kind != best;
  });
  // In this order a rank has the same hardware under every backend.
  std::ranges::stable_sort(devices, {}, [](const auto& device) { return device->info().uuid; });
  Devices own;
  for (std::size_t index = share.rank % devices.size(); index < devices.size(); index += share.ranks) {
    own.push_back(devices[index]);
  }
  return own;
}

HostShare claimHostShare(const Link& link) {
  Cores used;
  for (const Cores& cores : coresOfHostRanks(link)) used |= cores;
  if (const Cores launcher = coresOf(getppid()); boundUnasked() && (launcher & ~used).any()) {
    const auto set = std::bit_cast<cpu_set_t>(launcher);
    sched_setaffinity(0, sizeof set, &set);
  }
  const std::vector<Cores> allowed = coresOfHostRanks(link);
  return {link.rankOnHost(), static_cast<int>(allowed.size()), threadsOfRank(allowed, link.rankOnHost())};
}

Crew shareOfCrew(const Arguments& arguments, Precision precision, const HostShare& share) {
  Crew crew = resolveCrew(arguments, precision);
  if (crew.threads == 0) crew.threads = share.threads;
  if (crew.reserve) {
    std::vector<DeviceSearch> searches = driverSearches();
    for (DeviceSearch& search : searches) search = [all = search, share] { return gpusOfRank(all(), share); };
    crew.reserve = makeGpuReserve(crew.devices.front(), std::move(searches));
  } else if (crew.devices.front()->info().isGpu()) {
    crew.devices = gpusOfRank(devicesNamed(arguments.text("--backend").value()), share);
  }
  return crew;
}

}  // namespace lyapunov
