#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "app/explorer/window/keyboard_focus.hpp"

// The controls that panels are made of. Each returns whether the user changed or pressed it. Users' text is
// never taken as a format or a label.
namespace lyapunov::explorer {

void text(std::string_view words, ImU32 colour = ink::text, Face face = Face::Body);
/// Wraps at the window's edge.
void paragraph(std::string_view words, ImU32 colour = ink::muted, Face face = Face::Small);
void heading(std::string_view words);
/// Names the control that follows, which then takes the rest of the line.
void label(std::string_view words);
/// Explains the last item while the pointer or the keyboard is on it.
void tooltip(std::string_view words);
/// The width of each of `count` controls that share the rest of the line.
float shareOfLine(int count);

/// Lets the keyboard reach the last item.
inline Keyed keyed(Takes takes = Takes::Nothing) { return KeyboardFocus::current().enlist(takes); }
/// An empty button, for the caller to draw on.
bool hotspot(const char* id, ImVec2 size);
/// Scrolls the current window if the key is an arrow, PgUp or PgDn. Returns whether it was.
bool scrollBy(std::string_view key);

bool button(const std::string& words, float width = 0);
bool primaryButton(const std::string& words, float width = 0);
bool iconButton(const char* symbol, std::string_view explanation, bool enabled = true);
/// A button that stays lit while it is the chosen one.
bool choiceButton(const std::string& words, bool chosen, ImVec2 size);
/// A row of buttons of which one is chosen.
bool choice(std::initializer_list<const char*> options, int& chosen);
bool toggle(const char* words, bool& on);
/// A drop-down list that shows `current`. Returns the place of the option that was picked.
std::optional<std::size_t> menu(const char* id, const std::string& current,
                                std::span<const std::string> options);
/// An empty line of a list, for the caller to draw on.
bool listRow(bool chosen, float height);

bool textBox(const char* id, std::string& value, const char* hint = "", ImGuiInputTextFlags flags = 0);

/// The same with several lines, which Enter adds to.
bool linesBox(const char* id, std::string& value, int lines, ImGuiInputTextFlags flags = 0);

/// Boxes that show a value, and return what was typed over it once the user has finished.
class EntryBoxes {
 public:
  std::optional<std::string> draw(const char* id, const std::string& value);

 private:
  ImGuiID edited_ = 0;
  std::string typed_;
};

/// Ctrl+click or Enter types a number, which may lie outside the range.
bool slider(std::string_view name, double& value, double least, double most, const char* format,
            ImGuiSliderFlags flags = 0);
void progressBar(double done, float width);

/// Begins a borderless window that fits its contents, with the corner `pivot` at `position`.
void beginOverlay(const char* id, ImVec2 position, ImVec2 pivot, ImVec2 padding = px(12, 8),
                  bool takesInput = false);

/// Opens a popup beneath the last item. Escape closes it.
void openPopup(const char* id);

/// Begins a modal dialog if `open`, and closes it if not. Call ImGui::EndPopup if it returns true.
bool beginDialog(const char* id, bool open, std::string_view title, float width);
/// Two buttons at the right. Returns whether the one that was pressed is `accept`.
std::optional<bool> dialogButtons(const std::string& accept, const std::string& decline = "Cancel");

}  // namespace lyapunov::explorer
