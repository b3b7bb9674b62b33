#include "app/explorer/panels/places_tab.hpp"

#include <set>

#include "app/explorer/model/moves.hpp"
#include "app/explorer/panels/gallery.hpp"

namespace lyapunov::explorer {
namespace {

void drawBookmark(Context& context, std::size_t index) {
  Explorer& explorer = context.explorer;
  Bookmarks& bookmarks = explorer.bookmarks;
  const Bookmark bookmark = bookmarks.all()[index];
  if (hotspot("picture", px(ImGui::GetContentRegionAvail().x < px(300) ? 76 : 106, 60)))
    explorer.attempt([&] { explorer.visit(bookmark.scene); });
  if (ImGui::IsItemVisible()) {
    drawThumbnail(context, lastItem(), bookmarks.pathOf(bookmark).string(), bookmark.scene);
  }
  if (ImGui::IsItemHovered()) drawOutline(ImGui::GetWindowDrawList(), lastItem(), ink::text, px(6), px(2));

  ImGui::SameLine();
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 4));
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto name = context.entries.draw("##name", bookmark.name)) {
    explorer.attempt([&] { bookmarks.rename(index, *name); });
  }
  if (measure(bookmark.name, Face::Body).x > lastItem().size().x - px(18)) tooltip(bookmark.name);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(2, 0));
  const float end = ImGui::GetContentRegionAvail().x;
  const bool keyframe = bookmark.keyframe;
  if (choiceButton("Keyframe", keyframe, {})) {
    explorer.attempt([&] { bookmarks.setKeyframe(index, !keyframe); });
  }
  tooltip(keyframe ? "Leave it out of the film" : "Put it in the film");
  ImGui::SameLine(end - 3 * ImGui::GetFrameHeight() - px(4));
  if (iconButton(icon::up, "Move up", index > 0))
    explorer.attempt([&] { bookmarks.swapWithNext(index - 1); });
  ImGui::SameLine();
  if (iconButton(icon::down, "Move down", index + 1 < bookmarks.all().size())) {
    explorer.attempt([&] { bookmarks.swapWithNext(index); });
  }
  ImGui::SameLine();
  if (iconButton(icon::trash, "Remove")) openPopup("remove");
  ImGui::PopStyleVar(2);
  ImGui::EndGroup();
  if (ImGui::BeginPopup("remove")) {
    if (button("Remove this bookmark")) {
      explorer.attempt([&] { bookmarks.remove(index); });
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }
}

}  // namespace

void addBookmark(Context& context) {
  context.explorer.attempt([&] {
    const Scene& scene = context.scene();
    Bookmarks& bookmarks = context.explorer.bookmarks;
    const std::string place = placeName(scene, zoomOf(context.explorer));
    std::set<std::string> taken;
    for (const Bookmark& bookmark : bookmarks.all()) taken.insert(bookmark.name);
    std::string name = place;
    for (int copy = 2; taken.contains(name); ++copy) {
      name = place + " " + std::to_string(copy);
    }
    bookmarks.add(name, scene);
    context.explorer.notices.done("Bookmarked");
  });
}

void PlacesTab::draw(Context& context) {
  if (lastFrame_ + 1 != ImGui::GetFrameCount())
    context.explorer.attempt([&] { context.explorer.bookmarks.reload(); });
  lastFrame_ = ImGui::GetFrameCount();
  if (button("Bookmark this view", shareOfLine(1))) addBookmark(context);
  const std::vector<Bookmark>& bookmarks = context.explorer.bookmarks.all();
  if (bookmarks.empty()) paragraph("A bookmark keeps the whole scene, from one run to the next.");
  for (std::size_t index = 0; index < bookmarks.size(); ++index) {
    ImGui::PushID(bookmarks[index].number);
    drawBookmark(context, index);
    ImGui::PopID();
  }
  film_.draw(context);
}

}  // namespace lyapunov::explorer
