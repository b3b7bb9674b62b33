#include "app/explorer/panels/browse_tab.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/numbers.hpp"
#include "app/explorer/panels/gallery.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

constexpr const char* patternless =
    "Every pattern gives this picture. In the Map tab, put r in a parameter's place to drive it by the "
    "pattern.";

void drawPatterns(Context& context, const std::string& title, const std::vector<std::string>& patterns) {
  if (patterns.empty()) return;
  text(title, ink::muted, Face::Small);
  const std::optional<int> clicked =
      drawGallery(context, title, static_cast<int>(patterns.size()), [&](int index) {
        GalleryItem item{shortPattern(patterns[index]), {}, context.scene()};
        item.scene = withPattern(item.scene, patterns[index]);
        return item;
      });
  if (clicked) context.edit([&](Scene& scene) { scene = withPattern(scene, patterns[*clicked]); });
}

void drawPresets(Context& context, const std::vector<Preset>& all) {
  const std::optional<int> clicked =
      drawGallery(context, "presets", static_cast<int>(all.size()), [&](int index) {
        return GalleryItem{all[index].name, all[index].description, all[index].scene};
      });
  if (clicked) context.explorer.attempt([&] { context.explorer.visit(all[*clicked].scene); });
}

void drawDiscoveries(Context& context) {
  if (context.inVolume()) return paragraph("Only flat pictures are searched.", ink::muted, Face::Body);
  Discoverer& discoverer = context.explorer.discoverer;
  auto scope = static_cast<int>(discoverer.scope);
  const bool rescoped = shareOfLine(3) < px(88)
                            ? choice({"View", "Pattern", "Any"}, scope)
                            : choice({"In this view", "This pattern", "Any pattern"}, scope);
  discoverer.scope = static_cast<Discoverer::Scope>(scope);
  ImGui::AlignTextToFramePadding();
  text("Seed", ink::muted);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(px(64));
  if (const auto typed = context.entries.draw("##seed", std::to_string(discoverer.seed())))
    context.explorer.attempt([&] { discoverer.start(context.scene(), parseInt("Seed", *typed)); });
  ImGui::SameLine();
  if (primaryButton(discoverer.running() ? "Stop###search" : "Search###search", shareOfLine(1)))
    discoverer.running() ? discoverer.cancel() : discoverer.startNext(context.scene());
  tooltip("Look for striking views   R");
  if (rescoped) discoverer.start(context.scene(), discoverer.seed());

  const std::vector<Scene>& offers = discoverer.offers();
  const std::optional<int> clicked =
      drawGallery(context, fmt::format("search {}", discoverer.searches()), static_cast<int>(offers.size()),
                  [&](int index) {
                    return GalleryItem{shortPattern(offers[index].pattern), {}, offers[index]};
                  });
  if (clicked) context.explorer.attempt([&] { context.explorer.visit(offers[*clicked]); });
  if (discoverer.running())
    progressBar(static_cast<double>(offers.size()) / discoverer.count, shareOfLine(1));
  else if (offers.empty() && discoverer.searches() > 0)
    paragraph("Nothing was found. Try another seed, or a wider view with both order and chaos.", ink::muted,
              Face::Body);
}

}  // namespace

void BrowseTab::draw(Context& context) {
  constexpr int discoveries = 3;
  const int searches = context.explorer.discoverer.searches();
  if (std::exchange(searchesSeen_, searches) != searches) shelf_ = discoveries;
  shareOfLine(4) < px(76) ? choice({"Near", "All", "Presets", "Find"}, shelf_)
                          : choice({"Neighbours", "By length", "Presets", "Discover"}, shelf_);
  if (shelf_ == discoveries) drawDiscoveries(context);
  if (shelf_ == 0) drawNeighbours(context);
  if (shelf_ == 1) drawByLength(context);
  if (shelf_ == 2) drawPresets(context, presets_);
}

void BrowseTab::drawNeighbours(Context& context) {
  if (!usesPattern(context.scene())) return paragraph(patternless, ink::muted, Face::Body);
  if (centre_ != context.scene().pattern) neighbours_ = neighboursOf(centre_ = context.scene().pattern);
  drawPatterns(context, "One letter added", neighbours_.added);
  drawPatterns(context, "One letter flipped", neighbours_.flipped);
  drawPatterns(context, "One letter dropped", neighbours_.dropped);
  drawPatterns(context, "Rotations", neighbours_.rotated);
}

void BrowseTab::drawByLength(Context& context) {
  if (!usesPattern(context.scene())) return paragraph(patternless, ink::muted, Face::Body);
  slider("Letters", length_, 2, longestBrowsedPattern, "%.0f", ImGuiSliderFlags_AlwaysClamp);
  const auto letters = static_cast<int>(length_);
  if (ofLength_.empty() || std::ssize(ofLength_.front()) != letters) ofLength_ = patternsOfLength(letters);
  drawPatterns(context, fmt::format("All {} patterns of A and B", ofLength_.size()), ofLength_);
}

}  // namespace lyapunov::explorer
