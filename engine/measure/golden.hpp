#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/measure/difference.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// How closely a render must match a golden picture.
enum class GoldenRule {
  Exact,     ///< The device fuses fma.
  OneLevel,  ///< It does not, but the orbits are too short for chaos to amplify its rounding.
  None,      ///< It does not, and chaos would set its pixels apart though both pictures are right.
};

/// Rounding at most doubles at each step, and a colour level is 2^-11 or more.
int longestComparableIterations(Precision precision);

GoldenRule goldenRule(const Scene& scene, bool deviceFuses);

struct GoldenResult {
  ImageDifference difference;
  double identicalShare = 0;  ///< Of a field's exponents, or of a picture's pixels.
  std::string fault;          ///< Empty if the render matches.
};

/// A stored picture or field that renders of a scene are held to.
class Golden {
 public:
  /// Reads a .png or .npy. Throws bad input unless it has the scene's size.
  Golden(const std::filesystem::path& path, const Scene& scene);

  /// `rule` is not None.
  GoldenResult compare(const Field& field, GoldenRule rule) const;
  GoldenResult compare(const Image& image, GoldenRule rule) const;
  /// Whether no field gives the picture, which has to be drawn and compared as an image.
  bool needsImage() const { return scene_.autoSamples && !field_; }

 private:
  Image colour(const Field& field) const;

  Scene scene_;
  std::optional<Field> field_;
  Image image_;
};

}  // namespace lyapunov
