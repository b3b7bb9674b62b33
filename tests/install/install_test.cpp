#include "engine/base/version.hpp"
#include "tests/cli/shell.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {

TEST_CASE("an installation can be moved, and has the shader compiler and a manual") {
  const TempFolder folder;
  const Finished installed = run({"env", "-u", "DESTDIR", LYAPUNOV_CMAKE, "--install", LYAPUNOV_BINARY_DIR,
                                  "--component", "lyapunov", "--prefix", folder / "first"});
  INFO(installed.err);
  REQUIRE(installed.status == 0);
  succeed(folder, "mv first moved && ln -s moved/bin/lyapunov link");

  const auto isVulkan = [](const auto& device) { return device->info().backend == "vulkan"; };
  const std::string backend = std::ranges::any_of(allDevices(), isVulkan) ? "vulkan" : "cpu";
  const Finished drawn = shell(
      folder, "./link render --formula 'r*x*(1-x)' --size 8x8 --precision f32 -o a.png --backend " + backend);
  INFO(drawn.err);
  CHECK(drawn.status == 0);

  CHECK_THAT(succeed(folder, "gzip -dc moved/share/man/man1/lyapunov.1.gz"),
             mentions("\"Lyapunov " + std::string(version()) + "\"") && mentions(".SS lyapunov animate\n") &&
                 mentions(R"(\fB\&\-\-size\fR \fI\&1920x1080\fR)"));
}

}  // namespace lyapunov::test
