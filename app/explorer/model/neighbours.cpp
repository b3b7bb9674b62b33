#include "app/explorer/model/neighbours.hpp"

#include <unordered_set>

#include "engine/scene/pattern.hpp"

namespace lyapunov::explorer {

std::string flipped(std::string pattern, std::size_t index) {
  pattern.at(index) = pattern.at(index) == 'A' ? 'B' : 'A';
  return pattern;
}

Neighbours neighboursOf(const std::string& pattern) {
  Neighbours found;
  std::unordered_set<std::string> seen{pattern, ""};
  const auto offer = [&](std::vector<std::string>& list, const std::string& candidate) {
    if (candidate.size() <= maxPatternLength && seen.insert(candidate).second) list.push_back(candidate);
  };
  for (std::size_t index = 0; index <= pattern.size(); ++index) {
    for (const char letter : {'A', 'B'}) offer(found.added, std::string(pattern).insert(index, 1, letter));
    if (index == pattern.size()) break;
    offer(found.flipped, flipped(pattern, index));
    offer(found.dropped, std::string(pattern).erase(index, 1));
    offer(found.rotated, pattern.substr(index) + pattern.substr(0, index));
  }
  return found;
}

std::vector<std::string> patternsOfLength(int length) {
  std::vector<std::string> patterns;
  for (unsigned bits = 1; bits + 1 < 1U << length; ++bits) {
    std::string& pattern = patterns.emplace_back();
    for (int place = length - 1; place >= 0; --place) pattern += (bits >> place & 1) != 0 ? 'B' : 'A';
  }
  return patterns;
}

}  // namespace lyapunov::explorer
