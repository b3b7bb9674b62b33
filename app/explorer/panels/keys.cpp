#include "app/explorer/panels/keys.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <vector>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/flying.hpp"
#include "app/explorer/model/locks.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/panels/devices_tab.hpp"
#include "app/explorer/panels/file_dialogs.hpp"
#include "app/explorer/panels/lock_bar.hpp"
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
  std::string_view keys;  ///< Set apart by spaces. With no action, it is only listed.
  std::string_view meaning;
  void (*action)(const Press&) = nullptr;
};

struct KeyGroup {
  std::string_view title;
  std::vector<Binding> bindings;
  std::optional<bool> inVolume{};  ///< If it is only for volumes, or only for flat pictures.

  bool suits(const Context& context) const { return !inVolume || inVolume == context.inVolume(); }
};

/// In a volume, the same shift orbits.
void panByKey(const Press& press) {
  const double share = press.context.inVolume() ? 1.0 / 24 : 1.0 / 8;
  const double step = press.context.explorer.frame().size.height * share * (press.which % 2 == 0 ? 1 : -1);
  press.picture.glide(press.context, {.shift = press.which < 2 ? Point{step, 0} : Point{0, step}});
}

void stretchByKey(const Press& press) {
  const double step = press.which == 1 || press.which == 2 ? 0.25 : -0.25;
  press.picture.glide(press.context, {.stretch = press.which < 2 ? Point{step, 0} : Point{0, step}});
}

void slideByKey(const Press& press) {
  const double step = press.which == 1 || press.which == 2 ? 0.03 : -0.03;
  press.picture.glide(press.context, {.travel = press.which < 2 ? Vector3{step, 0} : Vector3{0, step}});
}

void liftByKey(const Press& press) {
  switchDimensions(press.context.explorer);
  if (press.context.inVolume()) press.context.tab = Tab::View;
}

void moveLight(const Press& press) {
  press.context.edit([](Scene& scene) { scene.lighting.angle = std::fmod(scene.lighting.angle + 30, 360); },
                     "light");
}

void nextPalette(const Press& press) {
  const auto all = namedPalettes();
  const auto now = std::find_if(all.begin(), all.end(), [&](const NamedPalette& named) {
    return named.palette.order.colours == press.context.scene().palette.order.colours &&
           named.palette.chaos.colours == press.context.scene().palette.chaos.colours;
  });
  const NamedPalette& next = now == all.end() || now + 1 == all.end() ? all.front() : now[1];
  choosePalette(press.context.explorer, next.palette);
}

void scaleIterations(const Press& press) {
  press.context.edit([&](Scene& scene) {
    scene = withIterations(scene, press.which == 0 ? scene.iterations / 2 : scene.iterations * 2);
    press.context.explorer.notices.done(fmt::format("{} iterations, locked", scene.iterations));
  });
}

void focusOn(Context& context, Focus focus) {
  context.open(context.tab);
  if (focus != Focus::Pattern) context.tab = focus == Focus::Formula ? Tab::Map : Tab::View;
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
        {"Alt+drag", "Stretch (or Ctrl+Shift+drag)"},
        {"Ctrl+drag", "Rotate (or Ctrl+wheel)"},
        {"Double-click", "Pin a point"}},
       false},
      {"Mouse",
       {{"Drag", "Orbit"},
        {"Wheel", "Approach"},
        {"Right-drag", "Slide (or Shift+drag)"},
        {"Ctrl+drag", "Look around"},
        {"Click", "Open the flat picture there"}},
       true},
      {"Flying",
       {{"Left Right Up Down", "Orbit", panByKey},
        {"+ -", "Approach, draw back",
         [](const Press& p) { p.picture.glide(p.context, {.doublings = p.sign() / 2}); }},
        {"W S", "Fly forwards, backwards",
         [](const Press& p) {
           p.picture.glide(p.context, {.travel = {0, 0, p.sign() / 16}});
         }},
        {"Shift+Left Shift+Right Shift+Up Shift+Down", "Fly sideways, up, down", slideByKey},
        {"[ ]", "Look left, right",
         [](const Press& p) { p.picture.glide(p.context, {.degrees = 4 * p.sign()}); }},
        {"G", "Type the eye and target", [](const Press& p) { focusOn(p.context, Focus::Centre); }},
        {"Home", "Back to the first camera", [](const Press& p) { resetCamera(p.context.explorer); }}},
       true},
      {"Volume",
       {{"L", "Glass or solid", [](const Press& p) { switchLook(p.context.explorer); }},
        {"{ }", "Lower, raise the level", [](const Press& p) { nudgeLevel(p.context.explorer, -p.sign()); }},
        {"( )", "Thinner, denser glass", [](const Press& p) { nudgeDensity(p.context.explorer, -p.sign()); }},
        {"U", "Cut the box, or mend it", [](const Press& p) { switchCut(p.context.explorer); }},
        {"< >", "Move the cut back, forwards",
         [](const Press& p) { nudgeCut(p.context.explorer, -p.sign()); }},
        {"J", "Move the light round", moveLight}},
       true},
      {"Moving",
       {{"Left Right Up Down", "Pan", panByKey},
        {"+ -", "Zoom in, out",
         [](const Press& p) { p.picture.glide(p.context, {.doublings = p.sign() / 2}); }},
        {"PgUp PgDn", "Zoom in, out by four",
         [](const Press& p) { p.picture.glide(p.context, {.doublings = 2 * p.sign()}); }},
        {"B", "Zoom to a box, placed by arrows", [](const Press& p) { p.picture.toggleKeyBox(p.context); }},
        {"Z", "Mark a box's corner at the pointer", [](const Press& p) { p.picture.markCorner(p.context); }},
        {"G", "Type the centre and zoom", [](const Press& p) { focusOn(p.context, Focus::Centre); }},
        {"Home", "Back to the first view", [](const Press& p) { goHome(p.context.explorer); }}},
       false},
      {"Shape",
       {{"O", "Open needles out", [](const Press& p) { openOut(p.context.explorer); }},
        {"U", "Square proportions", [](const Press& p) { makeSquare(p.context.explorer); }},
        {"Shift+Left Shift+Right Shift+Up Shift+Down", "Stretch, squeeze", stretchByKey},
        {"{ }", "Skew left, right",
         [](const Press& p) { p.picture.glide(p.context, {.lean = p.sign() / 10}); }},
        {"[ ]", "Rotate left, right",
         [](const Press& p) { p.picture.glide(p.context, {.degrees = 5 * p.sign()}); }}},
       false},
      {"There and back",
       {{"V", "Lift into a volume, or back", liftByKey},
        {"Ctrl+Z", "Undo", [](const Press& p) { p.context.explorer.undo(); }},
        {"Ctrl+Y Ctrl+Shift+Z", "Redo", [](const Press& p) { p.context.explorer.redo(); }}}},
      {"Controls",
       {{"Enter", "Go into the panel",
         [](const Press& p) { KeyboardFocus::current().enter(p.context.window.input()); }},
        {"Tab Shift+Tab", "Next, previous control"},
        {"Up Down", "Previous, next row"},
        {"Left Right", "Adjust; with Shift, by ten"},
        {"Enter Space", "Press, or type a number"},
        {"PgUp PgDn", "Scroll"},
        {"Esc", "Close, cancel, back to the picture",
         [](const Press& p) {
           p.context.explorer.opener.cancel();
           p.context.explorer.discoverer.cancel();
         }}}},
      {"Window",
       {{"Tab", "Hide or show the panel", [](const Press& p) { p.context.preferences().panel ^= true; }},
        {"X", "Hide or show the axes", [](const Press& p) { p.context.preferences().axes ^= true; }},
        {"F11", "Full screen", [](const Press& p) { p.context.window.toggleFullScreen(); }},
        {"? F1", "This list", [](const Press& p) { p.context.open(Dialog::Keys); }}}},
      {"Scene",
       {{"P", "Type a pattern", [](const Press& p) { focusOn(p.context, Focus::Pattern); }},
        {"R", "Discover striking views",
         [](const Press& p) {
           p.context.explorer.discoverer.startNext(p.context.scene());
           p.context.open(Tab::Browse);
         }},
        {"M", "Type a map's formula", [](const Press& p) { focusOn(p.context, Focus::Formula); }},
        {", .", "Halve, double the iterations", scaleIterations},
        {"N", "Lock or unlock the iterations",
         [](const Press& p) { switchIterationsLock(p.context.explorer); }},
        {"E", "Lock or unlock the exposure", [](const Press& p) { switchExposureLock(p.context.explorer); }},
        {"C", "Next palette", nextPalette},
        {"I", "Pin the point under the pointer", [](const Press& p) { p.picture.pin(p.context); }},
        {"1 2 3 4 5 6 7 8", "Tabs", [](const Press& p) { p.context.open(static_cast<Tab>(p.which)); }}}},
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
  // Keys that all need Shift show it once.
  constexpr std::string_view shift = "Shift+";
  if (std::ranges::all_of(keys, [&](std::string_view key) { return key.starts_with(shift); })) {
    for (std::string_view& key : keys) key.remove_prefix(shift.size());
    keys.insert(keys.begin(), "Shift");
  }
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
  if (key.empty() || context.dialog != Dialog::None || isPopupOpen()) return;
  if (ImGui::GetIO().WantTextInput && forText) return;
  if (picture.steerKeyBox(context, key)) return context.window.input().useUp();
  if (key.size() == 1) key[0] = static_cast<char>(std::toupper(key[0] == '=' ? '+' : key[0]));
  for (const KeyGroup& group : keyGroups()) {
    if (!group.suits(context)) continue;
    for (const Binding& binding : group.bindings) {
      const std::vector<std::string_view> keys = split(binding.keys, ' ');
      const auto found = std::find(keys.begin(), keys.end(), key);
      if (found == keys.end() || binding.action == nullptr) continue;
      context.window.input().useUp();
      return binding.action({context, picture, static_cast<int>(found - keys.begin())});
    }
  }
}

void drawKeys(Context& context) {
  if (!beginDialog("keys", context.dialog == Dialog::Keys, "Keys", px(1080))) return;
  std::vector<KeyGroup> groups = keyGroups();
  std::erase_if(groups, [&](const KeyGroup& group) { return !group.suits(context); });
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(14, 0));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 5));
  const int columns = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / px(320)), 1, 3);
  const auto linesOf = [](const KeyGroup& group) { return static_cast<int>(group.bindings.size()) + 1; };
  int lines = 0;
  for (const KeyGroup& group : groups) lines += linesOf(group);
  if (ImGui::BeginTable("groups", columns, ImGuiTableFlags_SizingStretchSame)) {
    ImGui::TableNextColumn();
    for (int above = 0; const KeyGroup& group : groups) {
      // A group goes in the column that its middle falls in.
      ImGui::TableSetColumnIndex((above + linesOf(group) / 2) * columns / lines);
      above += linesOf(group);
      text(group.title, ink::text, Face::Strong);
      for (const Binding& binding : group.bindings) drawBinding(binding);
      ImGui::Dummy(px(0, 4));
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  const bool clickedAway = ImGui::IsMouseClicked(0) && !ImGui::IsWindowHovered();
  const std::string& key = context.window.input().keystroke();
  const bool scrolled = ImGui::GetScrollMaxY() > 0 && scrollBy(key);
  if (clickedAway || (!key.empty() && !scrolled)) context.dialog = Dialog::None;
  ImGui::EndPopup();
}

}  // namespace lyapunov::explorer
