#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/embedded.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/gradients/gradient_formats.hpp"
#include "engine/formats/gradients/segments.hpp"

namespace lyapunov {
namespace embedded {
std::span<const EmbeddedFile> colourNames();
}

namespace {

using CptWords = std::span<const std::string_view>;

std::optional<Rgb> colourNamed(std::string_view name) {
  static const auto colours = [] {
    std::map<std::string_view, std::optional<Rgb>> all;
    for (const std::string_view line : split(embedded::colourNames().front().bytes, '\n'))
      all[line.substr(0, line.find(' '))] = parseRgb(line.substr(line.find(' ') + 1));
    return all;
  }();
  const auto found = colours.find(lowerCase(name));
  return found != colours.end() ? found->second : std::nullopt;
}

class CptReader {
 public:
  void read(std::string_view line, std::string place) {
    place_ = std::move(place);
    if (line.starts_with('#')) return readComment(lowerCase(line));
    const std::vector<std::string_view> all = blankSeparated(line.substr(0, line.find(';')));
    CptWords words = all;
    if (words.empty()) return;
    if (words[0] == "B" || words[0] == "F" || words[0] == "N") {
      if (const auto colour = colourOf(words.subspan(1))) outside_[words[0][0]] = roundedRgb(rgbOf(*colour));
      return;
    }
    if (words.size() == 2) {
      // A category's key may be any word.
      const auto count = static_cast<double>(slices_.size());
      return addSlice(count, words.subspan(1), count + 1, words.subspan(1));
    }
    if (words.back() == "L" || words.back() == "U" || words.back() == "B")
      words = words.first(words.size() - 1);
    const std::size_t half = words.size() / 2;
    if (words.size() % 2 != 0 || half < 2)
      throw badInput("{}: not a slice; write a value and a colour twice, as in 0 black 1 255/195/0", place_);
    addSlice(parseNumber(place_, words[0]), words.subspan(1, half - 1), parseNumber(place_, words[half]),
             words.subspan(half + 1));
  }

  Palette finish(std::string_view name) {
    if (slices_.empty()) throw badInput("{}: it has no colours", name);
    const double least = slices_.front().from;
    const double span = slices_.back().to - least;
    if (!(span > 0 && std::isfinite(span))) throw badInput("{}: its values cannot span {}", name, span);
    for (Segment& slice : slices_) {
      slice.from = (slice.from - least) / span;
      slice.to = (slice.to - least) / span;
    }
    Palette palette = paletteAround(fittedGradient(slices_));
    if (outside_.contains('B')) palette.chaos.colours.back() = outside_['B'];
    if (outside_.contains('F')) palette.minusInfinity = outside_['F'];
    if (outside_.contains('N')) palette.plusInfinity = outside_['N'];
    return palette;
  }

 private:
  void readComment(const std::string& comment) {
    if (slices_.empty() && comment.find("color_model") != std::string::npos)
      hsv_ = comment.find("hsv") != std::string::npos;
  }

  Channels rgbOf(const Channels& colour) const { return hsv_ ? channelsOfHsv(colour) : colour; }
  Channels ofRgb(const Channels& rgb) const { return hsv_ ? hsvOfChannels(rgb) : rgb; }

  Channels ofNumbers(CptWords parts, bool areHsv) const {
    const auto share = [&](int index, double most) { return parseShare(place_, parts[index], most); };
    if (parts.size() == 1) return ofRgb({share(0, 255), share(0, 255), share(0, 255)});
    if (parts.size() == 4) {
      const auto left = [&](int ink) { return std::max(0.0, 1 - share(ink, 100) - share(3, 100)); };
      return ofRgb({left(0), left(1), left(2)});
    }
    if (parts.size() != 3) throw badInput("{}: a colour has 1, 3 or 4 numbers, not {}", place_, parts.size());
    if (!areHsv) return ofRgb({share(0, 255), share(1, 255), share(2, 255)});
    const Channels hsv{share(0, 360), share(1, 1), share(2, 1)};
    return hsv_ ? hsv : channelsOfHsv(hsv);
  }

  /// In the file's model. A dash gives none.
  std::optional<Channels> colourOf(CptWords words) const {
    if (words.size() != 1) return ofNumbers(words, hsv_);
    const std::string_view word = words[0].substr(0, words[0].find('@'));
    if (word == "-") return std::nullopt;
    if (const auto colour = word.starts_with('#') ? parseRgb(word) : colourNamed(word))
      return ofRgb(channelsOf(*colour));
    if (word.find_first_of("0123456789.") != 0)
      throw badInput("{}: '{}' is not a colour; use an X11 name, r/g/b, h-s-v or #rrggbb", place_, words[0]);
    const bool dashed = std::ranges::count(word, '-') == 2 && word.find('/') == std::string_view::npos;
    return ofNumbers(split(word, dashed ? '-' : '/'), dashed);
  }

  void addSlice(double from, CptWords low, double to, CptWords high) {
    const double rounding = 1e-6 * std::abs(from);
    if (to < from || (!slices_.empty() && from < slices_.back().to - rounding))
      throw badInput("{}: the values must rise, and these go back", place_);
    const std::optional<Channels> first = colourOf(low);
    if (!first) return;
    if (!slices_.empty()) from = std::max(from, slices_.back().to);
    slices_.push_back({from, std::max(from, to),
                       [this, first = *first, last = colourOf(high).value_or(*first)](double share) {
                         return rgbOf(between(first, last, share));
                       }});
  }

  std::string place_;
  bool hsv_ = false;
  std::vector<Segment> slices_;
  std::map<char, Rgb> outside_;
};

}  // namespace

Palette paletteFromCpt(std::string_view text, std::string_view name) {
  CptReader reader;
  DosLines lines(text);
  while (const auto line = lines.next())
    reader.read(trimmed(*line), fmt::format("{}:{}", name, lines.number()));
  return reader.finish(name);
}

}  // namespace lyapunov
