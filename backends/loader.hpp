#pragma once

#include <string_view>

#include "engine/base/error.hpp"
#include "engine/platform/drivers.hpp"
#include "engine/platform/shared_library.hpp"

namespace lyapunov {

/// The library that leads to an interface's drivers, which a machine without a GPU may lack. A tool that has
/// preloaded itself with the `needed` function, as Oclgrind does, takes its place.
inline SharedLibrary openLoader(const DriverInterface& drivers, std::string_view title, const char* needed) {
  const auto serves = [&](const SharedLibrary& library) { return library.find<void*>(needed) != nullptr; };
  if (SharedLibrary loaded = SharedLibrary::program(); serves(loaded)) return loaded;
  std::string problem;
  for (const char* name : drivers.loaders) {
    SharedLibrary library(name);
    if (serves(library)) return library;
    if (problem.empty()) problem = library ? fmt::format("{} is too old", name) : library.problem();
  }
  throw failure("no {} loader is installed ({})", title, problem);
}

}  // namespace lyapunov
