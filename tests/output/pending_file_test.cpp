#include "engine/files/pending_file.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {

TEST_CASE("two writers of one file each put a whole file in place") {
  const TempFolder folder;
  const std::filesystem::path path = folder.write("x", "old");
  PendingFile first(path);
  PendingFile second(path);
  first.write("first, and longer");
  second.write("second");
  first.close();
  CHECK(folder.read("x") == "old");
  first.publish();
  CHECK(folder.read("x") == "first, and longer");
  second.publish();
  CHECK(folder.read("x") == "second");
  CHECK(folder.names().size() == 1);
}

TEST_CASE("a file larger than the disk fails before it is written") {
  const TempFolder folder;
  const PendingFile file(folder / "x");
  CHECK_NOTHROW(file.requireRoom(1));
  CHECK_THROWS_WITH(file.requireRoom(std::uint64_t{1} << 60), mentions("No space left"));
}

}  // namespace lyapunov::test
