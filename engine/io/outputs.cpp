#include "engine/io/outputs.hpp"

#include "engine/base/error.hpp"
#include "engine/formats/scene_toml.hpp"

namespace lyapunov {

struct Outputs::State {
  Scene scene;
  OutputOptions options;
  std::string text;
  PendingFiles files;
  std::vector<std::unique_ptr<FormatWriter>> writers;
  int rowsAppended = 0;
};

Outputs::Outputs(std::span<const std::filesystem::path> paths, const Scene& scene,
                 const OutputOptions& options, const std::optional<Colourer>& colourer)
    : encoder_(paths, scene, options, colourer),
      state_(new State{scene, options, paths.empty() ? "" : sceneToToml(scene)}) {
  for (const std::filesystem::path& path : paths) {
    state_->writers.push_back(
        outputFormatOf(path).makeWriter({*state_->files.emplace_back(std::make_unique<PendingFile>(path)),
                                         state_->scene, state_->text, state_->options}));
  }
}

Outputs::~Outputs() = default;

Sink::Commit Outputs::take(const Band& band) {
  return [this, encoded = encoder_.encode(band)] { append(encoded); };
}

void Outputs::append(const EncodedBand& band) {
  if (band.top != state_->rowsAppended) {
    throw failure("the output got row {} where row {} was due", band.top, state_->rowsAppended);
  }
  for (std::size_t index = 0; index < state_->writers.size(); ++index) {
    state_->writers[index]->append(band.files.at(index).bytes);
  }
  state_->rowsAppended += band.height;
}

void Outputs::completeWriters(const std::stop_token& stop) {
  const int rows = state_->scene.fieldSize().height;
  if (needRender() && state_->rowsAppended != rows) {
    throw failure("the output got only {} of its {} rows", state_->rowsAppended, rows);
  }
  for (const auto& writer : state_->writers) {
    writer->complete();
    if (stop.stop_requested()) throw interruption();
  }
  state_->writers.clear();
}

void Outputs::complete(const std::stop_token& stop) {
  completeWriters(stop);
  for (const auto& file : state_->files) file->close();
  if (stop.stop_requested()) throw interruption();
}

void Outputs::finish(const std::stop_token& stop) {
  complete(stop);
  PendingFile::publishAll(state_->files);
}

PendingFiles Outputs::takeFiles(const std::stop_token& stop) {
  completeWriters(stop);
  return std::move(state_->files);
}

void Outputs::publishAs(const std::filesystem::path& path) { state_->files.front()->publishAs(path); }

}  // namespace lyapunov
