#include "app/explorer/panels/browse_tab.hpp"

#include <fmt/format.h>

#include "app/explorer/panels/gallery.hpp"

namespace lyapunov::explorer {
namespace {

void drawPatterns(Context& context, const std::string& title, const std::vector<std::string>& patterns) {
  if (patterns.empty()) return;
  text(title, ink::muted, Face::Small);
  const std::optional<int> clicked =
      drawGallery(context, title, static_cast<int>(patterns.size()), [&](int index) {
        GalleryItem item{shortPattern(patterns[index]), {}, context.scene()};
        item.scene.pattern = patterns[index];
        return item;
      });
  if (clicked) context.edit([&](Scene& scene) { scene.pattern = patterns[*clicked]; });
}

void drawPresets(Context& context, const std::vector<Preset>& all) {
  const std::optional<int> clicked =
      drawGallery(context, "presets", static_cast<int>(all.size()), [&](int index) {
        return GalleryItem{all[index].name, all[index].description, all[index].scene};
      });
  if (clicked) context.explorer.attempt([&] { context.explorer.visit(all[*clicked].scene); });
}

}  // namespace

void BrowseTab::draw(Context& context) {
  choice({"Neighbours", "By length", "Presets"}, shelf_);
  if (shelf_ == 0) drawNeighbours(context);
  if (shelf_ == 1) drawByLength(context);
  if (shelf_ == 2) drawPresets(context, presets_);
}

void BrowseTab::drawNeighbours(Context& context) {
  if (centre_ != context.scene().pattern) neighbours_ = neighboursOf(centre_ = context.scene().pattern);
  drawPatterns(context, "One letter added", neighbours_.added);
  drawPatterns(context, "One letter flipped", neighbours_.flipped);
  drawPatterns(context, "One letter dropped", neighbours_.dropped);
  drawPatterns(context, "Rotations", neighbours_.rotated);
}

void BrowseTab::drawByLength(Context& context) {
  slider("Letters", length_, 2, longestBrowsedPattern, "%.0f", ImGuiSliderFlags_AlwaysClamp);
  const auto letters = static_cast<int>(length_);
  if (ofLength_.empty() || std::ssize(ofLength_.front()) != letters) ofLength_ = patternsOfLength(letters);
  drawPatterns(context, fmt::format("All {} patterns of A and B", ofLength_.size()), ofLength_);
}

}  // namespace lyapunov::explorer
