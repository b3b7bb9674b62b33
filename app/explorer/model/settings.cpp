#include "app/explorer/model/settings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/explorer/model/wording.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/files/folders.hpp"
#include "engine/files/pending_file.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/io/open.hpp"
#include "engine/platform/user_folder.hpp"
#include "engine/scene/volume.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov::explorer {
namespace {

constexpr const char* lastViewFile = "last-view.toml";
constexpr const char* lastFlatFile = "last-flat.toml";
constexpr const char* lastVolumeFile = "last-volume.toml";
constexpr const char* preferencesFile = "preferences.toml";
constexpr std::size_t largestPreferences = 4096;
constexpr std::chrono::milliseconds pauseBeforeWriting{250};

Storyboard storyboardFrom(const TomlTable& table) {
  const auto within = [](double value, Range range) {
    return std::fmin(std::fmax(value, range.from), range.to);
  };
  Storyboard film;
  film.seconds = within(table.number("seconds").value_or(film.seconds), filmSeconds);
  film.fps = within(table.number("fps").value_or(film.fps), filmRates);
  if (const auto easing = table.text("ease")) film.easing = parseEasing(*easing);
  film.loop = table.flag("loop").value_or(film.loop);
  return film;
}

Preferences readPreferences(const std::filesystem::path& folder) {
  const TomlTable table = TomlTable::parse(readTextFile(folder / preferencesFile, largestPreferences),
                                           (folder / preferencesFile).string());
  const Preferences usual;
  const std::int64_t samples = table.count("samples").value_or(usual.samples);
  const std::optional<TomlTable> film = table.table("film");
  return {table.flag("panel").value_or(usual.panel), table.flag("axes").value_or(usual.axes),
          static_cast<int>(std::clamp<std::int64_t>(samples, 1, mostRestingSamples)),
          film ? storyboardFrom(*film) : Storyboard{}};
}

/// What is stored, which another window may have changed, with only the changes from `before` to `after`.
Preferences storedWithChanges(const std::filesystem::path& folder, const Preferences& before,
                              const Preferences& after) {
  Preferences stored;
  try {
    stored = readPreferences(folder);
  } catch (const Error&) {
    return after;
  }
  const auto carry = [](auto& to, const auto& from, const auto& now, auto... members) {
    ((to.*members = from.*members == now.*members ? to.*members : now.*members), ...);
  };
  carry(stored, before, after, &Preferences::panel, &Preferences::axes, &Preferences::samples);
  carry(stored.film, before.film, after.film, &Storyboard::seconds, &Storyboard::fps, &Storyboard::easing,
        &Storyboard::loop);
  return stored;
}

std::string preferencesToToml(const Preferences& chosen) {
  const Storyboard& film = chosen.film;
  return fmt::format(
      "panel = {}\naxes = {}\nsamples = {}\n\n[film]\nseconds = {}\nfps = {}\nease = {}\nloop = {}\n",
      chosen.panel, chosen.axes, chosen.samples, tomlNumber(film.seconds), tomlNumber(film.fps),
      tomlText(nameOf(film.easing)), film.loop);
}

}  // namespace

std::filesystem::path defaultSettingsFolder() { return userFolder(UserFolder::State) / "lyapunov"; }

void readOrSetAside(const std::filesystem::path& path, Notices& notices, const std::function<void()>& read) {
  std::error_code problem;
  if (!std::filesystem::exists(path, problem)) return;
  try {
    read();
  } catch (const std::exception& error) {
    std::filesystem::path aside = path.string() + ".damaged";
    for (int copy = 2; std::filesystem::exists(aside, problem); ++copy) {
      aside = fmt::format("{}.damaged-{}", path.string(), copy);
    }
    std::filesystem::rename(path, aside, problem);
    notices.problem(fmt::format("{} cannot be read, and was {}. {}", path.filename().string(),
                                problem ? "ignored" : "set aside as " + aside.filename().string(),
                                plainMessage(error)));
  }
}

void writeSetting(const std::filesystem::path& path, std::string_view text) {
  static_cast<void>(makeFolders(path.parent_path()));  // The file reports a failure.
  PendingFile file(path);
  file.write(text);
  file.publish();
}

Settings::Settings(std::filesystem::path folder, Mailbox& mailbox, Notices& notices)
    : folder_(std::move(folder)), mailbox_(mailbox), notices_(notices), worker_(std::in_place) {
  readOrSetAside(folder_ / lastViewFile, notices, [&] {
    const OpenedScene opened = openScene(folder_ / lastViewFile);
    lastView_ = opened.scene;
    predatesSurveys_ = opened.version == 1;
  });
  readOrSetAside(folder_ / preferencesFile, notices, [&] { preferences = readPreferences(folder_); });
  const auto stored = [&](const char* file) {
    std::optional<Scene> scene;
    readOrSetAside(folder_ / file, notices, [&] { scene = openScene(folder_ / file).scene; });
    return scene;
  };
  const FolderLock lock(folder_);
  const std::optional<Scene> flat = stored(lastFlatFile);
  const std::optional<Scene> volume = stored(lastVolumeFile);
  if (flat && volume && isVolume(*volume)) writtenLift_ = lastLift = {*flat, *volume};
  written_ = preferences;
  lastPreferences_ = preferences;
}

Settings::~Settings() {
  worker_.reset();
  if (unwritten_) write(*lastView_, lastPreferences_, lastLift);
}

void Settings::update(const Scene& scene) {
  if (scene == lastView_ && preferences == lastPreferences_) return;
  lastView_ = scene;
  lastPreferences_ = preferences;
  unwritten_ = true;
  worker_->submit([this, scene, chosen = preferences, lift = lastLift](const std::stop_token& stop) {
    rest(pauseBeforeWriting, stop);
    write(scene, chosen, lift);
    mailbox_.post([this] { unwritten_ = false; }, stop);
  });
}

void Settings::write(const Scene& scene, const Preferences& chosen, const std::optional<Lift>& lift) {
  try {
    if (chosen != written_) {
      const FolderLock lock(folder_);
      writeSetting(folder_ / preferencesFile,
                   preferencesToToml(storedWithChanges(folder_, written_, chosen)));
      written_ = chosen;
    }
    if (lift && lift != writtenLift_) {
      const FolderLock lock(folder_);
      writeSetting(folder_ / lastFlatFile, sceneToToml(lift->flat));
      writeSetting(folder_ / lastVolumeFile, sceneToToml(lift->volume));
      writtenLift_ = lift;
    }
    writeSetting(folder_ / lastViewFile, sceneToToml(scene));
  } catch (const std::exception& error) {
    mailbox_.post([this, message = messageOf(error)] {
      if (!std::exchange(warned_, true)) notices_.problem("The view will not be remembered: " + message);
    });
  }
}

}  // namespace lyapunov::explorer
