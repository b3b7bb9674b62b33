#pragma once

#include <string>

#include "app/program/command.hpp"

namespace lyapunov {

/// The commands and options in roff, for the program's manual page. `--help=roff` prints it.
std::string optionsInRoff(const CommandSet& program);

}  // namespace lyapunov
