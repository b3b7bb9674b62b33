#include "engine/base/version.hpp"
#include "tests/cli/shell.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

void cmake(std::vector<std::string> words) {
  words.insert(words.begin(), {"env", "-u", "DESTDIR", LYAPUNOV_CMAKE});
  const Finished finished = run(words);
  INFO(finished.out << finished.err);
  REQUIRE(finished.status == 0);
}

void install(const std::string& component, const std::filesystem::path& prefix) {
  cmake({"--install", LYAPUNOV_BINARY_DIR, "--component", component, "--prefix", prefix});
}

/// One that needs the shader compiler, if there is one.
std::string compilingBackend() {
  const auto isVulkan = [](const auto& device) { return device->info().backend == "vulkan"; };
  return std::ranges::any_of(allDevices(), isVulkan) ? "vulkan" : "cpu";
}

}  // namespace

TEST_CASE("an installation can be moved, and has the shader compiler and a manual") {
  const TempFolder folder;
  install("lyapunov", folder / "first");
  succeed(folder, "mv first moved && ln -s moved/bin/lyapunov link");

  const Finished drawn =
      shell(folder, "./link render --formula 'r*x*(1-x)' --size 8x8 --precision f32 -o a.png --backend " +
                        compilingBackend());
  INFO(drawn.err);
  CHECK(drawn.status == 0);

  CHECK_THAT(succeed(folder, "gzip -dc moved/share/man/man1/lyapunov.1.gz"),
             mentions("\"Lyapunov " + std::string(version()) + "\"") && mentions(".SS lyapunov animate\n") &&
                 mentions(R"(\fB\&\-\-size\fR \fI\&1920x1080\fR)"));
}

TEST_CASE("the completions are installed where the shells look") {
  const TempFolder folder;
  install("lyapunov", folder / "usr");
  install("lyapunov", folder / "usr/local");
  CHECK(std::filesystem::exists(folder / "usr/share/bash-completion/completions/lyapunov"));
  CHECK(std::filesystem::exists(folder / "usr/local/share/zsh/site-functions/_lyapunov"));
  CHECK(std::filesystem::exists(folder / "usr/share/zsh/vendor-completions/_lyapunov") ==
        std::filesystem::exists("/etc/debian_version"));
}

#if LYAPUNOV_HAS_LIBRARY
TEST_CASE("a program anywhere builds against the installed library, which finds its shader compiler") {
  const TempFolder folder;
  for (const char* component : {"lyapunov", "liblyapunov", "liblyapunov-dev"})
    install(component, folder / "first");
  succeed(folder, "mv first moved");
  cmake({"-S", std::string(LYAPUNOV_SOURCE_DIR) + "/tests/install/user", "-B", folder / "far/away", "-G",
         LYAPUNOV_GENERATOR, std::string("-DCMAKE_CXX_COMPILER=") + LYAPUNOV_COMPILER,
         "-DCMAKE_PREFIX_PATH=" + (folder / "moved").string()});
  cmake({"--build", folder / "far/away"});

  const Finished drawn = shell(folder, "far/away/henon " + compilingBackend());
  INFO(drawn.err);
  CHECK(drawn.status == 0);
  CHECK_THAT(drawn.out, mentions("576 exponents"));
  succeed(folder, "moved/bin/lyapunov render henon.png -o again.toml 2>&1 && grep -q 'a.x^2' again.toml");
  // The headers define no macro, and include only each other and the standard's.
  CHECK(succeed(
            folder,
            "grep -rhE '^ *#' moved/include | grep -vE '^#(pragma|include <(lyapunov/.*|[a-z_]*)>)' || true")
            .empty());
}
#endif

}  // namespace lyapunov::test
