#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace lyapunov {

/// What `main` does first. Afterwards the standard streams are open and carry bytes as they are, and a closed
/// pipe shows as a failed write. Returns the arguments, as UTF-8.
std::vector<std::string> startProgram(int argc, char** argv);

/// A second signal that comes at once, as from `timeout`, must not cut the removal of unfinished files short.
constexpr std::chrono::seconds interruptionGrace{1};

/// The token is stopped by Ctrl-C, by a request to end, and by closing the terminal. Another of those, after
/// the grace, ends a program that is stuck, with this status. Call it before there are other threads.
std::stop_token watchForInterruption(int status);

/// Runs no destructor, and no code of any library.
[[noreturn]] void leaveAtOnce(int status);

bool errorsGoToTerminal();
/// Standard error. A console shows UTF-8 whatever its code page, as it does from fmt::print. It never throws.
void writeToErrors(const std::string& text);

std::optional<std::string> environmentValue(const char* name);
void setEnvironmentValue(const char* name, const std::string& value);

int processId();

}  // namespace lyapunov
