#include "engine/platform/desktop.hpp"

namespace lyapunov {

std::vector<std::string> driveRoots() { return {}; }

std::vector<std::filesystem::path> scriptFonts() {
  if (desktopKind == DesktopKind::Mac) return {"/System/Library/Fonts/Supplemental/Arial Unicode.ttf"};
  return {"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
          "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
          "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"};
}

void leaveConsole() {}

void showIfUnseen(const std::string& /*error*/) {}

}  // namespace lyapunov
