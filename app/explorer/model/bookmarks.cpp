#include "app/explorer/model/bookmarks.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include "app/explorer/model/settings.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/files/folders.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/io/open.hpp"

namespace lyapunov::explorer {
namespace {

/// In bytes. It leaves room for the number and the extension in any file system's names.
constexpr std::size_t longestBookmarkName = 200;

void takeMarks(Bookmark& bookmark) {
  const FilmMarks marks = readFilmMarks(bookmark.timeAndText.second).marks;
  bookmark.keyframe = marks.keyframe;
  bookmark.stay = marks.stay;
}

std::string checkedName(std::string_view typed) {
  std::string name(trimmed(typed));
  if (name.empty() || name.size() > longestBookmarkName || name.find('/') != std::string::npos) {
    throw badInput("A bookmark's name is also its file's: use 1 to {} bytes, and no /", longestBookmarkName);
  }
  if (const std::string cause = whyForbidden(fmt::format("1 {}.toml", name)); !cause.empty())
    throw badInput("A bookmark's name is also its file's, and {}", cause);
  return name;
}

decltype(Bookmark::timeAndText) timeAndTextOf(const std::filesystem::path& path) {
  return {std::filesystem::last_write_time(path), readTextFile(path, maxSceneBytes)};
}

}  // namespace

Bookmarks::Bookmarks(std::filesystem::path folder, Notices& notices)
    : folder_(std::move(folder)), notices_(notices) {
  reload();
}

void Bookmarks::reload() {
  const FolderLock lock(folder_);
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
      bookmark.timeAndText = timeAndTextOf(path);
      takeMarks(bookmark);
      bookmarks_.push_back(bookmark);
    });
  }
  std::sort(bookmarks_.begin(), bookmarks_.end(), [](const Bookmark& first, const Bookmark& second) {
    return std::tie(first.number, first.name) < std::tie(second.number, second.name);
  });
}

Bookmark& Bookmarks::unchanged(std::size_t index) {
  Bookmark& bookmark = bookmarks_.at(index);
  if (std::filesystem::exists(pathOf(bookmark)) && timeAndTextOf(pathOf(bookmark)) == bookmark.timeAndText)
    return bookmark;
  const std::string name = bookmark.name;
  load();
  throw badInput("“{}” was changed or removed elsewhere, so nothing was done. The list is now up to date",
                 name);
}

void Bookmarks::add(std::string_view name, const Scene& scene) {
  static_cast<void>(makeFolders(folder_));  // The file reports a failure.
  const FolderLock lock(folder_);
  load();  // Another window may have taken the next number.
  Bookmark bookmark{bookmarks_.empty() ? 1 : bookmarks_.back().number + 1, checkedName(name), scene};
  writeSetting(pathOf(bookmark), sceneToToml(scene));
  bookmark.timeAndText = timeAndTextOf(pathOf(bookmark));
  bookmarks_.push_back(bookmark);
}

void Bookmarks::move(Bookmark& bookmark, int number, std::string name) {
  const std::filesystem::path target = pathOf({number, name});
  if (target == pathOf(bookmark)) return;
  if (isAnotherFile(target, pathOf(bookmark))) throw badInput("{} already exists", target.string());
  std::filesystem::rename(pathOf(bookmark), target);
  bookmark.number = number;
  bookmark.name = std::move(name);
}

void Bookmarks::rename(std::size_t index, std::string_view name) {
  const FolderLock lock(folder_);
  Bookmark& bookmark = unchanged(index);
  move(bookmark, bookmark.number, checkedName(name));
  syncFolder(folder_);
}

void Bookmarks::swapWithNext(std::size_t index) {
  const FolderLock lock(folder_);
  Bookmark& first = unchanged(index);
  Bookmark& second = unchanged(index + 1);
  const auto [earlier, later] = std::pair(first.number, second.number);
  // The two may have one name, so one of them steps aside first.
  int aside = bookmarks_.back().number + 1;
  while (std::filesystem::exists(pathOf({aside, first.name}))) ++aside;
  move(first, aside, first.name);
  move(second, earlier, second.name);
  move(first, later, first.name);
  std::swap(first, second);
  syncFolder(folder_);
}

void Bookmarks::rewriteHead(Bookmark& bookmark, bool keyframe, Stay stay) {
  writeSetting(pathOf(bookmark), withFilmMarks(bookmark.timeAndText.second, {keyframe, stay}));
  bookmark.timeAndText = timeAndTextOf(pathOf(bookmark));
  takeMarks(bookmark);
}

void Bookmarks::setKeyframe(std::size_t index, bool keyframe) {
  const FolderLock lock(folder_);
  Bookmark& bookmark = unchanged(index);
  rewriteHead(bookmark, keyframe, bookmark.stay);
}

void Bookmarks::setStay(std::size_t index, Stay stay) {
  for (const double seconds : {stay.hold, stay.duration}) {
    if (!(seconds >= 0 && seconds <= Stay::longest))
      throw badInput("{} is out of range; use 0 to {} seconds", seconds, Stay::longest);
  }
  const FolderLock lock(folder_);
  Bookmark& bookmark = unchanged(index);
  rewriteHead(bookmark, bookmark.keyframe, stay);
}

void Bookmarks::remove(std::size_t index) {
  const FolderLock lock(folder_);
  std::filesystem::remove(pathOf(unchanged(index)));
  bookmarks_.erase(bookmarks_.begin() + static_cast<std::ptrdiff_t>(index));
  syncFolder(folder_);
}

}  // namespace lyapunov::explorer
