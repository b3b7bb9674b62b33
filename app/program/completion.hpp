#pragma once

#include <span>
#include <string>

#include "app/program/command.hpp"

namespace lyapunov {

/// What `--complete WORD...` prints for the scripts in packaging/completions. The last word is the one being
/// typed. The first line is `files` if a file's name will do too, and else `words`. Each other line is a word
/// that could stand there, a tab and its help.
std::string completionsOf(const CommandSet& program, std::span<const std::string> words);

}  // namespace lyapunov
