#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/explorer/model/folder.hpp"
#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// A dialog that names a file. It needs nothing of the desktop.
class FileChooser {
 public:
  struct Purpose {
    Dialog dialog;
    std::string title;
    std::string verb;
    std::vector<std::string_view> extensions;
    std::vector<std::string> formats;  ///< Those that a menu offers.
    std::optional<std::string>
        suggestion;  ///< For a file to be written. The user is asked before one is replaced.
    int optionRows = 0;
    /// It may change the name's extension. What it throws is shown, until it returns true.
    std::function<bool(std::string& ending)> drawOptions;
    std::function<void(const Box& room)> drawPreview;
    /// The dialog closes unless this throws, or opens another.
    std::function<void(const std::filesystem::path&)> act;
  };

  /// Draws the dialog if it is the one that is open.
  void draw(Context& context, const Purpose& purpose);

 private:
  void enter(const std::filesystem::path& folder, const Purpose& purpose);
  /// Returns whether a file was double-clicked.
  bool drawFolder(const Purpose& purpose, const Box& room);
  /// The folder, the preview and any problem, which share the room. Returns as drawFolder does.
  bool drawTop(const Purpose& purpose, Box room);
  /// Returns whether Enter was pressed in it.
  bool drawName(Context& context, const Purpose& purpose);
  void drawBody(Context& context, const Purpose& purpose);
  /// The name's extension in lower case, or the one that it will get.
  std::string ending() const;
  void setEnding(const std::string& ending);
  void accept(Context& context, const Purpose& purpose);
  /// Shows the action's error in the dialog. Returns whether it succeeded.
  bool attempt(const std::function<void()>& action);
  void act(Context& context, const Purpose& purpose, const std::filesystem::path& path);
  void drawQuestion(Context& context, const Purpose& purpose);

  Dialog showing_ = Dialog::None;
  std::filesystem::path folder_;  ///< Empty while the drives are listed.
  std::vector<FolderEntry> entries_;
  std::string name_;
  std::string usualEnding_;
  std::string problem_;
  std::optional<std::filesystem::path> toReplace_;
  bool focusName_ = false;
  bool refusedOption_ = false;
};

}  // namespace lyapunov::explorer
