#pragma once

#include <optional>
#include <string>

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The source that a GPU would run for the scene.
class KernelDialog {
 public:
  void draw(Context& context);

 private:
  int language_ = 0;
  std::optional<std::string> source_;
};

}  // namespace lyapunov::explorer
