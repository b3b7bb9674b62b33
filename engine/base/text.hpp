#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Text as people type and save it. Nothing here depends on the locale. `what` is an error's place.
namespace lyapunov {

std::string lowerCase(std::string_view text);
/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);
/// Rounded to a whole number, as in 1,234,568.
std::string groupedDigits(double count);
/// To so many significant decimal digits, so that it is short when written.
double roundedToDigits(double value, int digits);
/// In UTF-8, each character begins with a byte that is no continuation.
inline bool startsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; }
/// These two throw bad input for what is not Unicode.
std::u32string codePointsOf(std::string_view utf8);
std::string utf8Of(std::u32string_view codePoints);
std::string_view trimmed(std::string_view text);
/// Keeps empty parts, so there is always one more part than there are separators.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The lines of a text that may come from DOS. Each ends with CR, LF or both, and Ctrl-Z ends the text.
class DosLines {
 public:
  explicit DosLines(std::string_view text);

  std::optional<std::string_view> next();
  /// Of the line that `next` gave last, from 1.
  int number() const { return number_; }

 private:
  std::string_view rest_;
  int number_ = 0;
};

/// A finite number. A decimal comma is refused by name.
double parseNumber(std::string_view what, std::string_view text);
/// A whole number, which may be written as 1e6.
std::int64_t parseCount(std::string_view what, std::string_view text);
int parseInt(std::string_view what, std::string_view text);

/// The name that `word` is likely a slip for: one that it begins, or that differs in at most a quarter of its
/// letters. Case and leading dashes do not count.
std::optional<std::string_view> nearName(std::string_view word, std::span<const std::string_view> names);
/// A remedy that gives the near name, or else all of them.
std::string nameAdvice(std::string_view word, std::span<const std::string_view> names);

/// Which of the names `word` is, in any case. Otherwise it is bad input, as not being `kind`: "a map".
std::size_t indexOfName(std::string_view word, std::span<const std::string_view> names,
                        std::string_view kind);

template <class Items, class Name>
std::vector<std::string_view> namesOf(const Items& items, Name name) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(std::invoke(name, item));
  return names;
}

/// A whole file of at most `limit` bytes, less any byte-order mark. `ifBinary` is the advice for a file that
/// is no text at all.
std::string readTextFile(const std::filesystem::path& path, std::size_t limit,
                         std::string_view ifBinary = "check that it is the right file");

}  // namespace lyapunov
