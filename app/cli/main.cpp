#include "app/cli/commands.hpp"
#include "app/program/program.hpp"

int main(int argc, char** argv) {
  using namespace lyapunov;
  return runProgram({"lyapunov",
                     "Draws Lyapunov fractals on the CPU, OpenCL and Vulkan",
                     {
                         renderCommand(),
                         pointCommand(),
                         curveCommand(),
                         animateCommand(),
                         discoverCommand(),
                         presetsCommand(),
                         devicesCommand(),
                         benchCommand(),
                         verifyCommand(),
                         kernelCommand(),
                     }},
                    argc, argv);
}
