#include <algorithm>
#include <cctype>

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
  std::string operator()(Lattice value) const {
    return fmt::format("{}x{}", sizeText(value.size), value.layers);
  }
  std::string operator()(VolumePoint point) const {
    return fmt::format("{},{},{}", point.up, point.across, point.depth);
  }
  std::string operator()(const Palette& palette) const { return paletteToInlineToml(palette); }
  std::string operator()(const Parameters& values) const { return (*this)(amountsIn(values)); }
  std::string operator()(const Amounts& amounts) const {
    std::string text;
    for (const auto& [name, amount] : amounts)
      text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, std::visit(*this, amount));
    return text;
  }
};

/// An expression is kept without its blanks, which mean nothing.
Value parseAmount(std::string_view text) {
  if (text.find(':') != text.npos && text.find('?') == text.npos) return parseRange("", text);
  try {
    return parseConstant("", text);
  } catch (const Error&) {
    // It was meant for a number, unless an e stands by itself, as in 1 - e.
    const std::size_t e = text.find('e');
    const bool namesE = e != text.npos && (e == 0 || text.find_first_of("+- ", e - 1) == e - 1);
    if (!namesE && text.find_first_not_of("0123456789+-.,eE ") == text.npos) throw;
  }
  formula::parseExpression(text);
  std::string expression(text);
  std::erase_if(expression, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return expression;
}

Amounts parseNamedAmount(std::string_view text, bool expressions) {
  const std::size_t equals = text.find('=');
  const std::string_view given = text.substr(equals + 1);
  if (equals == text.npos || (given.find('=') != text.npos && given.find('?') == text.npos)) {
    throw badInput("'{}' is not one name and its value; write each as in k=2.5", text);
  }
  const Value value = expressions                    ? parseAmount(given)
                      : given.find(':') != text.npos ? Value(parseRange("", given))
                                                     : parseConstant("", given);
  return {{std::string(trimmed(text.substr(0, equals))), amountIn(value)}};
}

VolumePoint parsePoint(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 3)
    throw badInput("'{}' is not a point; use three numbers, for up, across and depth, as in 5.8,5,5.2", text);
  return {parseConstant("", parts[0]), parseConstant("", parts[1]), parseConstant("", parts[2])};
}

Value parseSizeOrLattice(std::string_view text) {
  const std::size_t last = text.find_last_of("xX");
  if (std::ranges::count(lowerCase(text), 'x') != 2) return parseSize("", text);
  const Lattice lattice{parseSize("", text.substr(0, last)), parseInt("", text.substr(last + 1))};
  if (lattice.layers < 1) throw badInput("{} is empty; use at least 1x1x1", text);
  return lattice;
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
    if (type == Type::Number || type == Type::NumberOrRange) return parseConstant("", text);
    if (type == Type::Count)
      return parseCount(
          "", text.find_first_of("*^/(") == text.npos ? text : fmt::to_string(parseConstant("", text)));
    if (type == Type::AnyAmount) return parseAmount(text);
    if (type == Type::Size) return parseSizeOrLattice(text);
    if (type == Type::Point) return parsePoint(text);
    if (type == Type::Numbers) return parseNamedAmount(text, setting.key == "start");
    return std::string(text);
  });
}

std::optional<double> numberOf(const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  return std::holds_alternative<double>(value) ? std::optional(std::get<double>(value)) : std::nullopt;
}

std::string textOf(const Value& value) { return std::visit(ValueText{}, value); }

Amounts amountsIn(const Value& value) {
  if (const auto* values = std::get_if<Parameters>(&value)) return {values->begin(), values->end()};
  return std::holds_alternative<Amounts>(value) ? std::get<Amounts>(value) : Amounts();
}

Amount amountIn(const Value& value) {
  if (const auto* range = std::get_if<Range>(&value)) return *range;
  return numberOf(value) ? Amount(*numberOf(value)) : Amount(textOf(value));
}

double parseConstant(std::string_view what, std::string_view text) {
  try {
    return parseNumber(what, text);
  } catch (const Error&) {
    const std::size_t dash = text.find('-', 1);
    if (dash != text.npos && text.find_first_not_of("0123456789.- ") == text.npos) {
      throw badInput("'{}' is not a range; use two numbers and a colon, as in {}:{}", text,
                     text.substr(0, dash), text.substr(dash + 1))
          .at(what);
    }
    try {
      return evaluateConstant(text);
    } catch (const Error&) {
      // The plain number's error says more.
    }
    throw;
  }
}

Range parseRange(std::string_view what, std::string_view text) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() != 2)
    throw badInput("'{}' is not a range; use two numbers and a colon, as in 2:4", text).at(what);
  return {parseConstant(what, ends[0]), parseConstant(what, ends[1])};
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
