#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "engine/colour/colourer.hpp"
#include "engine/files/bytes.hpp"
#include "engine/formats/formats.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// What a band adds to each file, in the order of the paths. It is valid as long as the band is.
struct EncodedBand {
  int top = 0;
  int height = 0;
  std::vector<EncodedBytes> files;
};

/// Colours and compresses bands for a list of outputs. It touches no file, so it can run on any machine.
class BandEncoder {
 public:
  /// Validates the scene, the options and the paths' extensions. A caller that has a Colourer of the scene's
  /// palette gives it, since making one takes longer than drawing a tiny picture.
  BandEncoder(std::span<const std::filesystem::path> paths, const Scene& scene,
              const OutputOptions& options = {}, const std::optional<Colourer>& colourer = {});

  /// False if the files hold nothing but the scene.
  bool needRender() const;
  bool wantsColours() const;
  bool wantsExponents() const { return uses(BandEncoding::Exponents); }
  /// Every band but the last must have a multiple of this many of the field's rows.
  int rowMultiple() const;
  /// On any thread and in any order. The band is coloured once for each depth.
  EncodedBand encode(const Band& band) const;

 private:
  bool uses(BandEncoding encoding) const;

  Scene scene_;
  Colourer colourer_;
  PixelFormat deepFormat_;
  std::vector<const Format*> formats_;
};

}  // namespace lyapunov
