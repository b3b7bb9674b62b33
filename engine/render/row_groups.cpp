#include "engine/render/row_groups.hpp"

#include <algorithm>
#include <iterator>

namespace lyapunov {

std::vector<RowGroup> groupRows(std::span<const std::vector<int>> wanted, std::int64_t mostWaste) {
  std::vector<RowGroup> groups;
  std::int64_t used = 0;
  std::vector<int> joined;
  for (int row = 0; row < std::ssize(wanted); ++row) {
    const std::vector<int>& columns = wanted[row];
    if (columns.empty()) continue;
    used += std::ssize(columns);
    if (!groups.empty()) {
      RowGroup& last = groups.back();
      joined.clear();
      std::ranges::set_union(last.columns, columns, std::back_inserter(joined));
      if (std::ssize(joined) * (std::ssize(last.rows) + 1) - used <= mostWaste) {
        last.rows.push_back(row);
        last.columns.swap(joined);
        continue;
      }
    }
    groups.push_back({{row}, columns});
    used = std::ssize(columns);
  }
  return groups;
}

}  // namespace lyapunov
