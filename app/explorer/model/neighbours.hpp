#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lyapunov::explorer {

/// A becomes B, and every other letter becomes A.
std::string flipped(std::string pattern, std::size_t index);

/// The patterns one edit away. No list repeats a pattern or holds the original.
struct Neighbours {
  std::vector<std::string> flipped;
  std::vector<std::string> added;
  std::vector<std::string> dropped;
  std::vector<std::string> rotated;
};

Neighbours neighboursOf(const std::string& pattern);

inline constexpr int longestBrowsedPattern = 12;

/// Every pattern of `length` letters that has both A and B, in alphabetical order.
std::vector<std::string> patternsOfLength(int length);

}  // namespace lyapunov::explorer
