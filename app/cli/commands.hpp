#pragma once

#include "app/program/command.hpp"

namespace lyapunov {

Command renderCommand();
Command animateCommand();
Command presetsCommand();
Command devicesCommand();
Command benchCommand();
Command verifyCommand();
Command kernelCommand();

}  // namespace lyapunov
