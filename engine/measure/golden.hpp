#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/measure/difference.hpp"
#include "engine/measure/rounding_noise.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// Whether a file of this name can be a golden: a PNG, a TIFF or a NumPy array or archive.
bool isGoldenName(const std::filesystem::path& path);

/// What a golden file holds, or what a device gives in its place.
struct Drawing {
  Image picture;  ///< Rgb8.
  /// All that the file holds, where that is finer than the picture: exponents, or channels of 16 bits.
  std::vector<float> numbers;
};

struct GoldenResult {
  Image actual;
  ImageDifference difference;
  double identicalShare = 0;          ///< Of the numbers, or else of the pixels.
  std::optional<double> steadyShare;  ///< If the picture was judged by its twins.
  std::string fault;                  ///< Empty if the render matches.
};

/// A stored picture or field that renders of a scene are held to.
class Golden {
 public:
  /// Throws bad input if the file cannot be read, and about `against` if it does not fit the scene.
  Golden(const std::filesystem::path& path, Scene scene, bool cycleExit = true);

  const Image& picture() const { return expected_.picture; }

  /// Whether the crew draws the same, within the tolerance.
  GoldenResult compare(const Crew& crew, PictureTolerance tolerance, const RenderOptions& options) const;
  /// The same for a crew that does not fuse fma, and so rounds otherwise. `processor` draws the twins.
  GoldenResult compareWithinRounding(const Crew& crew, const Crew& processor, PictureTolerance tolerance,
                                     const RenderOptions& options);

 private:
  Drawing draw(const Scene& scene, const Crew& crew, const RenderOptions& options) const;

  Scene scene_;
  bool cycleExit_;
  bool isField_;
  PixelFormat format_ = PixelFormat::Rgb8;
  Drawing expected_;
  std::optional<RoundingNoise> noise_;
};

}  // namespace lyapunov
