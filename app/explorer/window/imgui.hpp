#pragma once

// The one place that knows Dear ImGui 1.86 from 1.92.
#include <imgui.h>

#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#endif

#include <cstdint>
#include <span>
#include <type_traits>

namespace lyapunov::explorer {

inline ImVec2 operator+(ImVec2 left, ImVec2 right) { return {left.x + right.x, left.y + right.y}; }
inline ImVec2 operator-(ImVec2 left, ImVec2 right) { return {left.x - right.x, left.y - right.y}; }
inline ImVec2 operator*(ImVec2 vector, float scale) { return {vector.x * scale, vector.y * scale}; }

/// ImTextureID is a pointer or an integer, by the version of Dear ImGui.
template <class Id = ImTextureID>
Id textureId(unsigned name) {
  if constexpr (std::is_pointer_v<Id>) {
    return reinterpret_cast<Id>(std::uintptr_t{name});  // NOLINT(performance-no-int-to-ptr)
  } else {
    return name;
  }
}

#if IMGUI_VERSION_NUM >= 19200
inline float sizeOf(const ImFont* font) { return font->LegacySize; }
inline void pushFont(ImFont* font) { ImGui::PushFont(font, sizeOf(font)); }
/// Glyphs are uploaded as they are first used.
inline void dropFontTexture() {}
inline void makeFontTexture() {}
#else
inline float sizeOf(const ImFont* font) { return font->FontSize; }
inline void pushFont(ImFont* font) { ImGui::PushFont(font); }
/// Only the texture: 1.86 takes new buffers to be as large as the old, and then draws nothing.
inline void dropFontTexture() { ImGui_ImplOpenGL3_DestroyFontsTexture(); }
inline void makeFontTexture() { ImGui_ImplOpenGL3_CreateFontsTexture(); }
#endif

/// Call after the back end's new frame. It replaces what the back end polled.
inline void setPointer(ImVec2 position, std::span<const bool> buttons) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(position.x, position.y);
  for (int button = 0; const bool down : buttons) io.AddMouseButtonEvent(button++, down);
#else
  io.MousePos = position;
  for (int button = 0; const bool down : buttons) io.MouseDown[button++] = down;
#endif
}

/// Call after the back end's key callback, which asks for the modifiers as they are now, not as they were.
inline void setModifiers(bool control, bool shift, bool alt) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18900
  io.AddKeyEvent(ImGuiMod_Ctrl, control);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
  io.AddKeyEvent(ImGuiMod_Super, false);
#else
  io.KeyCtrl = control;
  io.KeyShift = shift;
  io.KeyAlt = alt;
  io.KeySuper = false;
#endif
}

/// The order of the last two arguments changed in 1.92.8.
inline void strokePath(ImDrawList* list, ImU32 colour, float thickness, bool closed = false) {
  const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
#if IMGUI_VERSION_NUM >= 19280
  list->PathStroke(colour, thickness, flags);
#else
  list->PathStroke(colour, flags, thickness);
#endif
}

}  // namespace lyapunov::explorer
