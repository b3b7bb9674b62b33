#include "app/explorer/panels/colour_tab.hpp"

#include "app/explorer/model/locks.hpp"
#include "engine/colour/named_palettes.hpp"

namespace lyapunov::explorer {

void ColourTab::draw(Context& context) {
  constexpr int columns = 4;
  const std::span<const NamedPalette> palettes = namedPalettes();
  const float width = std::max(1.0F, shareOfLine(columns));
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (int index = 0; const auto& [name, description, palette] : palettes) {
    if (std::ssize(swatches_) == index) {
      const double reach = std::max(palette.order.range, palette.chaos.range);
      swatches_.push_back(paletteStrip(palette, {-reach, palette.chaos.range}));
    }
    if (index % columns != 0) ImGui::SameLine();
    if (hotspot(std::string(name).c_str(), {width, px(38)})) {
      choosePalette(context.explorer, palette);
    }
    const Box box{lastItem().min, lastItem().max - px(0, 16)};
    const Palette& now = context.scene().palette;
    const bool lit = ImGui::IsItemHovered() || (now.order.colours == palette.order.colours &&
                                                now.chaos.colours == palette.chaos.colours);
    list->AddImageRounded(context.textures.of(swatches_[index++]), box.min, box.max, {0, 0}, {1, 1},
                          IM_COL32_WHITE, px(6));
    drawOutline(list, box, lit ? ink::text : ink::line, px(6), px(lit ? 2 : 1));
    drawText(list, box.at(0.5, 1) + px(0, 2), {0.5F, 0}, name, lit ? ink::text : ink::muted);
    tooltip(description);
  }
  editor_.draw(context);
}

}  // namespace lyapunov::explorer
