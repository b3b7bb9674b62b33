#include "app/cli/commands.hpp"
#include "app/program/program.hpp"

int main(int argc, char** argv) { return lyapunov::runProgram(lyapunov::commandLineProgram(), argc, argv); }
