#pragma once

#include "app/program/command.hpp"

namespace lyapunov {

Command renderCommand();
Command pointCommand();
Command curveCommand();
Command animateCommand();
Command discoverCommand();
Command presetsCommand();
Command devicesCommand();
Command benchCommand();
Command verifyCommand();
Command kernelCommand();

/// `lyapunov`, with all of them.
CommandSet commandLineProgram();

}  // namespace lyapunov
