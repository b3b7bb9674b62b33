#include "engine/formats/svg/svg_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

/// In the order of their code points.
constexpr std::array<std::string_view, 25> greekNames{
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "varsigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> typesetSigns{
    {{"->", "→"}, {"<=", "≤"}, {">=", "≥"}, {"!=", "≠"}, {"**", "^"}, {"*", "·"}, {"-", "−"}}};

/// Of the name or number that the text begins with.
std::size_t wordLength(std::string_view text) {
  const auto isOfWord = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
  };
  return std::ranges::find_if_not(text, isOfWord) - text.begin();
}

/// Of the caret and whole number that the text begins with, unless that is raised to a power in its turn.
std::size_t raisedLength(std::string_view text) {
  if (!text.starts_with('^')) return 0;
  const std::string_view power = text.substr(1, wordLength(text.substr(1)));
  const bool whole = !power.empty() && power.find_first_not_of("0123456789") == power.npos;
  const std::string_view rest = trimmed(text.substr(1 + power.size()));
  return whole && !rest.starts_with('^') && !rest.starts_with("**") ? 1 + power.size() : 0;
}

}  // namespace

std::string withMinusSigns(std::string_view text) {
  std::string signs;
  for (const char character : text) signs += character == '-' ? "−" : std::string(1, character);
  return signs;
}

std::string typeset(std::string_view formula) {
  std::string text;
  while (!formula.empty()) {
    const auto sign =
        std::ranges::find_if(typesetSigns, [&](const auto& one) { return formula.starts_with(one.first); });
    std::size_t length = std::max<std::size_t>(1, wordLength(formula));
    const auto greek = std::ranges::find(greekNames, formula.substr(0, length));
    if (sign != typesetSigns.end()) {
      length = sign->first.size();
      text += sign->second;
    } else if (raisedLength(formula) > 0) {
      length = raisedLength(formula);
      for (const char digit : formula.substr(1, length - 1)) text += utf8Of({&U"⁰¹²³⁴⁵⁶⁷⁸⁹"[digit - '0'], 1});
    } else if (greek != greekNames.end()) {
      text += utf8Of(std::u32string(1, static_cast<char32_t>(U'α' + (greek - greekNames.begin()))));
    } else {
      text += formula.substr(0, length);
    }
    formula.remove_prefix(length);
  }
  return text;
}

std::string xmlEscaped(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (character == '&') {
      escaped += "&amp;";
    } else if (character == '<') {
      escaped += "&lt;";
    } else if (character == '>') {
      escaped += "&gt;";
    } else {
      escaped += static_cast<unsigned char>(character) < ' ' && character != '\n' ? ' ' : character;
    }
  }
  return escaped;
}

std::string base64(ByteSpan bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t at = 0, to = 0; at < bytes.size(); at += 3, to += 4) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t group = 0;
    for (std::size_t index = 0; index < count; ++index)
      group |= std::uint32_t{bytes[at + index]} << (16 - 8 * index);
    for (std::size_t index = 0; index <= count; ++index)
      text[to + index] = digits[group >> (18 - 6 * index) & 63];
  }
  return text;
}

}  // namespace lyapunov
