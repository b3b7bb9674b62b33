#include "app/explorer/panels/kernel_dialog.hpp"

#include <algorithm>

#include "backends/backends.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

void drawSource(const std::string& source, float height) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::well);
  ImGui::BeginChild("source", {0, height}, {}, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
  scrollBy(KeyboardFocus::current().key());
  ImGui::Dummy(px(0, 6));
  ImGui::Indent(px(10));
  for (const std::string_view line : split(source, '\n')) {
    const std::size_t comment = std::min(line.find("//"), line.size());
    text(line.substr(0, comment), trimmed(line).starts_with('#') ? ink::cool : ink::text, Face::Mono);
    ImGui::SameLine();
    text(line.substr(comment), ink::muted, Face::Mono);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  const Box box = lastItem();
  ImGui::SetCursorScreenPos(box.min);
  ImGui::InvisibleButton("scrolling", box.size());
  keyed(Takes::Arrows);
  ImGui::PopStyleColor();
}

}  // namespace

void KernelDialog::draw(Context& context) {
  if (!beginDialog("kernel", context.dialog == Dialog::Kernel, "The kernel's source", px(920))) {
    return source_.reset();
  }
  if (choice({"OpenCL C", "GLSL, for Vulkan"}, language_) || !source_) {
    try {
      source_ = kernelSource(language_ == 0 ? "opencl" : "vulkan",
                             makeJob(context.scene(), context.explorer.cycleExit()));
    } catch (const std::exception& error) {
      source_ = plainMessage(error);
    }
  }
  drawSource(*source_, std::max(px(80), ImGui::GetIO().DisplaySize.y - px(230)));
  const std::optional<bool> answer = dialogButtons("Copy", "Close");
  if (answer == true) {
    ImGui::SetClipboardText(source_->c_str());
    context.explorer.notices.done("Copied the source");
  }
  if (answer || context.pressed("Esc")) context.dialog = Dialog::None;
  ImGui::EndPopup();
}

}  // namespace lyapunov::explorer
