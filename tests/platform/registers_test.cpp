// Windows' convention has a function keep rsi, rdi and xmm6 to xmm15, which Linux's lets it change.
#include <numeric>

#include "backends/cpu/kernel.hpp"
#include "backends/cpu/machine_code/machine_code.hpp"
#include "engine/files/deflate.hpp"
#include "engine/numerics/tables.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

/// Whether those are the same after the call as before it.
bool keepsRegisters(void (*call)(const void*), const void* argument) {
  std::array<std::uint64_t, 22> before{};
  std::iota(before.begin(), before.end(), 0x0123456789abcdef);
  std::array<std::uint64_t, 22> after = before;
  std::uint64_t* words = after.data();
  asm volatile(
      ".irp n,6,7,8,9,10,11,12,13,14,15; movups 16*(\\n-6)(%%rbx), %%xmm\\n; .endr;"
      "mov 160(%%rbx), %%rsi; mov 168(%%rbx), %%rdi;"
      "mov %%rsp, %%r12; and $-16, %%rsp; sub $32, %%rsp; call *%%rax; mov %%r12, %%rsp;"
      ".irp n,6,7,8,9,10,11,12,13,14,15; movups %%xmm\\n, 16*(\\n-6)(%%rbx); .endr;"
      "mov %%rsi, 160(%%rbx); mov %%rdi, 168(%%rbx)"
      : "+a"(call), "+c"(argument), "+b"(words)
      :
      : "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5",
        "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "memory", "cc");
  return after == before;
}

}  // namespace

TEST_CASE("a formula's machine code keeps its caller's registers") {
  const Job job = makeJob(typed({"map ikeda", "size 9x9", "iterations 300"}));
  for (const cpu::Kernel& kernel : cpu::runnableKernels()) {
    if (!kernel.hasMachineCode) continue;
    CAPTURE(kernel.instructionSet);
    const cpu::MachineCode code = compileToMachineCode(
        programFor(job, usualForm(job)), cpu::VectorUnit{true, kernel.vectorBytes, kernel.blockRows});
    REQUIRE(code.parts[PART_STEP].run != nullptr);
    CHECK(keepsRegisters(
        [](const void* routine) {
          static std::array<std::byte, 1 << 20> memory;
          const std::uint32_t offset = 0;
          const cpu::Operands operands{memory.data(), memory.data(), memory.data(), &offset, 1,
                                       memory.data()};
          static_cast<const cpu::Routine*>(routine)->run(&operands);
        },
        &code.parts[PART_STEP]));
  }
}

TEST_CASE("the compressor's assembly keeps its caller's registers") {
  Bytes bytes(1 << 16);
  for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] = static_cast<std::uint8_t>(at * at / 977 % 31);
  CHECK(keepsRegisters([](const void* plain) { deflated(*static_cast<const Bytes*>(plain)); }, &bytes));
}

}  // namespace lyapunov::test
