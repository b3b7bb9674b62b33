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

TEST_CASE("verify's errors leave out orbits that escape") {
  const TempFolder folder;
  CHECK_THAT(
      succeed(folder,
              "lyapunov verify --map henon --size 32x18 --backend cpu --precision f32 --iterations 2000"),
      mentions(" bit") && !mentions("inf bit"));
}

TEST_CASE("periods along a gradient take a range") {
  const TempFolder folder;
  succeed(
      folder,
      "lyapunov render --map henon --show period --palette viridis --range 0:8 --iterations 200 -o p.toml");
  CHECK_THAT(folder.read("p.toml"), mentions("range = 8"));
}

TEST_CASE("a point prints its dimension if asked") {
  const TempFolder folder;
  CHECK_THAT(
      succeed(folder,
              "lyapunov point --map henon --param a=1.4 --param b=0.3 --show dimension --iterations 100000"),
      mentions("dimension  1.25"));
}

TEST_CASE("a second pattern with no share, and light with no relief, get notes") {
  const TempFolder folder;
  const std::string command =
      "lyapunov render --size 8x8 --backend cpu --iterations 50 --morph-to AABAB --metal 1 --light-angle 9";
  CHECK_THAT(succeed(folder, command), mentions("--morph-to has no effect") &&
                                           mentions("--metal has no effect") &&
                                           mentions("--light-angle has no effect"));
  CHECK_THAT(succeed(folder, command + " --morph 0.5 --relief 1"), !mentions("no effect"));
}

}  // namespace lyapunov::test
