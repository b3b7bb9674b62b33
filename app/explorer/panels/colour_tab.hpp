#pragma once

#include "app/explorer/panels/context.hpp"
#include "app/explorer/panels/gradient_editor.hpp"
#include "engine/io/palette_library.hpp"

namespace lyapunov::explorer {

/// The built-in and saved palettes, and the editor of the scene's own.
class ColourTab {
 public:
  void draw(Context& context);

 private:
  struct Swatch {
    std::string name;
    std::string description;
    std::optional<Palette> palette;  ///< Empty if its file cannot be read.
    bool saved = false;
    std::shared_ptr<const Image> strip;
  };

  void listSwatches();
  void drawSwatches(Context& context);
  void apply(Context& context, const Palette& palette) const;
  void drawLibrary(Context& context);

  PaletteLibrary library_;
  std::vector<Swatch> swatches_;
  std::vector<std::string> leftOut_;
  int lastFrame_ = -1;
  int target_ = 0;      ///< The whole palette; or its gradient on order, chaos or both.
  std::string chosen_;  ///< The saved palette that was last clicked or saved.
  std::string newName_;
  GradientEditor editor_;
};

}  // namespace lyapunov::explorer
