#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lyapunov {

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
