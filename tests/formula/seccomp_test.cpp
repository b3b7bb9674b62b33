#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <future>

#include "backends/cpu/devices.hpp"
#include "backends/cpu/worker.hpp"
#include "tests/formula/formulas.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/skip.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

/// From now on this thread cannot make memory executable.
bool forbidExecutableMemory() {
  std::array<sock_filter, 6> rules{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
                                    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog filter{rules.size(), rules.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace

TEST_CASE("where memory cannot be made executable, formulas are interpreted") {
  if (!cpu::runnableKernels().front().hasMachineCode) return skip("this processor has no machine code");
  const Scene scene = typed({GENERATE("map circle", "map henon"), "size 9x9", "iterations 300"});
  const Job job = makeJob(scene);
  const cpu::Kernel kernel = cpu::runnableKernels().front();
  const auto compiles = [&] {
    const cpu::VectorUnit unit{true, kernel.vectorBytes, kernel.blockRows};
    return compileToMachineCode(programFor(job, usualForm(job)), unit).parts[PART_STEP].run != nullptr;
  };
  const auto draw = [&] { return renderField(job, {{cpu::findDevices().front()}, 1}).field; };
  const auto [compiled, field] = std::async(std::launch::async, [&] {
                                   return std::pair(!forbidExecutableMemory() || compiles(), draw());
                                 }).get();
  CHECK_FALSE(compiled);
  CHECK(compiles());
  CHECK((field == draw()));
}

}  // namespace lyapunov::test
