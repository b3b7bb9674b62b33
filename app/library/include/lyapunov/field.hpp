#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <lyapunov/control.hpp>
#include <lyapunov/settings.hpp>
#include <memory>
#include <optional>
#include <span>

#pragma GCC visibility push(default)
namespace lyapunov::api {

/// Row by row from the top.
template <class Number>
struct Raster {
  int width = 0;
  int height = 0;
  std::vector<Number> values;
};

using Colour = std::array<std::uint8_t, 3>;  ///< In sRGB.

/// A number that a picture has a range of, at the centre of each sample. It is one row or one column, unless
/// the view is turned or skewed.
struct Axis : Raster<double> {
  std::string name;  ///< Such as `A`, `k` or `x0`. Empty if nothing changes this way.
};

/// What a plotting library needs around a field's picture.
struct Figure {
  std::string title;
  std::string acrossLabel;
  std::string upLabel;
  std::string valueLabel;
  std::array<bool, 2> hasRange{};  ///< Across, and up.
  /// The two axes' values at the picture's bottom left, bottom right and top left corners.
  std::array<std::array<double, 2>, 3> corners{};
  std::array<double, 2> barEnds{};
  std::array<Colour, 2> infinities{};                  ///< Those of -inf and +inf.
  std::vector<Colour> bar;                             ///< Evenly spaced, from the first end.
  std::vector<std::pair<std::string, Colour>> legend;  ///< If not empty, it takes the bar's place.
};

struct SaveOptions {
  int depth = 8;                ///< Bits per channel of a TIFF: 8 or 16.
  std::optional<double> dpi{};  ///< For PNG, TIFF and JPEG.
};

/// A scene and its numbers, which are computed when they are first needed. Copies share them, any thread may
/// use it, and it may outlive its Engine.
class Field {
 public:
  struct State;
  explicit Field(std::shared_ptr<State> state) : state_(std::move(state)) {}

  /// In samples: the picture's size times `samples`.
  int width() const;
  int height() const;
  /// Of voxels, which a volume has if its size has three numbers. Otherwise 0.
  int layers() const;

  /// Computes now what would be computed on first use.
  void compute(const Control& control = {}) const;
  /// What `show` names, layer by layer and row by row from the top. Exponents are in the scene's `unit`, may
  /// be infinite and are never NaN. A volume's picture has none. The span lasts as long as any copy of the
  /// field.
  std::span<const float> values(const Control& control = {}) const;
  /// The same orbits, showing something else: `period`, `exponent2` and so on.
  Field showing(const std::string& show, const Control& control = {}) const;
  Axis across() const;
  Axis up() const;
  /// One row, with a value for each layer.
  Axis depth() const;

  /// They give this field again. Each `auto` has the number that was chosen for it.
  Settings settings(const Control& control = {}) const;
  /// A line for anything that makes the values other than they seem.
  std::vector<std::string> notes(const Control& control = {}) const;

  Raster<Colour> picture(const Control& control = {}) const;
  Figure figure(const Control& control = {}) const;
  /// In the format that the extension names, with the scene. A failure leaves any old file as it was.
  void save(const std::filesystem::path& path, const SaveOptions& options = {},
            const Control& control = {}) const;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace lyapunov::api
#pragma GCC visibility pop
