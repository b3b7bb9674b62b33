#include "engine/files/pending_file.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/files/folders.hpp"
#include "engine/platform/fault.hpp"

namespace lyapunov {
namespace {

/// Syncing a whole file system is one wait for the disk, but a wait for other programs' data too.
constexpr std::size_t mostFilesSyncedApart = 16;
/// The disk starts on so many while more are made, which leaves less for `close` to wait for.
constexpr std::uint64_t writebackBytes = 1 << 20;

Draft draftFor(const std::filesystem::path& path) try {
  return Draft(path);
} catch (const SystemFault& fault) {
  if (fault.code == std::errc::no_space_on_device)
    throw failure("cannot write '{}': {}", path.string(), fault.what());
  throw badInput("cannot write '{}': {}", path.string(), fault.what());
}

}  // namespace

PendingFile::PendingFile(std::filesystem::path path) : path_(std::move(path)), draft_(draftFor(path_)) {}

void PendingFile::attempt(const std::function<void()>& step) const try {
  step();
} catch (const SystemFault& fault) {
  throw failure("cannot write '{}': {}", path_.string(), fault.what());
}

void PendingFile::requireRoom(std::uint64_t bytes) const {
  const std::uint64_t room = draft_.freeBytes().value_or(bytes);
  constexpr std::uint64_t megabyte = 1'000'000;
  if (room < bytes) {
    throw failure("cannot write '{}': No space left on device; it needs {} MB and {} MB are free",
                  path_.string(), (bytes + megabyte - 1) / megabyte, room / megabyte);
  }
}

void PendingFile::overwrite(std::uint64_t offset, ByteSpan bytes) {
  attempt([&] { draft_.write(offset, bytes); });
  const std::uint64_t from = size_ / writebackBytes * writebackBytes;
  size_ = std::max<std::uint64_t>(size_, offset + bytes.size());
  const std::uint64_t to = size_ / writebackBytes * writebackBytes;
  if (to > from) draft_.startSaving(from, to - from);
}

void PendingFile::close() {
  attempt([&] { draft_.close(true); });
}

void PendingFile::publishAs(const std::filesystem::path& target) {
  close();
  attempt([&] { draft_.moveTo(target); });
  syncFolder(draft_.target().parent_path());
}

void PendingFile::publishAll(const PendingFiles& files) {
  std::map<std::filesystem::path, bool> synced;  // By folder.
  for (const auto& file : files) {
    Draft& draft = file->draft_;
    const auto [folder, first] = synced.try_emplace(draft.target().parent_path(), false);
    // If that fails, each file's own sync tells whether the failure concerns it.
    if (first && files.size() > mostFilesSyncedApart) folder->second = draft.syncDisk();
    file->attempt([&, sync = !folder->second] {
      draft.close(sync);
      draft.moveTo(draft.target());
    });
  }
  for (const auto& folder : synced) syncFolder(folder.first);
}

}  // namespace lyapunov
