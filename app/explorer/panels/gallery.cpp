#include "app/explorer/panels/gallery.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lyapunov::explorer {

void drawThumbnail(Context& context, const Box& box, const std::string& name, const Scene& scene,
                   bool urgent) {
  const Size size{std::max(1, static_cast<int>(box.size().x)), std::max(1, static_cast<int>(box.size().y))};
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Scene cropped = fittedScene(scene, size, Fit::Crop);
  if (const auto image = context.explorer.thumbnails.want(name, cropped, size, urgent)) {
    list->AddImageRounded(context.textures.of(image), box.min, box.max, {0, 0}, {1, 1}, IM_COL32_WHITE,
                          px(6));
  } else {
    list->AddRectFilled(box.min, box.max, ink::control, px(6));
  }
}

std::optional<int> drawGallery(Context& context, const std::string& name, int count,
                               const std::function<GalleryItem(int)>& item) {
  constexpr int columns = 3;
  const float width = std::max(1.0F, shareOfLine(columns));
  const Size window = context.explorer.frame().size;
  const float shape =
      std::clamp(static_cast<float>(window.height) / static_cast<float>(window.width), 0.5F, 1.0F);
  const ImVec2 picture{width, std::ceil(width * shape)};
  std::optional<int> clicked;
  ImGui::PushID(name.c_str());
  for (int index = 0; index < count; ++index) {
    if (index % columns != 0) ImGui::SameLine();
    ImGui::PushID(index);
    if (hotspot("item", picture + px(0, 18))) clicked = index;
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) continue;

    const GalleryItem shown = item(index);
    const Box box{lastItem().min, lastItem().min + picture};
    const bool current = sameOrbits(shown.scene, context.scene()) && shown.scene.view == context.scene().view;
    const bool hovered = ImGui::IsItemHovered();
    ImDrawList* list = ImGui::GetWindowDrawList();
    drawThumbnail(context, box, fmt::format("{} {}", name, index), shown.scene);
    if (current || hovered) drawOutline(list, box, ink::text, px(6), px(2));
    const std::string caption = fitted(shown.caption, Face::Small, width);
    drawText(list, box.at(0.5, 1) + px(0, 3), {0.5F, 0}, caption,
             current || hovered ? ink::text : ink::muted);
    if (!shown.explanation.empty() || caption != shown.caption) {
      tooltip(shown.explanation.empty() ? shown.caption : shown.explanation);
    }
  }
  ImGui::PopID();
  return clicked;
}

}  // namespace lyapunov::explorer
