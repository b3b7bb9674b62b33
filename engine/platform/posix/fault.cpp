#include "engine/platform/fault.hpp"

#include <cerrno>

namespace lyapunov {

SystemFault lastFault() { return SystemFault(static_cast<std::errc>(errno)); }

}  // namespace lyapunov
