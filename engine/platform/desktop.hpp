#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lyapunov {

/// `Windows` is both Command Prompt and PowerShell.
enum class Shell { Posix, Windows };

/// The one that this system's users paste into.
#ifdef _WIN32
inline constexpr Shell usualShell = Shell::Windows;
#else
inline constexpr Shell usualShell = Shell::Posix;
#endif

enum class DesktopKind { Unix, Windows, Mac };

#if defined(_WIN32)
inline constexpr DesktopKind desktopKind = DesktopKind::Windows;
#elif defined(__APPLE__)
inline constexpr DesktopKind desktopKind = DesktopKind::Mac;
#else
inline constexpr DesktopKind desktopKind = DesktopKind::Unix;
#endif

/// Such as `C:\`. There are none where all folders are in one tree.
std::vector<std::string> driveRoots();

/// Where the system may have fonts for Chinese, Japanese, Korean and other scripts.
std::vector<std::filesystem::path> scriptFonts();

/// Windows's shells do not wait for a program with a window, so their later Ctrl-C is not meant for it.
void leaveConsole();

/// Shows a message box, if this is a program with a window whose standard error leads nowhere.
void showIfUnseen(const std::string& error);

}  // namespace lyapunov
