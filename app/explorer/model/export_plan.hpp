#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>

#include "engine/formats/format.hpp"
#include "engine/scene/framing.hpp"

namespace lyapunov::explorer {

struct Paper {
  std::string_view name;
  double shortInches;
  double longInches;
};

std::span<const Paper> papers();

/// The export's frame on the picture. They have one centre.
struct ExportPreview {
  Scene scene;  ///< It takes in both the picture and the frame.
  /// The shares of its width and height that the frame has, and then those of the picture.
  std::array<double, 2> frame{1, 1};
  std::array<double, 2> picture{1, 1};
};

/// The size, smoothing and printing of an export. What throws bad input changes nothing.
class ExportPlan {
 public:
  explicit ExportPlan(const OutputOptions& options = {}) : depth(options.depth), dpi_(options.dpi) {}

  /// Call before the rest. A new size, shape or smoothing in the window resets the plan's own.
  void follow(const Scene& scene, int windowSamples);

  Size size() const { return size_; }
  void setWidth(int width);
  void setHeight(int height);
  /// With the picture's shape.
  void setLongSide(int pixels);
  /// Whether one side follows the other, so that the export has the picture's shape.
  bool linked() const { return linked_; }
  void link(bool on);
  bool reshapes() const;
  /// From landscape to portrait, or back.
  void turn();

  /// The sheet lies as the export does, and is filled at the resolution.
  void setPaper(const Paper& paper);
  const std::optional<Paper>& paper() const { return paper_; }
  std::optional<double> dpi() const { return dpi_; }
  void setDpi(std::optional<double> dpi);
  /// Takes the depth and the resolution of a file whose scene was opened.
  void takeOptionsOf(const std::filesystem::path& opened);

  /// 0 is auto.
  void setSamples(int samples) { samples_ = samples; }

  /// Unless samples were set, it has the window's or the scene's, whichever are more. Exponents have the
  /// scene's.
  Scene sceneFor(const std::filesystem::path& name) const;
  OutputOptions optionsFor(const std::filesystem::path& name) const;
  ExportPreview preview() const;

  Fit fit = Fit::Crop;
  int depth;  ///< For a format that has a choice.

 private:
  void resize(double width, double height);

  Scene scene_{.size = {}};
  int windowSamples_ = 1;
  Size size_;
  bool linked_ = true;
  std::optional<Paper> paper_;
  std::optional<double> dpi_;
  std::optional<int> samples_;
};

/// Whether a file of this name can have 16 bits.
bool holdsDeepColour(const std::filesystem::path& name);

}  // namespace lyapunov::explorer
