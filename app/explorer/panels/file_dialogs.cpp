#include "app/explorer/panels/file_dialogs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/explorer/model/files.hpp"
#include "app/program/command_line.hpp"
#include "engine/base/text.hpp"
#include "engine/io/open.hpp"
#include "engine/scene/framing.hpp"

namespace lyapunov::explorer {
namespace {

constexpr std::size_t longestPatternInName = 32;

void openAndFit(Context& context, const std::filesystem::path& path,
                const std::optional<std::string>& entry) {
  if (!openFile(context.explorer, path, entry)) return;
  const Size size = context.scene().size;
  if (shapedLike(size, context.explorer.frame().size) == size) return;
  context.window.takeShape(size, context.preferences().panel);
  context.reshaping.emplace();
}

}  // namespace

void copyCommandLine(Context& context) {
  context.explorer.withSurveyedScene([&notices = context.explorer.notices](const Scene& scene) {
    ImGui::SetClipboardText(commandLine(scene).c_str());
    notices.done("Copied the command line");
  });
}

void FileDialogs::open(Context& context, const std::filesystem::path& path) {
  entries_ = entryNames(path);
  parFile_ = path;
  if (entries_.size() > 1) return context.open(Dialog::Entries);
  openAndFit(context, path, {});
}

void FileDialogs::draw(Context& context) {
  using Path = std::filesystem::path;
  Explorer& explorer = context.explorer;
  const std::string stem =
      "lyapunov-" + shortPattern(context.scene().pattern).substr(0, longestPatternInName);
  if ((context.dialog == Dialog::Export || context.dialog == Dialog::Film) &&
      sizeSeen_ != context.scene().size) {
    sizeSeen_ = size_ = context.scene().size;
  }
  if (std::exchange(samplesSeen_, context.scene().samples) != context.scene().samples) {
    samples_ = samplesSeen_;
  }
  if (autoSeen_ != context.scene().autoSamples) autoSeen_ = autoSamples_ = context.scene().autoSamples;
  chooser_.draw(context, {.dialog = Dialog::Open,
                          .title = "Open",
                          .verb = "Open",
                          .extensions = {".png", ".tif", ".tiff", ".svg", ".toml", ".par", ".map", ".ggr",
                                         ".gpl", ".ugr", ".cpt"},
                          .act = [&](const Path& path) { open(context, path); }});
  chooser_.draw(context, {.dialog = Dialog::Save,
                          .title = "Save the scene",
                          .verb = "Save",
                          .extensions = {".toml"},
                          .suggestion = stem + ".toml",
                          .act = [&](const Path& path) { saveScene(explorer, path); }});
  chooser_.draw(
      context,
      {.dialog = Dialog::Export,
       .title = "Export a picture",
       .verb = "Export",
       .extensions = {".png", ".tif", ".tiff", ".svg", ".npy"},
       .suggestion = defaults_.name.value_or(stem + (defaults_.options.depth == 16 ? ".tif" : ".png")),
       .drawOptions = [&] { drawExportOptions(context); },
       .act =
           [&](const Path& path) {
             startExport(explorer, sceneToExport(context), path, defaults_.options);
           }});
  chooser_.draw(context, {.dialog = Dialog::Film,
                          .title = "Export the film",
                          .verb = "Export",
                          .extensions = {".mp4", ".webm", ".gif"},
                          .suggestion = stem + ".mp4",
                          .drawOptions = [&] { drawExportOptions(context); },
                          .act =
                              [&](const Path& path) {
                                startFilm(explorer, context.preferences().film, sceneToExport(context), path);
                              }});
  drawEntries(context);
}

Scene FileDialogs::sceneToExport(const Context& context) const {
  Scene scene = context.scene();
  scene.view = fittedView(frameOf(scene), size_, static_cast<Fit>(fit_));
  scene.size = size_;
  scene.setSamples(samples_, autoSamples_);
  return scene;
}

void FileDialogs::drawExportOptions(Context& context) {
  const Size seen = context.scene().size;
  const auto drawCount = [&](const char* name, int& value, int most) {
    ImGui::SetNextItemWidth(px(72));
    const auto typed = context.entries.draw((std::string("##") + name).c_str(), std::to_string(value));
    return typed && context.explorer.attempt([&] { value = std::clamp(parseInt(name, *typed), 1, most); });
  };
  label("Size");
  if (drawCount("Width", size_.width, maxSide)) size_ = shapedLike(size_, seen);
  ImGui::SameLine();
  text("×", ink::muted);
  ImGui::SameLine();
  drawCount("Height", size_.height, maxSide);
  ImGui::SameLine();
  const int widths[] = {context.explorer.shown().size.width, 1920, 3840, 7680};
  const auto* match = std::find(std::begin(widths), std::end(widths), size_.width);
  if (int chosen = static_cast<int>(match - widths);
      choice({shareOfLine(4) < px(44) ? "1:1" : "Window", "2K", "4K", "8K"}, chosen)) {
    const std::int64_t height = std::int64_t{widths[chosen]} * seen.height / seen.width;
    size_ = shapedLike({widths[chosen], static_cast<int>(std::min<std::int64_t>(height, maxSide))}, seen);
  }
  const bool film = context.dialog == Dialog::Film;
  if (!film && shapedLike(size_, seen) != size_) {
    label("New shape");
    choice({"Stretch", "Crop", "Extend"}, fit_);
  }
  if (const Size even = evenSides(size_); film && even != size_) {
    paragraph(fmt::format("An .mp4 needs even sides, so it will be {} × {}.", even.width, even.height),
              ink::accent);
  }
  toggle("Take samples where they show", autoSamples_);
  tooltip("From 10 to 64 a pixel: nearly as smooth as 8 × 8, and quicker");
  ImGui::BeginDisabled(autoSamples_);
  label("Samples");
  drawCount("Samples", samples_, maxSamples);
  ImGui::SameLine();
  text(samples_ == 1 ? "per pixel; 2 or more smooths the edges" : fmt::format("× {} per pixel", samples_),
       ink::muted);
  ImGui::EndDisabled();
  paragraph(film ? "The name's ending picks the format: .mp4, .webm or .gif."
                 : "The name's ending picks the format: .png, .tif, .svg, or .npy for the exponents.");
}

void FileDialogs::drawEntries(Context& context) {
  if (!beginDialog("entries", context.dialog == Dialog::Entries, "Choose an entry", px(380))) return;
  paragraph(parFile_.filename().string());
  std::optional<std::string> chosen;
  ImGui::BeginChild("names", {0, px(28) * static_cast<float>(std::min<std::size_t>(entries_.size(), 10))});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
  for (int index = 0; const std::string& name : entries_) {
    ImGui::PushID(index++);
    if (listRow(false, px(28))) chosen = name;
    ImGui::PopID();
    drawText(ImGui::GetWindowDrawList(), lastItem().at(0, 0.5) + px(9, 0), {0, 0.5F}, name, ink::text,
             Face::Body);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  if (chosen) context.explorer.attempt([&] { openAndFit(context, parFile_, chosen); });
  if (button("Cancel", shareOfLine(1)) || chosen || context.pressed("Esc")) context.dialog = Dialog::None;
  ImGui::EndPopup();
}

}  // namespace lyapunov::explorer
