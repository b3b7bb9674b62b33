#include "engine/platform/desktop.hpp"

namespace lyapunov {

std::vector<std::string> driveRoots() { return {}; }

void leaveConsole() {}

void showIfUnseen(const std::string& /*error*/) {}

}  // namespace lyapunov
