#include "app/explorer/panels/file_chooser.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/platform/desktop.hpp"

namespace lyapunov::explorer {

void FileChooser::draw(Context& context, const Purpose& purpose) {
  const bool open = context.dialog == purpose.dialog;
  if (!open && showing_ == purpose.dialog) showing_ = Dialog::None;
  if (open && std::exchange(showing_, purpose.dialog) != purpose.dialog) {
    std::error_code unknown;
    enter(folder_.empty() ? std::filesystem::current_path(unknown) : folder_, purpose);
    name_ = purpose.suggestion.value_or("");
    usualEnding_ = purpose.extensions.front();
    usualEnding_ = ending();
    toReplace_.reset();
  }
  // In a low window the rows close up, so that all of them show.
  const bool low = ImGui::GetIO().DisplaySize.y < px(440);
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, low ? px(9, 3) : style.FramePadding);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, low ? px(6, 4) : style.ItemSpacing);
  if (beginDialog(purpose.title.c_str(), open, purpose.title, px(purpose.drawPreview ? 680 : 560))) {
    toReplace_ ? drawQuestion(context, purpose) : drawBody(context, purpose);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

void FileChooser::drawBody(Context& context, const Purpose& purpose) {
  // Every row's place depends on the window's size alone, so that no button moves as it is clicked.
  const float gap = ImGui::GetStyle().ItemSpacing.y;
  const float rows = static_cast<float>(purpose.optionRows + 1) * ImGui::GetFrameHeightWithSpacing();
  const float top = ImGui::GetCursorPosY();
  const float margins = px(24) + ImGui::GetCursorStartPos().y + ImGui::GetScrollY();
  const float spare = ImGui::GetIO().DisplaySize.y - margins - top - rows - ImGui::GetFrameHeight() - 2 * gap;
  const float height = std::clamp(std::floor(spare) - 1, px(26), px(260));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  bool accepted = drawTop(purpose, {corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, height)});

  ImGui::SetCursorPosY(top + height + gap);
  accepted = drawName(context, purpose) || accepted;
  if (purpose.drawOptions) {
    std::string chosen = ending();
    // The click that ends a number's typing may be on the button, which must not then go ahead without it.
    if (!attempt([&] {
          if (purpose.drawOptions(chosen)) problem_.clear();
        }))
      refusedOption_ = true;
    if (chosen != ending()) setEnding(chosen);
  }

  ImGui::SetCursorPosY(top + height + gap + rows);
  const std::optional<bool> answer = dialogButtons(purpose.verb);
  if (answer == false || context.pressed("Esc")) context.dialog = Dialog::None;
  if ((accepted || answer == true) && !refusedOption_) accept(context, purpose);
  refusedOption_ = refusedOption_ && ImGui::IsMouseDown(0);
}

bool FileChooser::drawTop(const Purpose& purpose, Box room) {
  const float gap = ImGui::GetStyle().ItemSpacing.y;
  if (!problem_.empty()) {
    const UsingFace face(Face::Small);
    const float height = ImGui::CalcTextSize(problem_.c_str(), nullptr, false, room.size().x).y;
    room.max.y = std::max(room.min.y, room.max.y - height);
    ImGui::SetCursorScreenPos(room.at(0, 1));
    paragraph(problem_, ink::problem);
    room.max.y -= gap;
  }
  if (room.size().y < ImGui::GetFrameHeightWithSpacing() + px(12)) return false;
  if (purpose.drawPreview) {
    const float width = std::floor(std::min(room.size().x / 2, room.size().y * 1.8F));
    purpose.drawPreview({room.at(1, 0) - ImVec2(width, 0), room.max});
    room.max.x -= width + px(12);
  }
  return drawFolder(purpose, room);
}

bool FileChooser::drawName(Context& context, const Purpose& purpose) {
  label("Name");
  if (!purpose.formats.empty()) ImGui::SetNextItemWidth(-px(92));
  // The box can take the focus only once the dialog has been laid out.
  if (!ImGui::IsWindowAppearing() && std::exchange(focusName_, false)) ImGui::SetKeyboardFocusHere();
  if (textBox("##name", name_, "A name or a path", ImGuiInputTextFlags_AutoSelectAll)) problem_.clear();
  const bool entered = ImGui::IsItemDeactivated() && context.pressed("Enter");
  if (purpose.formats.empty()) return entered;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto picked = menu("##format", ending(), purpose.formats)) setEnding(purpose.formats[*picked]);
  return entered;
}

std::string FileChooser::ending() const {
  const std::string typed = typedEnding(name_);
  return typed.empty() ? usualEnding_ : typed;
}

void FileChooser::setEnding(const std::string& ending) {
  usualEnding_ = ending;
  problem_.clear();
  if (std::filesystem::path path(name_); !typedEnding(path).empty())
    name_ = path.replace_extension(ending).string();
}

void FileChooser::enter(const std::filesystem::path& folder, const Purpose& purpose) {
  focusName_ = true;
  problem_.clear();
  try {
    entries_ = listFolder(folder, purpose.extensions);
    folder_ = folder.has_filename() ? folder : folder.parent_path();
  } catch (const std::exception& error) {
    problem_ = plainMessage(error);
  }
}

bool FileChooser::drawFolder(const Purpose& purpose, const Box& room) {
  std::optional<std::filesystem::path> next;
  bool chosen = false;
  ImGui::SetCursorScreenPos(room.min);
  if (iconButton(icon::up, "The folder above", folder_.has_relative_path())) next = folder_.parent_path();
  ImGui::SameLine();
  if (desktopKind == DesktopKind::Windows) {
    if (iconButton(icon::drive, "All drives", !folder_.empty())) next.emplace();
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  const std::string place = folder_.empty() ? "Drives" : folder_.string();
  text(fitted(place, Face::Body, room.max.x - ImGui::GetCursorScreenPos().x), ink::muted);

  ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::well);
  ImGui::BeginChild(place.c_str(), room.max - ImGui::GetCursorScreenPos());
  scrollBy(KeyboardFocus::current().key());
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
  for (int index = 0; const auto& [name, isFolder] : entries_) {
    ImGui::PushID(index++);
    const bool pressed = listRow(name == name_, px(26));
    if (pressed && isFolder) next = folder_ / name;
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) continue;
    const bool byKey = pressed && KeyboardFocus::current().onLastItem();
    if ((ImGui::IsItemClicked() || byKey) && !isFolder) {
      name_ = name;
      chosen = byKey || ImGui::IsMouseDoubleClicked(0);
    }
    const ImVec2 start = lastItem().at(0, 0.5);
    const char* symbol = folder_.empty() ? icon::drive : isFolder ? icon::folder : icon::file;
    drawText(list, start + px(18, 0), {0.5F, 0.5F}, symbol, isFolder ? ink::accent : ink::muted, Face::Body);
    drawText(list, start + px(34, 0), {0, 0.5F}, name, ink::text, Face::Body);
  }
  if (entries_.empty()) {
    drawText(list, ImGui::GetWindowPos() + ImGui::GetWindowSize() * 0.5F, {0.5F, 0.5F},
             "No such files here yet", ink::muted);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (next) enter(*next, purpose);
  return chosen;
}

void FileChooser::accept(Context& context, const Purpose& purpose) {
  focusName_ = true;
  if (name_.empty()) return;
  std::error_code unknown;
  std::filesystem::path path;
  if (!attempt([&] { path = typedPath(folder_, name_); })) return;
  if (std::filesystem::is_directory(path, unknown)) {
    name_ = purpose.suggestion.value_or("");
    return enter(path, purpose);
  }
  if (purpose.suggestion && typedEnding(path).empty()) path += usualEnding_;
  if (purpose.suggestion && !attempt([&] { checkEnding(path, purpose.extensions); })) return;
  if (purpose.suggestion && std::filesystem::exists(path, unknown)) {
    toReplace_ = path;
  } else {
    act(context, purpose, path);
  }
}

bool FileChooser::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    problem_ = plainMessage(error);
    return false;
  }
}

void FileChooser::act(Context& context, const Purpose& purpose, const std::filesystem::path& path) {
  if (attempt([&] { purpose.act(path); }) && context.dialog == purpose.dialog) context.dialog = Dialog::None;
}

void FileChooser::drawQuestion(Context& context, const Purpose& purpose) {
  const std::filesystem::path path = toReplace_.value_or("");
  paragraph(path.filename().string() + " already exists. Replace it?", ink::text, Face::Body);
  paragraph("In " + path.parent_path().string());
  // Enter does not answer, since a second press of it would cost the file.
  const std::optional<bool> answer = dialogButtons("Replace");
  if (answer || context.pressed("Esc")) toReplace_.reset();
  if (answer == true) act(context, purpose, path);
}

}  // namespace lyapunov::explorer
