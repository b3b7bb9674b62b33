#pragma once

#include "app/explorer/panels/context.hpp"
#include "app/explorer/panels/gradient_editor.hpp"

namespace lyapunov::explorer {

/// The named palettes, and the editor of the scene's own.
class ColourTab {
 public:
  void draw(Context& context);

 private:
  std::vector<std::shared_ptr<const Image>> swatches_;
  GradientEditor editor_;
};

}  // namespace lyapunov::explorer
