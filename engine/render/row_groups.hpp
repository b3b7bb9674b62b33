#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lyapunov {

/// Rows that a device computes as one block, with every column that any of them wants.
struct RowGroup {
  std::vector<int> rows;
  std::vector<int> columns;
};

/// `wanted` holds each row's columns, in rising order. A group takes one row after another while it has no
/// more than `mostWaste` cells that nobody wants. Rows that want nothing are in none.
std::vector<RowGroup> groupRows(std::span<const std::vector<int>> wanted, std::int64_t mostWaste);

}  // namespace lyapunov
