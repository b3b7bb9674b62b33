#include "app/explorer/panels/file_chooser.hpp"

#include <algorithm>
#include <utility>

namespace lyapunov::explorer {

void FileChooser::draw(Context& context, const Purpose& purpose) {
  const bool open = context.dialog == purpose.dialog;
  if (!open && showing_ == purpose.dialog) showing_ = Dialog::None;
  if (open && std::exchange(showing_, purpose.dialog) != purpose.dialog) {
    std::error_code unknown;
    enter(folder_.empty() ? std::filesystem::current_path(unknown) : folder_, purpose);
    name_ = purpose.suggestion.value_or("");
    toReplace_.reset();
  }
  if (!beginDialog(purpose.title.c_str(), open, purpose.title, px(560))) return;
  if (toReplace_) {
    drawQuestion(context, purpose);
    return ImGui::EndPopup();
  }

  bool accepted = drawFolder(purpose);
  label("Name");
  // The box can take the focus only once the dialog has been laid out.
  if (!ImGui::IsWindowAppearing() && std::exchange(focusName_, false)) ImGui::SetKeyboardFocusHere();
  if (textBox("##name", name_, "A name or a path", ImGuiInputTextFlags_AutoSelectAll)) problem_.clear();
  accepted = accepted || (ImGui::IsItemDeactivated() && context.pressed("Enter"));
  if (purpose.drawOptions) purpose.drawOptions();
  if (!problem_.empty()) paragraph(problem_, ink::problem, Face::Body);

  const std::optional<bool> answer = dialogButtons(purpose.verb);
  fitHeight(context);
  if (answer == false || context.pressed("Esc")) context.dialog = Dialog::None;
  if (accepted || answer == true) accept(context, purpose);
  ImGui::EndPopup();
}

void FileChooser::fitHeight(Context& context) {
  const float spare = ImGui::GetIO().DisplaySize.y - px(36) - ImGui::GetCursorPosY();
  const float height = std::clamp(listHeight_ + spare, px(26), px(260));
  const float overflow = ImGui::GetScrollMaxY();
  if (height == listHeight_ && overflow == overflow_) return;
  listHeight_ = height;
  overflow_ = overflow;
  ImGui::SetScrollY(overflow);
  context.window.input().unsettle();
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

bool FileChooser::drawFolder(const Purpose& purpose) {
  std::optional<std::filesystem::path> next;
  bool chosen = false;
  if (iconButton(icon::up, "The folder above", folder_.has_relative_path())) next = folder_.parent_path();
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  text(fitted(folder_.string(), Face::Body, ImGui::GetContentRegionAvail().x), ink::muted);

  ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::well);
  ImGui::BeginChild(folder_.c_str(), {0, listHeight_});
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
    drawText(list, start + px(18, 0), {0.5F, 0.5F}, isFolder ? icon::folder : icon::file,
             isFolder ? ink::accent : ink::muted, Face::Body);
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
  std::filesystem::path path = typedPath(folder_, name_);
  if (std::filesystem::is_directory(path, unknown)) {
    name_ = purpose.suggestion.value_or("");
    return enter(path, purpose);
  }
  if (purpose.suggestion && !path.has_extension()) path += purpose.extensions.front();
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
