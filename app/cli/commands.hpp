#pragma once

#include "app/program/command.hpp"

namespace lyapunov {

Command renderCommand();
Command presetsCommand();

}  // namespace lyapunov
