#pragma once

#include <memory>

#include "app/explorer/model/histogram.hpp"
#include "app/explorer/panels/context.hpp"
#include "app/explorer/panels/stop_editor.hpp"

namespace lyapunov::explorer {

/// One row of the colours of the exponents in a range.
std::shared_ptr<const Image> paletteStrip(const Palette& palette, Range exponents);

/// The palette's two gradients, laid over a histogram of the picture's exponents.
class GradientEditor {
 public:
  void draw(Context& context);

 private:
  void drawHistogram(Context& context);
  void drawHandle(Context& context, const Box& box, bool chaos);
  void drawCycles(Context& context);
  void drawFixedColours(Context& context);
  void drawSettings(Context& context);
  void change(Context& context, const std::function<void(Gradient&)>& edit,
              std::string_view gesture = {}) const;

  std::weak_ptr<const Field> sampled_;
  ExponentSample sample_;
  Range axis_{-1, 1};
  int side_ = 0;  ///< 0 for order, 1 for chaos.
  StopEditor stops_;
};

}  // namespace lyapunov::explorer
