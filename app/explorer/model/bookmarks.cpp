#include "app/explorer/model/bookmarks.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include "app/explorer/model/settings.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/io/open.hpp"

namespace lyapunov::explorer {
namespace {

/// In bytes. It leaves room for the number and the extension in any file system's names.
constexpr std::size_t longestBookmarkName = 200;
constexpr std::size_t largestBookmark = 1U << 24U;
/// A first line that is a comment, so that the file is still a plain scene.
constexpr std::string_view notKeyframeMark = "# Not a keyframe.\n";

std::string checkedName(std::string_view typed) {
  std::string name(trimmed(typed));
  if (name.empty() || name.size() > longestBookmarkName || name.find('/') != std::string::npos) {
    throw badInput("A bookmark's name is also its file's: use 1 to {} bytes, and no /", longestBookmarkName);
  }
  return name;
}

}  // namespace

Bookmarks::Bookmarks(std::filesystem::path folder, Notices& notices)
    : folder_(std::move(folder)), notices_(notices) {
  load();
}

std::filesystem::path Bookmarks::pathOf(const Bookmark& bookmark) const {
  return folder_ / fmt::format("{:04} {}.toml", bookmark.number, bookmark.name);
}

void Bookmarks::load() {
  bookmarks_.clear();
  std::error_code noFolderYet;
  const std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator(folder_, noFolderYet),
                                                 {});
  for (const std::filesystem::path& path : paths) {
    const std::string stem = path.stem().string();
    Bookmark bookmark{.name = stem.substr(stem.find(' ') + 1)};
    std::from_chars(stem.data(), stem.data() + stem.size(), bookmark.number);
    if (pathOf(bookmark) != path) continue;
    readOrSetAside(path, notices_, [&] {
      bookmark.scene = openScene(path).scene;
      bookmark.keyframe = !readTextFile(path, largestBookmark).starts_with(notKeyframeMark);
      bookmarks_.push_back(bookmark);
    });
  }
  std::sort(bookmarks_.begin(), bookmarks_.end(), [](const Bookmark& first, const Bookmark& second) {
    return std::tie(first.number, first.name) < std::tie(second.number, second.name);
  });
}

void Bookmarks::add(std::string_view name, const Scene& scene) {
  load();  // Another window may have taken the next number.
  const Bookmark bookmark{bookmarks_.empty() ? 1 : bookmarks_.back().number + 1, checkedName(name), scene};
  writeSetting(pathOf(bookmark), sceneToToml(scene));
  bookmarks_.push_back(bookmark);
}

void Bookmarks::move(Bookmark& bookmark, int number, std::string name) {
  Bookmark moved{number, std::move(name), bookmark.scene, bookmark.keyframe};
  if (pathOf(moved) == pathOf(bookmark)) return;
  if (std::filesystem::exists(pathOf(moved))) throw badInput("{} already exists", pathOf(moved).string());
  std::filesystem::rename(pathOf(bookmark), pathOf(moved));
  bookmark = std::move(moved);
}

void Bookmarks::rename(std::size_t index, std::string_view name) {
  Bookmark& bookmark = bookmarks_.at(index);
  move(bookmark, bookmark.number, checkedName(name));
}

void Bookmarks::swapWithNext(std::size_t index) {
  Bookmark& first = bookmarks_.at(index);
  Bookmark& second = bookmarks_.at(index + 1);
  const auto [earlier, later] = std::pair(first.number, second.number);
  // The two may have one name, so one of them steps aside first.
  move(first, bookmarks_.back().number + 1, first.name);
  move(second, earlier, second.name);
  move(first, later, first.name);
  std::swap(first, second);
}

void Bookmarks::setKeyframe(std::size_t index, bool keyframe) {
  Bookmark& bookmark = bookmarks_.at(index);
  std::string text = readTextFile(pathOf(bookmark), largestBookmark);
  if (text.starts_with(notKeyframeMark)) text.erase(0, notKeyframeMark.size());
  if (!keyframe) text.insert(0, notKeyframeMark);
  writeSetting(pathOf(bookmark), text);
  bookmark.keyframe = keyframe;
}

void Bookmarks::remove(std::size_t index) {
  std::filesystem::remove(pathOf(bookmarks_.at(index)));
  bookmarks_.erase(bookmarks_.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace lyapunov::explorer
