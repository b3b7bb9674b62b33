#pragma once

#include <string>

#include "app/program/command.hpp"

namespace lyapunov {

/// What `--help` prints for a program with several commands.
std::string programHelp(const CommandSet& program);

/// Examples and the common options, and then the others: by name or, with `all`, each with its help.
std::string commandHelp(const CommandSet& program, const Command& command, bool all);

}  // namespace lyapunov
