#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov {
namespace {

struct ValueText {
  std::string operator()(const auto& value) const { return fmt::to_string(value); }
  std::string operator()(std::monostate /*unset*/) const { return ""; }
  std::string operator()(Range range) const { return fmt::format("{}:{}", range.from, range.to); }
  std::string operator()(Size value) const { return sizeText(value); }
  std::string operator()(const Palette& palette) const { return paletteToInlineToml(palette); }
  std::string operator()(const Parameters& values) const {
    std::string text;
    for (const auto& [name, value] : values)
      text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
    return text;
  }
};

Parameters parseParameter(std::string_view text) {
  const std::vector<std::string_view> sides = split(text, '=');
  if (sides.size() != 2) throw badInput("'{}' is not one name and its value; write each as in k=2.5", text);
  return {{std::string(trimmed(sides[0])), parseNumber("", sides[1])}};
}

}  // namespace

Value parseValue(const Setting& setting, std::string_view text) {
  using Type = Setting::Type;
  return blaming(setting.key, [&]() -> Value {
    const Type type = setting.access.type;
    const std::vector<std::string_view>& words = setting.details.words;
    if (type == Type::Word || std::ranges::count(words, lowerCase(trimmed(text))) > 0) {
      return std::string(words[indexOfName(text, words, fmt::format("a {}", setting.key))]);
    }
    if (type == Type::Range || (type == Type::NumberOrRange && text.find(':') != text.npos))
      return parseRange("", text);
    if (type == Type::Number || type == Type::NumberOrRange) return parseNumber("", text);
    if (type == Type::Count) return parseCount("", text);
    if (type == Type::Size) return parseSize("", text);
    if (type == Type::Numbers) return parseParameter(text);
    return std::string(text);
  });
}

std::optional<double> numberOf(const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  return std::holds_alternative<double>(value) ? std::optional(std::get<double>(value)) : std::nullopt;
}

std::string textOf(const Value& value) { return std::visit(ValueText{}, value); }

Range parseRange(std::string_view what, std::string_view text) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() != 2)
    throw badInput("'{}' is not a range; use two numbers and a colon, as in 2:4", text).at(what);
  return {parseNumber(what, ends[0]), parseNumber(what, ends[1])};
}

Size parseSize(std::string_view what, std::string_view text) {
  const std::string lower = lowerCase(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() != 2) throw badInput("'{}' is not a size; use pixels, as in 1920x1080", text).at(what);
  const Size parsed{parseInt(what, sides[0]), parseInt(what, sides[1])};
  if (parsed.width < 1 || parsed.height < 1) throw badInput("{} is empty; use at least 1x1", text).at(what);
  return parsed;
}

}  // namespace lyapunov
