#include "app/cli/commands.hpp"

namespace lyapunov {

CommandSet commandLineProgram() {
  return {"lyapunov",
          "Draws Lyapunov fractals on the CPU, OpenCL and Vulkan",
          {renderCommand(), pointCommand(), curveCommand(), animateCommand(), discoverCommand(),
           presetsCommand(), devicesCommand(), benchCommand(), verifyCommand(), kernelCommand()}};
}

}  // namespace lyapunov
