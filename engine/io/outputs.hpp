#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stop_token>

#include "engine/io/band_encoder.hpp"
#include "engine/render/sink.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// The files of one render, in the formats that their extensions name. Make it before rendering,
/// give it to `render` as a sink, and then call `finish`. Until then no file is made or changed.
class Outputs final : public Sink {
 public:
  /// Throws bad input if a file cannot be written, or cannot hold the scene's picture. `colourer` is as a
  /// BandEncoder takes it.
  Outputs(std::span<const std::filesystem::path> paths, const Scene& scene, const OutputOptions& options = {},
          const std::optional<Colourer>& colourer = {});
  ~Outputs() override;

  /// False if the files hold nothing but the scene, so that `finish` may be called without a render.
  bool needRender() const { return encoder_.needRender(); }

  int rowMultiple() const override { return encoder_.rowMultiple(); }
  bool wantsColours() const override { return encoder_.wantsColours(); }
  bool wantsExponents() const override { return encoder_.wantsExponents(); }
  Commit take(const Band& band) override;

  /// In place of `take`, for bands that a BandEncoder of the same outputs encoded elsewhere. From the top
  /// down.
  void append(const EncodedBand& band);

  /// Completes every file, and only then puts each in its place. A stop before that is an interruption.
  void finish(const std::stop_token& stop = {});

  /// The two halves of `finish`, for a lone file whose name, in the same folder, is settled last.
  void complete(const std::stop_token& stop);
  void publishAs(const std::filesystem::path& path);
  /// In place of `finish`: the complete files, for the caller to publish.
  PendingFiles takeFiles(const std::stop_token& stop);

 private:
  void completeWriters(const std::stop_token& stop);

  struct State;
  BandEncoder encoder_;
  std::unique_ptr<State> state_;
};

}  // namespace lyapunov
