#pragma once

#include <string>
#include <vector>

#include "app/program/command.hpp"

namespace lyapunov {

struct Request {
  const Command* command = nullptr;  ///< Null if the user asked for the help or the version.
  Arguments arguments;
  std::string help;  ///< Empty unless the user asked for it, or a shell for completions.
};

/// `words` leaves out the program's own name. Throws bad input.
Request parseCommandLine(const CommandSet& program, const std::vector<std::string>& words);

}  // namespace lyapunov
