#pragma once

#include <functional>

#include "app/mpi/cluster/link.hpp"

namespace lyapunov {

/// The life of every rank but 0: it works on what it is ordered to, until it is dismissed or stopped. Its
/// errors and warnings go to rank 0.
void assist(Link& link, const std::stop_token& stop, const std::function<Crew(Precision)>& chooseCrew);

}  // namespace lyapunov
