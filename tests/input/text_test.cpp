#include "engine/base/text.hpp"

#include "tests/input/refusal.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {

TEST_CASE("numbers are read as people type them") {
  CHECK(parseNumber("n", " +3.25 ") == 3.25);
  CHECK(parseNumber("n", "-.5E1") == -5);
  CHECK(parseCount("n", "1e6") == 1'000'000);
  CHECK(parseCount("n", "2.5e3") == 2500);
  CHECK_THROWS_WITH(parseNumber("n", "3,2"), mentions("decimal point"));
  CHECK_THROWS_WITH(parseNumber("n", ""), mentions("not a number"));
  CHECK_THROWS_WITH(parseNumber("n", "3x"), mentions("not a number"));
  CHECK_THROWS_WITH(parseNumber("n", "nan"), mentions("finite"));
  CHECK_THROWS_WITH(parseNumber("n", "1e999"), mentions("finite"));
  CHECK_THROWS_WITH(parseCount("n", "2,000"), mentions("separators"));
  CHECK_THROWS_WITH(parseCount("n", "2.000"), mentions("whole"));
  CHECK_THROWS_WITH(parseCount("n", "1e30"), mentions("too large"));
  CHECK_THROWS_WITH(parseInt("n", "4294967297"), mentions("too large"));
}

TEST_CASE("lines end as DOS, Unix or an old Mac ends them, and Ctrl-Z ends the text") {
  DosLines lines("one\r\ntwo\n\rfour\x1A\nfive");
  for (const std::string_view expected : {"one", "two", "", "four"}) CHECK(lines.next() == expected);
  CHECK_FALSE(lines.next());
  CHECK(lines.number() == 4);
}

TEST_CASE("a name is suggested only when it is near") {
  const std::vector<std::string_view> names{"--size", "--iterations", "--skew", "--a", "--map"};
  for (const char* slip : {"--sise", "--szie", "-size", "--SIZE", "--siz"})
    CHECK(nearName(slip, names) == "--size");
  CHECK(nearName("--iter", names) == "--iterations");
  for (const char* other : {"--sequence", "--k", "--max", "--seed", "--", ""})
    CHECK_FALSE(nearName(other, names));
}

TEST_CASE("a text file is read up to its limit") {
  const TempFolder folder;
  CHECK(readTextFile(folder.write("full", std::string(2048, 'x')), 2048).size() == 2048);
  CHECK_THROWS_WITH(readTextFile(folder.write("over", std::string(2049, 'x')), 2048), mentions("2 KiB"));
  CHECK_THROWS_WITH(readTextFile(folder / "absent", 2048), mentions("No such file"));
  CHECK_THROWS_WITH(readTextFile(folder.path(), 2048), mentions("directory"));
  CHECK_THROWS_WITH(readTextFile(folder.write("wide", {"\xFF\xFEv\0", 4}), 2048), mentions("UTF-16"));
}

}  // namespace lyapunov::test
