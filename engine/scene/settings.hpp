#pragma once

#include <cmath>
#include <map>
#include <span>
#include <variant>

#include "engine/scene/framing.hpp"

// A scene's settings, declared once for files, options, the manual, the copied command and films.
namespace lyapunov {

/// A size with a depth, as for voxels.
struct Lattice {
  Size size;
  int layers = 0;

  bool operator==(const Lattice&) const = default;
};

/// A setting that the scene leaves unset has the first.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, Range, Size, Parameters,
                           Amounts, Palette, VolumePoint, Lattice>;
/// New values, by their settings' keys.
using Edits = std::map<std::string, Value>;

struct Setting {
  enum class Type {
    Flag,
    Count,
    Number,
    Range,
    NumberOrRange,
    AnyAmount,
    Size,
    Point,
    Word,
    Text,
    Numbers,
    Palette
  };
  /// How it moves between keyframes.
  enum class Motion {
    Fixed,  ///< They must agree.
    Linear,
    Count,      ///< Geometrically, or as the survey finds.
    Viewpoint,  ///< With the rest of the view.
    Colour,     ///< With the rest of the palette.
    Kept,       ///< A frame has that of the keyframe before it.
    Unstored    ///< It only edits other settings, so no film or file has it.
  };
  struct Access {
    Type type;
    Value (*get)(const Scene& scene) = nullptr;
    /// `edits` are all that are being made.
    void (*set)(Scene& scene, const Value& value, const Edits& edits) = nullptr;
  };
  struct Details {
    Range bounds{-HUGE_VAL, HUGE_VAL};
    /// A setting of any type takes these too, in any case, and `set` gets them as text.
    std::vector<std::string_view> words;
    std::string placeholder;  ///< What the help shows, if not the value in a default Scene.
    std::string group = "Scene";
    bool identifies = false;           ///< It says which picture this is.
    bool surveyed = group == "Scene";  ///< Changing it calls for a new survey.
  };

  std::string key;
  Access access;
  Motion motion;
  std::string help;
  Details details;

  Value in(const Scene& scene) const { return access.get != nullptr ? access.get(scene) : Value(); }
};

/// In the order in which they are applied, and written.
std::span<const Setting> sceneSettings();

/// Among edits, this key's text lists the keys of those that have ranges, or `key:name`, in the order given.
inline constexpr const char* rangeOrderKey = "range order";

/// The result is not validated.
Scene edited(Scene scene, const Edits& edits);
Fit fitOf(const Edits& edits);

/// Of a number, a range or an expression.
Amount amountIn(const Value& value);
/// Of parameters or starts, or none.
Amounts amountsIn(const Value& value);
/// Of a count or a number.
std::optional<double> numberOf(const Value& value);
/// Reads a value as it is typed, with one parameter to a text. A palette is left to openPalette.
Value parseValue(const Setting& setting, std::string_view text);
/// As it is typed, and empty if it is unset. Parameters are parted by spaces.
std::string textOf(const Value& value);

/// A number, or a constant expression such as 2*pi.
double parseConstant(std::string_view what, std::string_view text);
/// `FROM:TO`, and `WIDTHxHEIGHT`. `what` is an error's place.
Range parseRange(std::string_view what, std::string_view text);
Size parseSize(std::string_view what, std::string_view text);

}  // namespace lyapunov
