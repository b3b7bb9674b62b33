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
    std::vector<std::string_view> extensions;  ///< A name without one gets the first.
    std::optional<std::string>
        suggestion;  ///< For a file to be written. The user is asked before one is replaced.
    std::function<void()> drawOptions;
    /// The dialog closes unless this throws, or opens another.
    std::function<void(const std::filesystem::path&)> act;
  };

  /// Draws the dialog if it is the one that is open.
  void draw(Context& context, const Purpose& purpose);

 private:
  void enter(const std::filesystem::path& folder, const Purpose& purpose);
  /// Returns whether a file was double-clicked.
  bool drawFolder(const Purpose& purpose);
  void accept(Context& context, const Purpose& purpose);
  /// Shows the action's error in the dialog. Returns whether it succeeded.
  bool attempt(const std::function<void()>& action);
  /// Keeps the buttons in sight: the list gives up its height first, and then the dialog scrolls to them.
  void fitHeight(Context& context);
  void act(Context& context, const Purpose& purpose, const std::filesystem::path& path);
  void drawQuestion(Context& context, const Purpose& purpose);

  Dialog showing_ = Dialog::None;
  std::filesystem::path folder_;
  std::vector<FolderEntry> entries_;
  std::string name_;
  std::string problem_;
  std::optional<std::filesystem::path> toReplace_;
  float listHeight_ = 1;
  float overflow_ = 0;
  bool focusName_ = false;
};

}  // namespace lyapunov::explorer
