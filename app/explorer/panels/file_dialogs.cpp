#include "app/explorer/panels/file_dialogs.hpp"

#include <algorithm>

#include "app/explorer/model/files.hpp"
#include "app/explorer/panels/export_options.hpp"
#include "app/program/command_line.hpp"
#include "engine/io/open.hpp"

namespace lyapunov::explorer {
namespace {

constexpr std::size_t longestPatternInName = 32;

}  // namespace

void copyCommandLine(Context& context) {
  context.explorer.withSurveyedScene([&notices = context.explorer.notices](const Scene& scene) {
    ImGui::SetClipboardText(commandLine(scene, usualShell).c_str());
    notices.done("Copied the command line");
  });
}

void FileDialogs::openAndFit(Context& context, const std::filesystem::path& path,
                             const std::optional<std::string>& entry) {
  if (!openFile(context.explorer, path, entry)) return;
  picture_.takeOptionsOf(path);
  const Size size = context.scene().size;
  if (shapedLike(size, context.explorer.frame().size) == size) return;
  context.window.takeShape(size, context.preferences().panel);
  context.reshaping.emplace();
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
  if (context.dialog == Dialog::Export || context.dialog == Dialog::Film)
    (context.dialog == Dialog::Film ? film_ : picture_)
        .follow(context.scene(), context.preferences().samples);
  chooser_.draw(context, {.dialog = Dialog::Open,
                          .title = "Open",
                          .verb = "Open",
                          .extensions = {".png", ".tif", ".tiff", ".jpg", ".jpeg", ".svg", ".npz", ".toml",
                                         ".par", ".map", ".ggr", ".gpl", ".ugr", ".cpt"},
                          .act = [&](const Path& path) { open(context, path); }});
  chooser_.draw(context, {.dialog = Dialog::Save,
                          .title = "Save the scene",
                          .verb = "Save",
                          .extensions = {".toml"},
                          .suggestion = stem + ".toml",
                          .act = [&](const Path& path) { saveScene(explorer, path); }});
  std::vector<std::string_view> extensions{".png", ".tif", ".tiff", ".jpg", ".jpeg", ".svg"};
  std::vector<std::string> formats{".png", ".jpg", ".tif", ".svg"};
  if (!context.inVolume()) {
    extensions.insert(extensions.end(), {".npy", ".npz"});
    formats.insert(formats.end(), {".npy", ".npz"});
  }
  chooser_.draw(
      context,
      {.dialog = Dialog::Export,
       .title = "Export a picture",
       .verb = "Export",
       .extensions = extensions,
       .formats = formats,
       .suggestion = name_.value_or(stem + (picture_.depth == 16 ? ".tif" : ".png")),
       .optionRows = pictureOptionRows,
       .drawOptions = [&](std::string& ending) { return drawPictureOptions(context, picture_, ending); },
       .drawPreview = [&](const Box& room) { drawExportPreview(context, picture_, room); },
       .act =
           [&](const Path& path) {
             startExport(explorer, picture_.sceneFor(path), path, picture_.optionsFor(path));
           }});
  chooser_.draw(
      context,
      {.dialog = Dialog::Film,
       .title = "Export the film",
       .verb = "Export",
       .extensions = {".mp4", ".webm", ".gif"},
       .formats = {".mp4", ".webm", ".gif"},
       .suggestion = stem + ".mp4",
       .optionRows = filmOptionRows,
       .drawOptions = [&](const std::string& ending) { return drawFilmOptions(context, film_, ending); },
       .act =
           [&](const Path& path) {
             startFilm(explorer, context.preferences().film, film_.sceneFor(path), path);
           }});
  drawEntries(context);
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
