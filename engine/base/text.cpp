#include "engine/base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <memory>
#include <numeric>
#include <system_error>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/platform/fault.hpp"
#include "engine/platform/files.hpp"

namespace lyapunov {
namespace {

/// Swapping two neighbours is one edit.
std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector edits(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  std::iota(edits[0].begin(), edits[0].end(), 0);
  for (std::size_t row = 1; row <= from.size(); ++row) {
    edits[row][0] = row;
    for (std::size_t at = 1; at <= to.size(); ++at) {
      const std::size_t replaced = edits[row - 1][at - 1] + (from[row - 1] == to[at - 1] ? 0 : 1);
      edits[row][at] = std::min({replaced, edits[row - 1][at] + 1, edits[row][at - 1] + 1});
      if (row > 1 && at > 1 && from[row - 1] == to[at - 2] && from[row - 2] == to[at - 1]) {
        edits[row][at] = std::min(edits[row][at], edits[row - 2][at - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string extensionOf(const std::filesystem::path& path) { return lowerCase(path.extension().string()); }

double roundedToDigits(double value, int digits) {
  return parseNumber("", fmt::format("{:.{}g}", value, digits));
}

std::string groupedDigits(double count) {
  std::string digits = fmt::format("{:.0f}", count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(digits.begin() + at, ',');
  return digits;
}

std::u32string codePointsOf(std::string_view utf8) try {
  return std::filesystem::path(std::u8string(utf8.begin(), utf8.end())).u32string();
} catch (const std::filesystem::filesystem_error&) {
  throw badInput("the text is not UTF-8");
}

std::string utf8Of(std::u32string_view codePoints) try {
  return std::filesystem::path(codePoints).string();
} catch (const std::filesystem::filesystem_error&) {
  throw badInput("the text is not Unicode");
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

DosLines::DosLines(std::string_view text) : rest_(text.substr(0, text.find('\x1A'))) {}

std::optional<std::string_view> DosLines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
  rest_.remove_prefix(line.size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++number_;
  return line;
}

double parseNumber(std::string_view what, std::string_view text) {
  std::string_view digits = trimmed(text);
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
  double value = 0;
  const char* const last = digits.data() + digits.size();
  const auto [end, problem] = std::from_chars(digits.data(), last, value);
  if (end != last && *end == ',') {
    throw badInput("'{}' has a comma; use a decimal point and no separators, as in 3.25", text).at(what);
  }
  if (std::string_view(end, last) == "°")
    throw badInput("'{}' has a unit; leave out the degree sign", text).at(what);
  if (end != last && static_cast<unsigned char>(*end) >= 0x80) {
    throw badInput(
        "'{}' has a typographic character; type it with plain digits and a plain minus, as in -1.5", text)
        .at(what);
  }
  if (end != last || problem == std::errc::invalid_argument) {
    throw badInput("'{}' is not a number", text).at(what);
  }
  if (problem != std::errc{} || !std::isfinite(value)) {
    throw badInput("'{}' is not a finite number within the range of f64", text).at(what);
  }
  return value;
}

std::int64_t parseCount(std::string_view what, std::string_view text) {
  constexpr double largestExact = 0x1p53;
  if (text.find(',') != std::string_view::npos) {
    throw badInput("'{}' has a comma; use a whole number with no separators", text).at(what);
  }
  const double value = parseNumber(what, text);
  // Where the point separates thousands, 2.000 means 2000.
  const bool pointed = text.find('.') != std::string_view::npos && text.find_first_of("eE") == text.npos;
  if (pointed || value != std::floor(value)) throw badInput("'{}' is not a whole number", text).at(what);
  if (std::abs(value) >= largestExact) throw badInput("{} is too large", text).at(what);
  return static_cast<std::int64_t>(value);
}

int parseInt(std::string_view what, std::string_view text) {
  const std::int64_t value = parseCount(what, text);
  if (!std::in_range<int>(value)) throw badInput("{} is too large", text).at(what);
  return static_cast<int>(value);
}

std::optional<std::string_view> nearName(std::string_view word, std::span<const std::string_view> names) {
  const auto comparable = [](std::string_view text) {
    constexpr std::size_t longestCompared = 64;
    return lowerCase(text.substr(std::min(text.find_first_not_of('-'), text.size()), longestCompared));
  };
  const std::string typed = comparable(word);
  std::optional<std::string_view> nearest;
  std::size_t fewest = SIZE_MAX;
  for (const std::string_view name : names) {
    const std::string known = comparable(name);
    const std::size_t edits = editDistance(typed, known);
    const bool near =
        4 * edits <= std::max(typed.size(), known.size()) || (typed.size() >= 3 && known.starts_with(typed));
    if (!near || edits >= fewest) continue;
    nearest = name;
    fewest = edits;
  }
  return nearest;
}

std::string nameAdvice(std::string_view word, std::span<const std::string_view> names) {
  const auto nearest = nearName(word, names);
  return nearest ? fmt::format("the nearest is {}", *nearest)
                 : fmt::format("use one of {}", fmt::join(names, ", "));
}

std::size_t indexOfName(std::string_view word, std::span<const std::string_view> names,
                        std::string_view kind) {
  const auto found = std::ranges::find(names, lowerCase(trimmed(word)));
  if (found != names.end()) return found - names.begin();
  throw badInput("'{}' is not {}; {}", word, kind, nameAdvice(word, names));
}

std::string readTextFile(const std::filesystem::path& path, std::size_t limit,
                         std::string_view ifBinary) try {
  const OpenFile file = openToRead(path);
  std::string text;
  std::array<char, 16384> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    text.append(block.data(), count);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
      throw badInput("it is UTF-16; save it as UTF-8").at(path.string());
    if (text.find('\0', text.size() - count) != std::string::npos)
      throw badInput("it is a binary file, not text; {}", ifBinary).at(path.string());
    if (text.size() > limit) {
      throw badInput("{}: it is larger than the limit of {} KiB for such a file", path.string(),
                     limit / 1024);
    }
  }
  if (std::ferror(file.get()) != 0) throw SystemFault(static_cast<std::errc>(errno));
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(byteOrderMark)) text.erase(0, byteOrderMark.size());
  return text;
} catch (const SystemFault& fault) {
  throw badInput("{}: cannot be read: {}", path.string(), fault.what());
}

}  // namespace lyapunov
