#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/program/choices.hpp"
#include "app/program/program.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

int printKernel(const Invocation& invocation) {
  const Scene scene = resolveScene(invocation.arguments);
  // A flow's time step is among the numbers that are printed.
  const Job job = makeJob(isFlow(scene) ? surveyed(invocation, scene) : scene);
  fmt::print("{}", kernelSource(invocation.arguments.text("--backend").value_or("opencl"), job));
  if (!job.formula) return 0;
  const std::vector<formula::Scaled> uniforms = job.formula->uniforms(job.arguments);
  if (uniforms.size() > 1)
    fmt::print("\n// For this scene, the formula's step reads these from the row table:\n");
  for (std::size_t index = 1; index < uniforms.size(); ++index)
    fmt::print("// u{} = {}\n", index, uniforms[index].value());
  return 0;
}

}  // namespace

Command kernelCommand() {
  static constexpr std::array<std::string_view, 2> languages{"opencl", "vulkan"};
  return {"kernel",
          "Print the source of the kernel that a GPU would run",
          sceneOptions() + Options{{.name = "--backend",
                                    .value = "opencl",
                                    .help = "opencl or vulkan",
                                    .choices = choiceOf(languages)}},
          printKernel,
          {"SCENE", "--backend", "--pattern", "--map", "--formula", "--param", "--precision"},
          {"--backend vulkan --map ricker"}};
}

}  // namespace lyapunov
