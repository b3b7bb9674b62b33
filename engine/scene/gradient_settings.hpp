#pragma once

#include <array>

#include "engine/base/text.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/settings.hpp"

// How the table of settings reaches into a palette's two gradients.
namespace lyapunov {

/// One number for both, or order's and chaos's.
template <double Gradient::*Member>
constexpr Setting::Access eachSide{
    Setting::Type::NumberOrRange,
    [](const Scene& scene) {
      return Value(Range{scene.palette.order.*Member, scene.palette.chaos.*Member});
    },
    [](Scene& scene, const Value& value, const Edits&) {
      const auto* both = std::get_if<double>(&value);
      scene.palette.order.*Member = both != nullptr ? *both : std::get<Range>(value).from;
      scene.palette.chaos.*Member = both != nullptr ? *both : std::get<Range>(value).to;
      updateEqualising(scene);
    }};

/// A name's index has a bit for order and one for chaos.
inline constexpr std::array<std::string_view, 4> sideNames{"none", "order", "chaos", "both"};

template <bool Gradient::*Member>
constexpr Setting::Access whichSides{
    Setting::Type::Text,
    [](const Scene& scene) {
      const Palette& palette = scene.palette;
      return Value(std::string(sideNames[(palette.order.*Member ? 1 : 0) + (palette.chaos.*Member ? 2 : 0)]));
    },
    [](Scene& scene, const Value& value, const Edits&) {
      const std::size_t sides = indexOfName(textOf(value), sideNames, "a side");
      scene.palette.order.*Member = (sides & 1U) != 0;
      scene.palette.chaos.*Member = (sides & 2U) != 0;
    }};

/// A palette's gradient is that of its order.
template <bool Order, bool Chaos>
constexpr Setting::Access gradientOn{Setting::Type::Palette, nullptr,
                                     [](Scene& scene, const Value& value, const Edits&) {
                                       const auto& source = std::get<Palette>(value);
                                       if (Chaos) takeColours(scene.palette.chaos, source.order);
                                       if (!Order) return;
                                       takeColours(scene.palette.order, source.order);
                                       scene.palette.minusInfinity = source.minusInfinity;
                                     }};

inline constexpr Setting::Access neutralColourAccess{
    Setting::Type::Text, [](const Scene& scene) { return Value(hexOf(scene.palette.neutralColour)); },
    [](Scene& scene, const Value& value, const Edits&) {
      const std::string text = textOf(value);
      const std::optional<Rgb> colour = parseRgb(text.starts_with('#') ? text : "#" + text);
      if (!colour) throw badInput("'{}' is not a colour; write it as in ffc300", text);
      scene.palette.neutralColour = *colour;
    }};

}  // namespace lyapunov
