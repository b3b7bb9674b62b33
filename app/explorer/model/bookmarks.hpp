#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "app/explorer/model/notices.hpp"
#include "engine/formats/film_marks.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov::explorer {

struct Bookmark {
  int number = 0;  ///< Its place in the order.
  std::string name;
  Scene scene;
  bool keyframe = true;  ///< Whether the film goes through it.
  Stay stay;
  /// Of its file, which another window may remove, and whose name it may then give to a new bookmark.
  std::pair<std::filesystem::file_time_type, std::string> timeAndText;
};

/// Each bookmark is a scene file of its own, such as `0002 swallow.toml`. So the command line can use them,
/// damage to one spares the rest, and two windows do not undo each other's. Changes throw if they fail.
/// One to a bookmark that another window has changed is refused, and the list is read again.
class Bookmarks {
 public:
  Bookmarks(std::filesystem::path folder, Notices& notices);

  const std::vector<Bookmark>& all() const { return bookmarks_; }
  std::filesystem::path pathOf(const Bookmark& bookmark) const;

  /// Takes in what other windows and editors have done to the files.
  void reload();
  void add(std::string_view name, const Scene& scene);
  void rename(std::size_t index, std::string_view name);
  void swapWithNext(std::size_t index);
  void setKeyframe(std::size_t index, bool keyframe);
  void setStay(std::size_t index, Stay stay);
  void remove(std::size_t index);

 private:
  void load();
  /// Throws unless its file is as it was last seen. The folder is locked.
  Bookmark& unchanged(std::size_t index);
  void rewriteHead(Bookmark& bookmark, bool keyframe, Stay stay);
  void move(Bookmark& bookmark, int number, std::string name);

  std::filesystem::path folder_;
  Notices& notices_;
  std::vector<Bookmark> bookmarks_;
};

}  // namespace lyapunov::explorer
