#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/gradients/gradient_formats.hpp"
#include "engine/formats/gradients/segments.hpp"

namespace lyapunov {
namespace {

enum class GimpBlend { Linear, Curved, Sine, SphereRising, SphereFalling, Step };
enum class GimpModel { Rgb, HueRising, HueFalling };

/// For angles within a quarter turn of zero.
double sineBySeries(double angle) {
  double sum = 1;
  for (int degree = 17; degree > 1; degree -= 2) sum = 1 - sum * angle * angle / (degree * (degree - 1));
  return sum * angle;
}

/// For values above 0 and up to 1.
double logBySeries(double value) {
  constexpr int roots = 16;
  for (int root = 0; root < roots; ++root) value = std::sqrt(value);
  const double ratio = (value - 1) / (value + 1);
  return (2 << roots) * ratio * (1 + ratio * ratio / 3);
}

/// 2^-power, for powers of 0 and more.
double halvedBySeries(double power) {
  constexpr int squarings = 16;
  const double small = std::min(power, 64.0) * std::numbers::ln2 / (1 << squarings);
  double result = 1 - small * (1 - small / 2);
  for (int squaring = 0; squaring < squarings; ++squaring) result *= result;
  return result;
}

/// How far the colour has gone, a share of the way along a segment whose midpoint is at `middle`.
double gimpFactor(GimpBlend blend, double middle, double share) {
  if (share <= 0 || share >= 1) return share;
  middle = std::clamp(middle, 1e-9, 1 - 1e-9);
  const double linear = share <= middle ? share / middle / 2 : 0.5 + (share - middle) / (1 - middle) / 2;
  switch (blend) {
    case GimpBlend::Curved:
      return halvedBySeries(logBySeries(share) / logBySeries(middle));
    case GimpBlend::Sine:
      return (1 + sineBySeries(std::numbers::pi * (linear - 0.5))) / 2;
    case GimpBlend::SphereRising:
      return std::sqrt(linear * (2 - linear));
    case GimpBlend::SphereFalling:
      return 1 - std::sqrt(std::max(0.0, 1 - linear * linear));
    case GimpBlend::Step:
      return share >= middle ? 1 : 0;
    case GimpBlend::Linear:
      break;
  }
  return linear;
}

template <class Code>
Code gimpCode(std::string_view place, std::string_view text, Code last, std::string_view kind) {
  const int code = parseInt(place, text);
  if (code < 0 || code > static_cast<int>(last))
    throw badInput("{}: {} is not {}; use 0 to {}", place, code, kind, static_cast<int>(last));
  return static_cast<Code>(code);
}

Segment gimpSegment(std::string_view place, std::string_view line) {
  const std::vector<std::string_view> words = blankSeparated(line);
  if (words.size() != 13 && words.size() != 15)
    throw badInput("{}: a segment has 13 or 15 numbers, not {}", place, words.size());
  const auto share = [&](int index) { return parseShare(place, words[index], 1); };
  const double from = share(0);
  const double to = share(2);
  if (to < from) throw badInput("{}: the segment ends before it begins", place);
  const double middle = to > from ? (share(1) - from) / (to - from) : 0.5;
  const GimpBlend blend = gimpCode(place, words[11], GimpBlend::Step, "a blending curve");
  const GimpModel model = gimpCode(place, words[12], GimpModel::HueFalling, "a colour model");
  Channels left{share(3), share(4), share(5)};
  Channels right{share(7), share(8), share(9)};
  if (model != GimpModel::Rgb) {
    left = hsvOfChannels(left);
    right = hsvOfChannels(right);
    // Between equal hues, it goes all the way round.
    if (model == GimpModel::HueRising && right[0] <= left[0]) right[0] += 1;
    if (model == GimpModel::HueFalling && right[0] >= left[0]) right[0] -= 1;
  }
  return {from, to, [=](double along) {
            const Channels colour = between(left, right, gimpFactor(blend, middle, along));
            return model == GimpModel::Rgb ? colour : channelsOfHsv(colour);
          }};
}

/// The next line that is not blank, a comment or a header's field. Empty at the end.
std::string_view nextGimpLine(DosLines& lines) {
  while (const auto next = lines.next()) {
    const std::string_view line = trimmed(*next);
    const auto begins = [&](std::string_view start) { return line.starts_with(start); };
    if (!line.empty() && std::ranges::none_of(std::array{"#", "Name:", "Columns:", "Channels:"}, begins))
      return line;
  }
  return {};
}

DosLines gimpLines(std::string_view text, std::string_view name, std::string_view heading) {
  DosLines lines(text);
  if (nextGimpLine(lines) != heading)
    throw badInput("{}: it does not begin with the line '{}'", name, heading);
  return lines;
}

}  // namespace

Palette paletteFromGgr(std::string_view text, std::string_view name) {
  constexpr double unnoticedGap = 1e-4;
  DosLines lines = gimpLines(text, name, "GIMP Gradient");
  const auto place = [&] { return fmt::format("{}:{}", name, lines.number()); };
  std::string_view line = nextGimpLine(lines);
  const int count = line.empty() ? 0 : parseInt(place(), line);
  if (count < 1) throw badInput("{}: it has no segments", name);
  std::vector<Segment> segments;
  double reached = 0;
  while (std::ssize(segments) < count) {
    line = nextGimpLine(lines);
    if (line.empty()) throw badInput("{}: it ends after {} of its {} segments", name, segments.size(), count);
    segments.push_back(gimpSegment(place(), line));
    if (std::abs(segments.back().from - reached) > unnoticedGap)
      throw badInput("{}: the segment begins at {}, not {}", place(), segments.back().from, reached);
    reached = segments.back().to;
  }
  if (reached < 1 - unnoticedGap)
    throw badInput("{}: its {} segments end at {}, not 1", name, count, reached);
  return paletteAround(fittedGradient(segments));
}

Palette paletteFromGpl(std::string_view text, std::string_view name) {
  DosLines lines = gimpLines(text, name, "GIMP Palette");
  std::vector<Rgb> colours;
  for (std::string_view line = nextGimpLine(lines); !line.empty(); line = nextGimpLine(lines)) {
    const std::string place = fmt::format("{}:{}", name, lines.number());
    const std::vector<std::string_view> words = blankSeparated(line);
    if (words.size() < 3)
      throw badInput("{}: not a colour; a line starts with three numbers from 0 to 255, as in 255 195 0",
                     place);
    const auto share = [&](int index) { return parseShare(place, words[index], 255); };
    colours.push_back(roundedRgb({share(0), share(1), share(2)}));
  }
  if (colours.empty()) throw badInput("{}: it has no colours", name);
  return paletteAround(listedGradient(colours));
}

}  // namespace lyapunov
