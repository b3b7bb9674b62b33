#pragma once

#include <algorithm>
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
  /// The options that the help shows first, by name. With none, it shows them all.
  std::vector<std::string> common;
  /// What follows the command's name in each.
  std::vector<std::string> examples;

  /// The option that takes words with no `--name` before them, or null.
  const Option* loneWords() const {
    const auto found = std::ranges::find_if(options, &Option::standsAlone);
    return found == options.end() ? nullptr : &*found;
  }
};

struct CommandSet {
  std::string name;
  std::string summary;
  std::vector<Command> commands;
};

}  // namespace lyapunov
