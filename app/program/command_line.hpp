#pragma once

#include <string>
#include <string_view>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// `Windows` is both Command Prompt and PowerShell.
enum class Shell { Posix, Windows };

/// The one that this system's users paste into.
#ifdef _WIN32
inline constexpr Shell usualShell = Shell::Windows;
#else
inline constexpr Shell usualShell = Shell::Posix;
#endif

/// One word of a POSIX shell, quoted only if it has to be.
std::string shellWord(std::string_view text);

/// A setting as its option: `--swap-axes`, `--size 8x8`.
std::string optionWords(const Mention& mention);

/// `lyapunov render ...` with the options that give exactly this scene. It names no output.
std::string commandLine(const Scene& marked, Shell shell = Shell::Posix);

}  // namespace lyapunov
