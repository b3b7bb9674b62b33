#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/program/arguments.hpp"

namespace lyapunov {

struct Invocation;

struct Command {
  std::string name;  ///< Empty for the only command of a program that has no subcommands.
  std::string summary;
  Options options;
  /// Returns the exit status, or throws an Error.
  std::function<int(Invocation&)> run;
};

struct CommandSet {
  std::string name;
  std::string summary;
  std::vector<Command> commands;
};

}  // namespace lyapunov
