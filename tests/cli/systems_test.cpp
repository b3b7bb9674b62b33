#include "tests/cli/shell.hpp"

namespace lyapunov::test {

TEST_CASE("each command takes a map of two variables and a flow") {
  const std::string system = GENERATE("--map henon", "--map rossler --dt 0.0625");
  const TempFolder folder;
  const auto run = [&](const std::string& command, const std::string& options) {
    return succeed(folder, "lyapunov " + command + " " + system + " --iterations 200 " + options);
  };
  CHECK_THAT(run("kernel", "--backend opencl"), mentions("kernel"));
  CHECK_THAT(run("bench", "--backend cpu --size 16x8"), mentions("mis"));
  run("verify", "--backend cpu --size 16x8");
  CHECK_THAT(run("render", "--backend cpu --size 16x8 --samples auto --relief 1"),
             mentions("samples a pixel"));
  CHECK_THAT(run("animate", "--backend cpu --size 16x8 --sweep y0=0:0.2 --frames 3 -o %d.png"),
             mentions("3 rendered"));
}

}  // namespace lyapunov::test
