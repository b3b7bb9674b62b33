#include "engine/render/row_groups.hpp"

#include "tests/support/catch.hpp"

namespace lyapunov::test {

TEST_CASE("rows are grouped until the cells that nobody wants would pass the limit") {
  using Numbers = std::vector<int>;
  const std::vector<Numbers> wanted{{1, 2}, {}, {1, 2}, {2, 5}, {7}};
  const auto groupsWithin = [&](int waste) {
    std::vector<std::pair<Numbers, Numbers>> groups;
    for (const auto& [rows, columns] : groupRows(wanted, waste)) groups.emplace_back(rows, columns);
    return groups;
  };
  using Groups = decltype(groupsWithin(0));
  CHECK(groupsWithin(0) == Groups{{{0, 2}, {1, 2}}, {{3}, {2, 5}}, {{4}, {7}}});
  CHECK(groupsWithin(3) == Groups{{{0, 2, 3}, {1, 2, 5}}, {{4}, {7}}});
  CHECK(groupsWithin(8) == groupsWithin(3));
  CHECK(groupsWithin(9) == Groups{{{0, 2, 3, 4}, {1, 2, 5, 7}}});
}

}  // namespace lyapunov::test
