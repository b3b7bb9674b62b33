#include "app/explorer/panels/colour_tab.hpp"

#include <array>

#include "app/explorer/model/locks.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/io/open.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov::explorer {

void ColourTab::draw(Context& context) {
  // Another window may have changed the library while this tab was hidden.
  if (swatches_.empty() || lastFrame_ + 1 != ImGui::GetFrameCount()) listSwatches();
  lastFrame_ = ImGui::GetFrameCount();
  drawSwatches(context);
  for (const std::string& sentence : leftOut_) paragraph(sentence + ".", ink::accent);
  choice({"Palette", "Order", "Chaos", "Both"}, target_);
  if (target_ > 0) paragraph("A swatch now gives only its gradient.");
  drawLibrary(context);
  editor_.draw(context);
}

void ColourTab::listSwatches() {
  if (swatches_.empty()) {
    for (const auto& [name, description, palette] : namedPalettes())
      swatches_.push_back({std::string(name), std::string(description), palette});
  }
  leftOut_ = library_.leftOut();
  swatches_.resize(namedPalettes().size());
  for (const std::string& name : library_.names()) {
    Swatch& swatch = swatches_.emplace_back(Swatch{.name = name, .description = name, .saved = true});
    try {
      swatch.palette = openPalette(library_.find(name).value().string());
    } catch (const std::exception& error) {
      swatch.description = plainMessage(error);
    }
  }
}

void ColourTab::drawSwatches(Context& context) {
  constexpr int columns = 5;
  const float width = std::max(1.0F, shareOfLine(columns));
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (int index = 0; Swatch & swatch : swatches_) {
    const std::optional<Palette>& palette = swatch.palette;
    if (index % columns != 0) ImGui::SameLine();
    ImGui::PushID(index++);
    if (hotspot("swatch", {width, px(36)})) {
      chosen_ = swatch.saved ? swatch.name : "";
      palette ? apply(context, *palette) : context.explorer.notices.problem(swatch.description);
    }
    ImGui::PopID();
    const Box box{lastItem().min, lastItem().max - px(0, 16)};
    const Palette& now = context.scene().palette;
    const bool current = chosen_.empty() ? !swatch.saved && now.order.colours == palette->order.colours &&
                                               now.chaos.colours == palette->chaos.colours
                                         : swatch.name == chosen_;
    const bool lit = ImGui::IsItemHovered() || current;
    if (palette) {
      const double reach = std::max(palette->order.reach(), palette->chaos.reach());
      if (!swatch.strip) swatch.strip = paletteStrip(*palette, {-reach, palette->chaos.reach()});
      list->AddImageRounded(context.textures.of(swatch.strip), box.min, box.max, {0, 0}, {1, 1},
                            IM_COL32_WHITE, px(6));
    }
    drawOutline(list, box, lit ? ink::text : ink::line, px(6), px(lit ? 2 : 1));
    drawText(list, box.at(0.5, 1) + px(0, 2), {0.5F, 0}, fitted(swatch.name, Face::Small, width + px(6)),
             lit ? ink::text : ink::muted);
    tooltip(swatch.description);
  }
}

void ColourTab::apply(Context& context, const Palette& palette) const {
  if (target_ == 0) return choosePalette(context.explorer, palette);
  constexpr std::array settings{"order_gradient", "chaos_gradient", "gradient"};
  context.edit([&](Scene& scene) { scene = edited(scene, {{settings[target_ - 1], palette}}); });
}

void ColourTab::drawLibrary(Context& context) {
  const auto attempt = [&](std::string chosen, const std::function<void()>& change) {
    const bool done = context.explorer.attempt(change);
    if (done) chosen_ = std::move(chosen);
    listSwatches();
    return done;
  };
  const auto save = [&](const std::string& name, bool replace) {
    return attempt(name, [&] {
      library_.save(name, ownPalette(context.scene()), replace);
      context.explorer.notices.done("Saved the palette " + name);
    });
  };
  const float buttons = 2 * ImGui::GetFrameHeight();
  ImGui::SetNextItemWidth(-buttons - px(4));
  const bool entered =
      textBox("##new name", newName_, "Save this palette as…", ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine(0, px(4));
  if ((button("Save", buttons) || entered) && save(std::string(trimmed(newName_)), false)) newName_.clear();
  if (chosen_.empty()) return;

  label("Name");
  ImGui::SetNextItemWidth(-buttons - px(4));
  if (const auto name = context.entries.draw("##name", chosen_))
    attempt(std::string(trimmed(*name)), [&] { library_.rename(chosen_, *name); });
  ImGui::SameLine(0, px(4));
  if (iconButton(icon::save, "Replace it with the picture's palette")) openPopup("replace");
  ImGui::SameLine(0, 0);
  if (iconButton(icon::trash, "Delete it")) openPopup("delete");
  const auto confirmed = [](const char* popup, const std::string& words) {
    if (!ImGui::BeginPopup(popup)) return false;
    const bool pressed = button(words);
    if (pressed) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return pressed;
  };
  if (confirmed("replace", "Replace this palette")) save(chosen_, true);
  if (confirmed("delete", "Delete this palette")) attempt("", [&] { library_.remove(chosen_); });
}

}  // namespace lyapunov::explorer
