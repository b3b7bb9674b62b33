#include "app/mpi/cluster/rank.hpp"

int main(int argc, char** argv) {
  using namespace lyapunov;
  const std::vector<std::string> words(argv + 1, argv + argc);
  // The words are parsed once MPI has started, when it is known which rank may complain about them.
  return runProgram(
      {.commands = {{.run = [&](Invocation& invocation) { return runRank(words, invocation); }}}}, 1, argv);
}
