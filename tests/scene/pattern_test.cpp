#include "engine/scene/pattern.hpp"

#include <random>

#include "tests/support/catch.hpp"

namespace lyapunov::test {

TEST_CASE("patterns ignore case and blanks and take counts") {
  CHECK(parsePattern("aAbab") == "AABAB");
  CHECK(parsePattern("B6a6") == "BBBBBBAAAAAA");
  CHECK(parsePattern(" a2 f ") == "AAF");
  CHECK(parsePattern("A1000B24").size() == 1024);
}

TEST_CASE("a bad pattern is refused with its cause") {
  CHECK_THROWS_WITH(parsePattern(""), mentions("empty"));
  CHECK_THROWS_WITH(parsePattern("ABXA"), mentions("'X' at position 3"));
  CHECK_THROWS_WITH(parsePattern("6B"), mentions("'6' at position 1"));
  CHECK_THROWS_WITH(parsePattern("A-1"), mentions("'-' at position 2"));
  CHECK_THROWS_WITH(parsePattern("A0"), mentions("count"));
  CHECK_THROWS_WITH(parsePattern("A1000B25"), mentions("1024"));
  CHECK_THROWS_WITH(parsePattern("A99999999999999999999"), mentions("1024"));
}

TEST_CASE("a shortened pattern reads back as itself") {
  CHECK(shortPattern("BBBBBBAAAAAA") == "B6A6");
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::string letters;
    for (auto runs = 1 + random() % 20; runs > 0; --runs) {
      letters.append(1 + random() % 12, static_cast<char>('A' + random() % letterCount));
    }
    REQUIRE(parsePattern(shortPattern(letters)) == letters);
  }
}

}  // namespace lyapunov::test
