#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {

TEST_CASE("Vulkan's validation layers report nothing") {
  const auto isVulkan = [](const auto& device) { return device->info().backend == "vulkan"; };
  if (std::ranges::none_of(allDevices(), isVulkan)) return skip("there is no Vulkan device");

  // Both precisions, several tiles, slices and every form. The loader's log shows that the layer ran.
  const auto scene =
      GENERATE(std::vector<std::string>{"--size", "45x45", "--a", "-0.5:4.5", "--b", "-0.5:4.5"},
               std::vector<std::string>{
                   "--size", "9x9", "--a", "0.5:3", "--b", "0.5:3", "--formula",
                   "x < 0.6 ? mod(r*tan(x/3) + exp(-x), 1.1) : sqrt(abs(cos(r*x))) + tanh(log(x))"});
  std::vector<std::string> command{
      "env",
      "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
      "VK_LOADER_DEBUG=layer",
      "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
      builtProgram(),
      "verify",
      "--backend",
      "vulkan",
      "--iterations",
      "4500",
      "--warmup",
      "1"};
  command.insert(command.end(), scene.begin(), scene.end());
  const Finished finished = run(command);
  const std::string output = finished.out + finished.err;
  INFO(output);
  CHECK(finished.status == 0);
  CHECK_THAT(output, mentions("Insert instance layer \"VK_LAYER_KHRONOS_validation\"") ||
                         mentions("Insert instance layer VK_LAYER_KHRONOS_validation"));
  for (const char* report : {"Validation Error", "Validation Warning", "VUID-", "SYNC-"})
    CHECK_THAT(output, !mentions(report));
}

}  // namespace lyapunov::test
