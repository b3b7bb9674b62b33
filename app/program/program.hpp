#pragma once

#include <exception>
#include <stop_token>
#include <string_view>
#include <vector>

#include "app/program/command.hpp"

namespace lyapunov {

struct Invocation {
  Arguments arguments;
  std::stop_token stop;  ///< Ctrl-C, a request to end, or a closed terminal.
};

/// All of `main`. It leaves the process at once only if a driver is busy with work that nobody wants any
/// more.
int runProgram(const CommandSet& program, int argc, char** argv);

/// Its middle part: parses the words, and runs their command or prints the help. Errors are thrown.
int runCommandLine(const CommandSet& program, const std::vector<std::string>& words, Invocation& invocation);

struct Ending {
  int status;  ///< 1 failed, 2 bad input, 130 interrupted.
  std::string message;
};

/// What an error means for the program.
Ending endingOf(const std::exception& error);

/// One line on stderr: `lyapunov: message`.
void tell(std::string_view message);

}  // namespace lyapunov
