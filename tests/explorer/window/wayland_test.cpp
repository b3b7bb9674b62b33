#include <regex>

#include "tests/explorer/window/desktop.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {

TEST_CASE("on Wayland at scale 2 the window takes 85% of the screen's width") {
  // GLFW needs a pointer, which Weston has only inside an X server.
  const Desktop desktop;
  const std::string folder = desktop.folder.path().string();
  const Process weston({"env", desktop.display(), "XDG_RUNTIME_DIR=" + folder, "weston", "--no-config",
                        "--backend=x11-backend.so", "--use-pixman", "--socket=wayland", "--width=800",
                        "--height=500", "--scale=2"});
  desktop.awaitFile("wayland");
  // scripts/test puts Debian 12's GLFW for Wayland there.
  const Process explorer({"env", "-u", "DISPLAY", "WAYLAND_DISPLAY=wayland", "WAYLAND_DEBUG=client",
                          "XDG_SESSION_TYPE=wayland", "XDG_RUNTIME_DIR=" + folder, "XDG_STATE_HOME=" + folder,
                          "LD_LIBRARY_PATH=" + std::string(LYAPUNOV_BINARY_DIR) + "/glfw-wayland",
                          builtProgram("lyapunov-explorer"), "--backend", "cpu"});
  std::string log;
  const auto logged = [&](const char* text) { return log.find(text) != std::string::npos; };
  const auto bufferWidths = [&] {
    // A cursor's buffer is narrower, and has an offset.
    const std::regex buffer(R"(create_buffer\(new id \S+ 0, (\d{4}),)");
    std::vector<int> widths;
    for (std::sregex_iterator at(log.begin(), log.end(), buffer); at != std::sregex_iterator(); ++at)
      widths.push_back(std::stoi((*at)[1]));
    return widths;
  };
  REQUIRE(eventually([&] {
    log = explorer.errSoFar();
    return logged("there is no display") || (logged("set_buffer_scale(2)") && !bufferWidths().empty());
  }));
  if (logged("there is no display")) return skip("GLFW is not built for Wayland");
  CHECK(bufferWidths().front() == 1360);
}

}  // namespace lyapunov::test
