// Oclgrind simulates an OpenCL device, and reports what a real one would let pass.
#include <set>

#include "backends/backends.hpp"
#include "engine/measure/judge.hpp"
#include "engine/scene/maps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {
namespace {

/// Hidden, since the test below runs it inside the simulator.
TEST_CASE("the simulator draws each form in slices", "[.simulated]") {
  const auto simulator = devicesNamed("opencl:oclgrind").front();
  const Size ragged{3, 5};
  // A rate of 2 gives a slope of zero, which the fast and plain forms both pass on.
  Scene everyForm = sceneOf("AB", {1, 3}, {1, 3}, ragged);
  Scene longPattern = sceneOf("A90B31", {2.5, 2.9}, {2.5, 2.9}, ragged);
  longPattern.precision = Precision::F32;
  Scene formula = sceneOf("AB", {2.2, 2.8}, {2.2, 2.8}, ragged);
  setFormula(formula, "r*sin(x)");

  for (auto [scene, passes] : {std::pair{everyForm, 3}, {longPattern, 1}, {formula, 1}}) {
    scene.warmup = 75;
    scene.iterations = 2500;
    std::multiset<std::string> calls;
    const auto sliced =
        std::make_shared<ProxyDevice>(simulator, simulator->info(), smallAppetite(400, 5, true),
                                      [&](std::string_view call) { calls.emplace(call); });
    CAPTURE(scene.formula, scene.precision);
    CHECK_THAT(Judge(makeJob(scene), 15, 1e5).judge(fieldOn(sliced, scene)).fault,
               Catch::Matchers::Equals(""));
    CHECK(std::cmp_equal(calls.count("start"), passes));
    CHECK(calls.count("advance") > calls.count("start"));
  }
}

}  // namespace

TEST_CASE("Oclgrind finds no data race, stray access or bad call") {
  if (std::ranges::count(builtBackends(), "opencl") == 0) return skip("the OpenCL backend is not built");
  const TempFolder folder;
  const std::string program = std::string(LYAPUNOV_BINARY_DIR) + "/tests/test-devices";
  // Oclgrind preloads itself, which AddressSanitizer would otherwise refuse.
  const Finished finished =
      run({"env", "ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0", "oclgrind", "--data-races",
           "--check-api", "--max-errors", "5", "--log", folder / "findings", program, "[simulated]"});
  INFO(finished.out << finished.err);
  CHECK_THAT(folder.read("findings"), Catch::Matchers::Equals(""));
  CHECK(finished.status == 0);
  CHECK_THAT(finished.out, mentions("in 1 test case"));
}

}  // namespace lyapunov::test
