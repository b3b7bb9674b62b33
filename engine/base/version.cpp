#include "engine/base/version.hpp"

namespace lyapunov {

std::string_view version() { return LYAPUNOV_VERSION; }

}  // namespace lyapunov
