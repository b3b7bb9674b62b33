#include <algorithm>
#include <map>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/gradients/gradient_formats.hpp"
#include "engine/formats/gradients/segments.hpp"

namespace lyapunov {
namespace {

constexpr int ugrPositions = 400;

struct UgrEntry {
  std::string name;
  int line;  ///< Of its opening brace.
  std::string_view body;
};

/// Takes the next word from a line: up to a blank that is outside quotes, or a brace. Empty at a comment.
std::string_view takeUgrWord(std::string_view& line) {
  line = trimmed(line);
  std::size_t end = line.starts_with('}') ? 1 : 0;
  for (bool quoted = false; end < line.size() && line[0] != '}'; ++end) {
    if (line[end] == '"') quoted = !quoted;
    if (!quoted && std::string_view(" \t;}").find(line[end]) != std::string_view::npos) break;
  }
  const std::string_view word = line.substr(0, end);
  line.remove_prefix(end);
  return word;
}

std::vector<UgrEntry> ugrEntries(std::string_view text, std::string_view name) {
  std::vector<UgrEntry> entries;
  std::optional<UgrEntry> open;
  bool isGradient = false;
  DosLines lines(text);
  while (auto line = lines.next()) {
    if (!open) {
      const std::size_t brace = line->substr(0, line->find(';')).find('{');
      if (brace == std::string_view::npos) continue;
      open = {std::string(trimmed(line->substr(0, brace))), lines.number(), line->substr(brace + 1)};
      line = open->body;
      isGradient = false;
    }
    for (std::string_view word = takeUgrWord(*line); !word.empty(); word = takeUgrWord(*line)) {
      isGradient = isGradient || word == "gradient:";
      if (word != "}") continue;
      open->body = {open->body.data(), word.data()};
      if (isGradient) entries.push_back(*open);
      open.reset();
      break;
    }
  }
  if (open) throw badInput("{}:{}: the entry has no closing brace", name, open->line);
  if (entries.empty()) throw badInput("{}: it has no gradients", name);
  return entries;
}

struct UgrNodes {
  std::map<int, Channels> colours;  ///< By position.
  bool smooth = false;
};

/// `rotation` only records the editor's slider: the indexes have been turned already.
UgrNodes ugrNodes(const UgrEntry& entry, std::string_view name) {
  UgrNodes nodes;
  int index = -1;
  bool inGradient = false;
  DosLines lines(entry.body);
  while (auto line = lines.next()) {
    const std::string place = fmt::format("{}:{}", name, entry.line + lines.number() - 1);
    for (std::string_view word = takeUgrWord(*line); !word.empty(); word = takeUgrWord(*line)) {
      if (word.ends_with(':')) inGradient = word == "gradient:";
      if (!inGradient) continue;
      const std::string_view value = word.substr(word.find('=') + 1);
      if (word.starts_with("smooth=")) nodes.smooth = value == "yes";
      if (word.starts_with("index="))
        index = (parseInt(place, value) % ugrPositions + ugrPositions) % ugrPositions;
      if (!word.starts_with("color=")) continue;
      if (index < 0) throw badInput("{}: the colour has no index before it", place);
      const std::int64_t colour = parseCount(place, value);
      const auto level = [&](int shift) { return static_cast<std::uint8_t>(colour >> shift); };
      nodes.colours[index] = channelsOf({level(0), level(8), level(16)});
      index = -1;
    }
  }
  if (nodes.colours.empty()) throw badInput("{}:{}: the gradient has no colours", name, entry.line);
  return nodes;
}

/// From position 0 to 399. A smooth gradient is a Catmull-Rom spline.
std::vector<Segment> ugrSegments(const UgrNodes& nodes) {
  using Node = std::pair<int, Channels>;
  std::vector<Node> ring;
  for (int turn = -2; turn <= 2; ++turn) {
    for (const auto& [index, colour] : nodes.colours) ring.emplace_back(index + turn * ugrPositions, colour);
  }
  constexpr double last = ugrPositions - 1;
  std::vector<Segment> segments;
  for (std::size_t node = 1; node + 2 < ring.size(); ++node) {
    const std::array<Node, 4> near{ring[node - 1], ring[node], ring[node + 1], ring[node + 2]};
    const double from = std::max(0, near[1].first);
    const double to = std::min<double>(last, near[2].first);
    if (from >= to) continue;
    const auto rgbAt = [=, smooth = nodes.smooth](double share) {
      const double width = near[2].first - near[1].first;
      const double t = (from + (to - from) * share - near[1].first) / width;
      Channels colour = between(near[1].second, near[2].second, t);
      for (int channel = 0; smooth && channel < 3; ++channel) {
        const auto rise = [&](int one, int other) {
          return (near[other].second[channel] - near[one].second[channel]) * width /
                 (near[other].first - near[one].first);
        };
        colour[channel] +=
            t * (1 - t) * ((rise(0, 2) - rise(1, 2)) * (1 - t) - (rise(1, 3) - rise(1, 2)) * t);
      }
      return colour;
    };
    segments.push_back({from / last, to / last, rgbAt});
  }
  return segments;
}

}  // namespace

Palette paletteFromUgr(std::string_view text, std::string_view name, std::string_view entry) {
  const std::vector<UgrEntry> entries = ugrEntries(text, name);
  if (entry.empty() && entries.size() > 1) {
    throw badInput("{}: it has {} gradients, from {} to {}", name, entries.size(), entries.front().name,
                   entries.back().name)
        .advise("choose one, as in {} or FILE.ugr#NAME", {{"palette_entry", entries.front().name}});
  }
  const auto chosen =
      std::ranges::find_if(entries, [wanted = lowerCase(trimmed(entry))](const UgrEntry& each) {
        return wanted.empty() || lowerCase(each.name) == wanted;
      });
  if (chosen == entries.end())
    throw badInput("{}: it has no gradient '{}'; {}", name, entry,
                   nameAdvice(entry, namesOf(entries, &UgrEntry::name)));
  return paletteAround(fittedGradient(ugrSegments(ugrNodes(*chosen, name))));
}

std::vector<std::string> ugrEntryNames(std::string_view text, std::string_view name) {
  std::vector<std::string> names;
  for (UgrEntry& entry : ugrEntries(text, name)) names.push_back(std::move(entry.name));
  return names;
}

}  // namespace lyapunov
