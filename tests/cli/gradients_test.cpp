#include <map>

#include "engine/formats/png.hpp"
#include "engine/io/open.hpp"
#include "engine/io/palette_library.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {

TEST_CASE("equalising gives each colour its share of the picture, and the picture draws again exactly",
          "[linux]") {
  const TempFolder folder;
  succeed(folder,
          "lyapunov render --preset swallow --size 120x90 --equalise 1:0 -o a.png --palette \"{chaos.colours "
          "= ['#000'], "
          "order = {stepped = true, colours = ['#100', '#200', '#300', '#400']}}\"");
  const Image image = readPng(folder / "a.png");
  std::map<int, double> counts;
  for (std::size_t at = 0; at < image.bytes.size(); at += 3) ++counts[image.bytes[at]];
  for (const int red : {0x11, 0x22, 0x33, 0x44})
    CHECK(std::abs(counts[red] / (120 * 90 - counts[0]) - 0.25) < 0.03);

  succeed(folder,
          "lyapunov render a.png --threads 1 -o b.png -o b.toml; lyapunov render a.png --a 3:3.5 -o c.toml");
  CHECK(folder.read("a.png") == folder.read("b.png"));
  CHECK(openScene(folder / "c.toml").scene.palette.order.quantiles !=
        openScene(folder / "b.toml").scene.palette.order.quantiles);
}

TEST_CASE("a saved palette works by name, and any gradient goes on either side", "[linux]") {
  const TempFolder folder;
  PaletteLibrary(folder / "lyapunov/palettes").save("Mine", namedPalette("ember"));
  folder.write("a.ugr", "A {\ngradient:\nindex=0 color=1\n}\nB {\ngradient:\nindex=0 color=2\n}\n");
  succeed(
      folder,
      "XDG_DATA_HOME=$PWD lyapunov render --palette mine --order-gradient ink#chaos --chaos-gradient a.ugr "
      "--palette-entry b --reverse chaos --repeat 2:3 --neutral 0.01 --neutral-colour 010203 -o a.toml");
  const Palette palette = openScene(folder / "a.toml").scene.palette;
  CHECK(palette.order.contrast == namedPalette("ember").order.contrast);
  CHECK(palette.order.colours == namedPalette("ink").chaos.colours);
  CHECK(palette.chaos.colours.front() == Rgb{2, 0, 0});
  CHECK((!palette.order.reverse && palette.chaos.reverse && palette.order.repeat == 2 &&
         palette.chaos.repeat == 3));
  CHECK((palette.neutral == 0.01 && palette.neutralColour == Rgb{1, 2, 3}));
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov render --palette-entry b -o b.toml"), 2), mentions(".ugr"));
}

TEST_CASE("a film cycles the offset once round, with its quantiles from the survey") {
  const TempFolder folder;
  const std::string scene = " swallow --size 32x18 --palette opal --equalise 1";
  succeed(folder, "lyapunov animate" + scene + " --sweep offset=0:1 --loop --frames 4 -o f%d.png");
  succeed(folder, "lyapunov render --preset" + scene + " --offset 0.75 -o still.png");
  CHECK((readPng(folder / "f3.png") == readPng(folder / "still.png")));
  CHECK((readPng(folder / "f2.png") != readPng(folder / "still.png")));
}

TEST_CASE("a palette that replaces a deep picture's fixed range says how to keep it") {
  const TempFolder folder;
  succeed(folder, "lyapunov render --iterations 100 --range -0.2:0.03 -o deep.toml");
  const std::string recolour = "lyapunov render deep.toml --palette ember -o new.toml";
  CHECK_THAT(shell(folder, recolour).err, mentions("add --range -0.2:0.03 to keep it"));
  CHECK(openScene(folder / "new.toml").scene.palette == namedPalette("ember"));
  succeed(folder, "lyapunov render new.toml --palette jade -o new.toml");
  succeed(folder, recolour + " --range -0.2:0.03");
}

TEST_CASE("a palette's file that its name cannot reach is not listed, and is told of", "[linux]") {
  const TempFolder folder;
  for (const std::string name : {"ember", "sunset v1.2"})
    folder.write("lyapunov/palettes/" + name + ".toml", "palette = 'ink'");
  const Finished listed = shell(folder, "XDG_DATA_HOME=$PWD lyapunov presets");
  CHECK_THAT(listed.out, !mentions("Saved by you"));
  CHECK_THAT(listed.err, mentions("ember.toml is left out: 'ember' is built in") &&
                             mentions("sunset v1.2.toml is left out: a palette's name has"));
}

}  // namespace lyapunov::test
