// Mesa's two OpenCL drivers offer llvmpipe when they are asked to.
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {

TEST_CASE("Clover is not offered, and is told what it lacks") {
  const TempFolder folder;
  const auto withClover = [&](std::vector<std::string> command) {
    command.insert(command.begin(), {"env", "LP_CL=1", "ASAN_OPTIONS=detect_leaks=0", builtProgram()});
    return run(command, folder.path());
  };
  const Finished listed = withClover({"devices"});
  if (!mentions("Clover").match(listed.out)) return skip("Clover is not installed");
  const auto saysWhy = mentions("has OpenCL C 1.1, and the kernels need 1.2");
  CHECK_THAT(listed.out, saysWhy && !mentions("driver Clover"));
  const Finished named = withClover({"render", "--backend", "opencl:clover", "-o", "x.png"});
  CHECK(named.status != 0);
  CHECK_THAT(named.err, saysWhy);
}

}  // namespace lyapunov::test
