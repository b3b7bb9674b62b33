#pragma once

#include <string>
#include <string_view>

#include "engine/platform/desktop.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// One word of a POSIX shell, quoted only if it has to be.
std::string shellWord(std::string_view text);

/// A setting as its option: `--swap-axes`, `--size 8x8`.
std::string optionWords(const Mention& mention);

/// `lyapunov render ...` with the options that give exactly this scene. It names no output.
std::string commandLine(const Scene& marked, Shell shell = Shell::Posix);

}  // namespace lyapunov
