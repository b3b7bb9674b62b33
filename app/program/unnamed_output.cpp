#include "app/program/unnamed_output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "engine/base/error.hpp"

namespace lyapunov {

UnnamedOutput::UnnamedOutput() {
  for (int number = 2;; ++number) {
    if (std::FILE* file = std::fopen(path_.c_str(), "wx")) {
      std::fclose(file);
      return;
    }
    if (errno != EEXIST) {
      throw badInput("-o: no output was named, and {} cannot be written here: {}", path_.string(),
                     std::generic_category().message(errno));
    }
    path_ = fmt::format("lyapunov-{}.png", number);
  }
}

UnnamedOutput::~UnnamedOutput() {
  std::error_code ignored;
  if (std::filesystem::file_size(path_, ignored) == 0) std::filesystem::remove(path_, ignored);
}

}  // namespace lyapunov
