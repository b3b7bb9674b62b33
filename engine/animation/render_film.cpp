#include "engine/animation/render_film.hpp"

#include <algorithm>
#include <utility>

#include "engine/animation/frame_work.hpp"
#include "engine/base/error.hpp"
#include "engine/files/folders.hpp"

namespace lyapunov {
namespace {

/// Frames on their way to a video take at most 1 GB.
constexpr std::int64_t mostWaitingPixels = 330'000'000;

void prepareStills(const Film& film, const RenderOptions& options) {
  for (const FrameNames& names : film.sequences()) {
    std::error_code problem = makeFolders(names.folder());
    if (problem)
      throw badSetting("output", "cannot make the folder '{}': {}", names.folder().string(),
                       problem.message());

    const std::filesystem::path beyond = names.at(film.animation.frames());
    if (options.warn && std::filesystem::exists(beyond, problem)) {
      options.warn(fmt::format("{} is past this film's last frame, and stays as it is", beyond.string()));
    }
  }
  const int first = film.range().first;
  const Outputs trial(film.stillsAt(first), film.animation.sceneAt(first), film.stillOptions);
}

}  // namespace

FilmWriter::FilmWriter(const Film& film, int threads, RenderOptions options)
    : film_(film), options_(std::move(options)) {
  prepareStills(film, options_);  // It may make the folder that a video goes in.
  for (const std::filesystem::path& path : film.paths) {
    if (isVideo(path)) videos_.emplace_back(path, film.animation.size(), film.videoOptions, threads);
  }
}

StretchQueue& FilmWriter::start(int lanes) {
  const int frames = film_.range().count();
  const auto fitting =
      std::clamp<std::int64_t>(mostWaitingPixels / film_.animation.size().pixels(), 2, 3L * lanes);
  return queue_.emplace(
      frames, lanes, videos_.empty() ? frames : static_cast<int>(fitting),
      [this](const Stretch& /*frame*/, const Parts& parts, const std::stop_token& stop) {
        for (Video& video : videos_) video.add(parts.at(0).bytes, stop);
      },
      options_);
}

void FilmWriter::finish() {
  queue_.value().finish();
  for (Video& video : videos_) video.complete(options_.stop);
  for (Video& video : videos_) video.publish();
}

LaneReport renderFilm(const Film& film, const Crew& crew, const RenderOptions& options) {
  FilmWriter writer(film, crew.threads, options);
  const LaneWork work = frameWork(film, crew);
  LaneReport report = runLanes(work, writer.start(work.lanes));
  writer.finish();
  return report;
}

}  // namespace lyapunov
