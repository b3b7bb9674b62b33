#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/output/bytes.hpp"
#include "engine/render/sink.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

struct OutputOptions {
  int depth = 8;              ///< Bits per channel of a TIFF: 8 or 16.
  std::optional<double> dpi;  ///< For PNG and TIFF.
};

/// The files of one render: .png, .tif, .tiff, .svg, .npy or .toml, in any case. Make it before rendering,
/// give it to `render` as a sink, and then call `finish`. Until then no file is made or changed.
class Outputs final : public Sink {
 public:
  /// What a band adds to each file, in the order of the paths. It is valid as long as the band is.
  struct EncodedBand {
    int top = 0;
    int height = 0;
    std::vector<EncodedBytes> files;
  };

  /// Throws bad input if a file cannot be written, or cannot hold the scene's picture.
  Outputs(std::span<const std::filesystem::path> paths, const Scene& scene,
          const OutputOptions& options = {});
  ~Outputs() override;

  /// False if the files hold nothing but the scene, so that `finish` may be called without a render.
  bool needRender() const;

  int rowMultiple() const override;
  Commit take(const Band& band) override;

  /// The two halves of `take`. Encoding colours and compresses, on any thread and in any order.
  EncodedBand encode(const Band& band) const;
  void append(const EncodedBand& band);

  /// Completes every file, and only then puts each in its place. A stop before that is an interruption.
  void finish(const std::stop_token& stop = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Writes files from a field in memory, which has the scene's `fieldSize`.
void writeOutputs(std::span<const std::filesystem::path> paths, const Scene& scene, const Field& field,
                  const OutputOptions& options = {});

}  // namespace lyapunov
