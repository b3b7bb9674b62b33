#include "engine/formats/formats.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {

TEST_CASE("a near miss is told what would work") {
  const TempFolder folder;
  folder.write("map.toml", "version = 1\nmap = 'tent'\n");
  folder.write("two.par", "X { type=lyapunov }\nY { type=lyapunov }\n");
  for (const auto& [words, advice] : std::initializer_list<std::pair<const char*, const char*>>{
           {"render swalow", "--preset swallow"},
           {"render map.toml", "`formula`"},
           {"render --formula 'rx(1-x)'", "r*x*(...)"},
           {"render --formula 'r*x*(1-x)' --warmup 0", "every pixel would be -inf"},
           {"animate --map gauss --warmup 0 --sweep x0=0:0.1 --json", "every pixel would be -inf"},
           {"render --iterations 1", "add --warmup 0"},
           {"render --a -1e307:1e307", "wider than"},
           {"render --a −1:0", "plain minus"},
           {"render --palette two.par", "--entry NAME and -o colours.toml"}}) {
    CHECK_THAT(onlyMessage(shell(folder, std::string("lyapunov ") + words), 2), mentions(advice));
  }
}

TEST_CASE("an entry's exact name wins over one in another case") {
  const TempFolder folder;
  folder.write("a.par",
               "X { reset=2004 type=lyapunov params=0/0.5 }\nx { reset=2004 type=lyapunov params=1/0.5 }\n");
  REQUIRE(shell(folder, "lyapunov render a.par --entry x -o x.toml").status == 0);
  CHECK_THAT(folder.read("x.toml"), mentions("\"AAB\""));
}

TEST_CASE("a picture drawn again over itself keeps its depth and resolution") {
  const TempFolder folder;
  succeed(folder,
          "lyapunov render --size 8x8 --depth 16 --dpi 600 -o p.tif && lyapunov render p.tif --palette ember "
          "-o p.tif");
  const OutputOptions kept = readCarriedScene(folder / "p.tif").options;
  CHECK(kept.depth == 16);
  CHECK(kept.dpi == 600);
}

TEST_CASE("a video may go in the folder that its stills make") {
  const TempFolder folder;
  CHECK(shell(folder, "lyapunov animate classic swallow --size 8x8 --frames 2 -o new/%d.png -o new/film.gif")
            .status == 0);
  CHECK(std::filesystem::exists(folder / "new/film.gif"));
}

TEST_CASE("frames never replace a keyframe") {
  const TempFolder folder;
  succeed(folder, "lyapunov render --size 8x8 -o key1.png && lyapunov render --size 8x8 --a 3:4 -o key2.png");
  const std::string before = folder.read("key1.png");
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov animate key1.png key2.png --frames 5 -o ./key%d.png"), 2),
             mentions("frame 1 would replace the keyframe key1.png"));
  CHECK(folder.names().size() == 2);
  CHECK((folder.read("key1.png") == before));
}

}  // namespace lyapunov::test
