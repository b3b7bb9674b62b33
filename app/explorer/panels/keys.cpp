#include "app/explorer/panels/keys.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/panels/devices_tab.hpp"
#include "app/explorer/panels/file_dialogs.hpp"
#include "app/explorer/panels/places_tab.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/named_palettes.hpp"

namespace lyapunov::explorer {
namespace {

/// `which` is the place of the pressed key among the binding's.
struct Press {
  Context& context;
  Picture& picture;
  int which;

  double sign() const { return which == 0 ? 1 : -1; }
};

struct Binding {
  std::string_view keys;  ///< Set apart by spaces. With no action, it is a gesture of the mouse.
  std::string_view meaning;
  void (*action)(const Press&) = nullptr;
};

struct KeyGroup {
  std::string_view title;
  std::vector<Binding> bindings;
};

void panByKey(const Press& press) {
  const double step = press.context.explorer.frame().size.height / 8.0 * (press.which % 2 == 0 ? 1 : -1);
  press.picture.glide(press.context, {.shift = press.which < 2 ? Point{step, 0} : Point{0, step}});
}

void nextPalette(const Press& press) {
  const auto all = namedPalettes();
  const auto now = std::find_if(all.begin(), all.end(), [&](const NamedPalette& named) {
    return named.palette == press.context.scene().palette;
  });
  const NamedPalette& next = now == all.end() || now + 1 == all.end() ? all.front() : now[1];
  press.context.edit([&](Scene& scene) { scene.palette = next.palette; });
}

void scaleIterations(const Press& press) {
  press.context.edit([&](Scene& scene) {
    scene = withIterations(scene, press.which == 0 ? scene.iterations / 2 : scene.iterations * 2);
    press.context.explorer.notices.done(fmt::format("{} iterations", scene.iterations));
  });
}

void focusOn(Context& context, Focus focus) {
  context.open(focus == Focus::Formula ? Tab::Map : context.tab);
  context.focus = focus;
  context.window.input().hold();
}

void switchPrecision(const Press& press) {
  press.context.edit([](Scene& scene) {
    scene.precision = scene.precision == Precision::F64 ? Precision::F32 : Precision::F64;
  });
}

const std::vector<KeyGroup>& keyGroups() {
  static const std::vector<KeyGroup> groups{
      {"Mouse",
       {{"Drag", "Pan"},
        {"Wheel", "Zoom at the pointer"},
        {"Right-drag", "Zoom to a box (or Shift+drag)"},
        {"Ctrl+drag", "Rotate (or Ctrl+wheel)"},
        {"Double-click", "Pin a point"}}},
      {"Moving",
       {{"Left Right Up Down", "Pan", panByKey},
        {"+ -", "Zoom in, out",
         [](const Press& p) { p.picture.glide(p.context, {.doublings = p.sign() / 2}); }},
        {"PgUp PgDn", "Zoom in, out by four",
         [](const Press& p) { p.picture.glide(p.context, {.doublings = 2 * p.sign()}); }},
        {"Z", "Zoom to a box: Z at each corner", [](const Press& p) { p.picture.markCorner(p.context); }},
        {"[ ]", "Rotate left, right",
         [](const Press& p) { p.picture.glide(p.context, {.degrees = 5 * p.sign()}); }},
        {"Home", "Back to the first view",
         [](const Press& p) { setView(p.context.explorer, p.context.explorer.home); }},
        {"Ctrl+Z", "Undo", [](const Press& p) { p.context.explorer.undo(); }},
        {"Ctrl+Y Ctrl+Shift+Z", "Redo", [](const Press& p) { p.context.explorer.redo(); }}}},
      {"Window",
       {{"Tab", "Hide or show the panel", [](const Press& p) { p.context.preferences().panel ^= true; }},
        {"X", "Hide or show the axes", [](const Press& p) { p.context.preferences().axes ^= true; }},
        {"F11", "Full screen", [](const Press& p) { p.context.window.toggleFullScreen(); }},
        {"? F1", "This list", [](const Press& p) { p.context.open(Dialog::Keys); }}}},
      {"Scene",
       {{"P", "Type a pattern", [](const Press& p) { focusOn(p.context, Focus::Pattern); }},
        {"M", "Type a map's formula", [](const Press& p) { focusOn(p.context, Focus::Formula); }},
        {", .", "Halve, double the iterations", scaleIterations},
        {"C", "Next palette", nextPalette},
        {"I", "Pin the point under the pointer", [](const Press& p) { p.picture.pin(p.context); }},
        {"1 2 3 4 5 6 7", "Tabs", [](const Press& p) { p.context.open(static_cast<Tab>(p.which)); }}}},
      {"Devices",
       {{"D", "Next device", [](const Press& p) { useNextDevice(p.context.explorer); }},
        {"F", "Switch between f64 and f32", switchPrecision},
        {"K", "Show the kernel's source", [](const Press& p) { p.context.open(Dialog::Kernel); }},
        {"T", "Time every device", [](const Press& p) { compareDevices(p.context); }}}},
      {"Files",
       {{"Ctrl+O", "Open", [](const Press& p) { p.context.open(Dialog::Open); }},
        {"Ctrl+S", "Save the scene", [](const Press& p) { p.context.open(Dialog::Save); }},
        {"Ctrl+E", "Export a picture", [](const Press& p) { p.context.open(Dialog::Export); }},
        {"Ctrl+C", "Copy as a command line", [](const Press& p) { copyCommandLine(p.context); }},
        {"Ctrl+D", "Bookmark", [](const Press& p) { addBookmark(p.context); }},
        {"Ctrl+Q", "Quit", [](const Press& p) { p.context.window.close(true); }}}}};
  return groups;
}

std::string_view capOf(std::string_view key) {
  constexpr std::pair<std::string_view, std::string_view> symbols[] = {
      {"Left", "←"}, {"Right", "→"}, {"Up", "↑"}, {"Down", "↓"}, {"-", "−"}};
  for (const auto& [name, symbol] : symbols) {
    if (name == key) return symbol;
  }
  return key;
}

void drawBinding(const Binding& binding) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(20)});
  const Box line = lastItem();
  ImDrawList* list = ImGui::GetWindowDrawList();
  drawText(list, line.at(0, 0.5), {0, 0.5F}, binding.meaning, ink::muted, Face::Body);
  std::vector<std::string_view> keys = split(binding.keys, ' ');
  std::reverse(keys.begin(), keys.end());
  float right = line.max.x;
  for (const std::string_view key : keys) {
    const float width = std::max(px(21), measure(capOf(key), Face::Small).x + px(12));
    const Box cap{{right - width, line.min.y}, {right, line.max.y}};
    list->AddRectFilled(cap.min, cap.max, ink::hovered, px(4));
    drawText(list, cap.at(0.5, 0.5), {0.5F, 0.5F}, capOf(key), ink::text);
    right -= width + px(4);
  }
}

}  // namespace

void obeyKeys(Context& context, Picture& picture) {
  std::string key = context.window.input().keystroke();
  // A text box keeps the keys that edit text, and lets those that deal with files through.
  const bool forText =
      !key.starts_with("Ctrl+") || std::string_view("ACVXYZ").find(key.back()) != std::string::npos;
  if (key.empty() || context.dialog != Dialog::None || (ImGui::GetIO().WantTextInput && forText)) return;
  if (key.size() == 1) key[0] = static_cast<char>(std::toupper(key[0] == '=' ? '+' : key[0]));
  for (const KeyGroup& group : keyGroups()) {
    for (const Binding& binding : group.bindings) {
      const std::vector<std::string_view> keys = split(binding.keys, ' ');
      const auto found = std::find(keys.begin(), keys.end(), key);
      if (found == keys.end()) continue;
      context.window.input().useUp();
      return binding.action({context, picture, static_cast<int>(found - keys.begin())});
    }
  }
}

void drawKeys(Context& context) {
  if (!beginDialog("keys", context.dialog == Dialog::Keys, "Keys", px(740))) return;
  const std::vector<KeyGroup>& groups = keyGroups();
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(14, 0));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 5));
  if (ImGui::BeginTable("groups", ImGui::GetContentRegionAvail().x > px(640) ? 2 : 1,
                        ImGuiTableFlags_SizingStretchSame)) {
    for (std::size_t index = 0; index < groups.size(); ++index) {
      if (index % (groups.size() / 2) == 0) ImGui::TableNextColumn();
      text(groups[index].title, ink::text, Face::Strong);
      for (const Binding& binding : groups[index].bindings) drawBinding(binding);
      ImGui::Dummy(px(0, 4));
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  const bool clickedAway = ImGui::IsMouseClicked(0) && !ImGui::IsWindowHovered();
  if (clickedAway || !context.window.input().keystroke().empty()) context.dialog = Dialog::None;
  ImGui::EndPopup();
}

}  // namespace lyapunov::explorer
