#pragma once

#include <cstdint>
#include <memory>

#include "app/explorer/model/navigation.hpp"
#include "engine/scene/scene.hpp"
#include "engine/values/field.hpp"
#include "engine/values/image.hpp"

namespace lyapunov::explorer {

enum class Quality {
  Coarse,  ///< Fewer pixels than the window has.
  Draft,   ///< Every pixel, but from the CPU in another device's place, or for a view since panned.
  Full,    ///< The scene itself, with one sample per pixel.
  Smooth,  ///< The scene itself, anti-aliased.
};

/// One rendering of a scene, or of a part of it, at one quality.
struct Pass {
  std::shared_ptr<const Scene> scene;  ///< At the window's size.
  std::uint64_t request = 0;           ///< Rises with each new thing that the user asks to see.
  Quality quality = Quality::Coarse;
  int divisor = 1;  ///< Roughly how many of the window's pixels one of its own spans.
  int samples = 1;

  Frame window() const { return {scene->view, scene->size}; }
  /// Of its own pixels. It covers the window.
  Frame frame() const { return divisor == 1 ? window() : coarsened(window(), divisor); }
};

/// A rectangle of a pass. Its exponents and pixels never change, so threads share them freely and the
/// window uploads them once.
struct Patch {
  Pass pass;
  Rect area;   ///< In the pass's frame.
  Rect cover;  ///< In the pass's window. Empty for a coarse tile, which only sharpens what is there.
  std::shared_ptr<const Field> field;
  std::shared_ptr<const Image> image;
  std::uint64_t colouring = 0;  ///< Which of the canvas's palettes the image has.
  bool whole = false;           ///< Its pass has filled the window.
};

}  // namespace lyapunov::explorer
