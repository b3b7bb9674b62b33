#pragma once

#include <filesystem>
#include <string>

#include "engine/base/error.hpp"

namespace lyapunov {

/// Windows' shells leave wildcards to the program. Its C runtime would expand every word, and so turn the
/// formula r*x into results.xlsx.
inline void refuseWildcard(std::string_view option, const std::string& name) {
  std::error_code absent;
  if (std::filesystem::path(name).filename().string().find_first_of("*?") == std::string::npos ||
      std::filesystem::exists(name, absent))
    return;
  throw badInput("{}: the shell did not expand {}, and on Windows it never does; name each file", option,
                 name);
}

}  // namespace lyapunov
