#pragma once

#include "engine/base/text.hpp"
#include "engine/scene/settings.hpp"

// How the table of settings reaches a FigureStyle. What is left at its default is not stored.
namespace lyapunov {

inline constexpr std::size_t longestLabel = 1000;

inline std::string checkedLabel(const std::string& text) {
  const std::u32string characters = codePointsOf(text);
  if (characters.size() > longestLabel)
    throw badInput("its {} characters are past the limit of {}", characters.size(), longestLabel);
  for (const std::uint32_t code : characters) {
    if (code == 0xfffe || code == 0xffff) throw badInput("it holds U+{:X}, which is not a character", code);
  }
  return text;
}

template <FigureStyle::Label FigureStyle::*Member>
constexpr Setting::Access figureLabel{
    Setting::Type::Text,
    [](const Scene& scene) { return scene.figure.*Member ? Value(*(scene.figure.*Member)) : Value(); },
    [](Scene& scene, const Value& value, const Edits&) {
      scene.figure.*Member = textOf(value) == "auto" ? FigureStyle::Label() : checkedLabel(textOf(value));
    }};

template <std::optional<Range> FigureStyle::*Member>
constexpr Setting::Access figureRange{
    Setting::Type::Range,
    [](const Scene& scene) { return scene.figure.*Member ? Value(*(scene.figure.*Member)) : Value(); },
    [](Scene& scene, const Value& value, const Edits&) {
      const auto* range = std::get_if<Range>(&value);
      if (range != nullptr && !(range->span() > 0 && std::isnormal(range->span())))
        throw badInput("{} does not rise; give the lower end first, as in -1:1", textOf(value));
      scene.figure.*Member = range != nullptr ? std::optional(*range) : std::nullopt;
    }};

constexpr Setting::Access figureUnit{
    Setting::Type::Word,
    [](const Scene& scene) { return scene.figure.unit == Unit::Bits ? Value() : Value(std::string("nats")); },
    [](Scene& scene, const Value& value, const Edits&) {
      scene.figure.unit = textOf(value) == "nats" ? Unit::Nats : Unit::Bits;
    }};

constexpr Setting::Access figureDiagram{
    Setting::Type::Flag, [](const Scene& scene) { return scene.figure.diagram ? Value() : Value(false); },
    [](Scene& scene, const Value& value, const Edits&) { scene.figure.diagram = std::get<bool>(value); }};

}  // namespace lyapunov
