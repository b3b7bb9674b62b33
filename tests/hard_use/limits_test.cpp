#include <fmt/format.h>

#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

/// `text`, and then blank lines up to this many bytes.
std::string paddedTo(std::size_t bytes, std::string text) {
  text.resize(bytes, '\n');
  return text;
}

}  // namespace

TEST_CASE("an option works at its limit and is refused just past it") {
  const auto [options, at, past] = GENERATE(table<std::string, std::string, std::string>({
      {"--pattern", "A1023B", "A1024B"},
      {"--a 2:2.5 --b 2:2.5 --iterations", "1000000000", "1000000001"},
      {"--iterations", "2", "1"},
      {"--warmup", "19", "20"},
      {"--samples", "16", "17"},
      {"--size", "1000000x1", "1000001x1"},
      {"--size", "1x1000000", "1x1000001"},
      {"--threads", "4096", "4097"},
      {"--skew", "89.999", "89.9991"},
      {"--contrast", "100", "100.01"},
      {"--contrast", "0.01", "0.0099"},
      {"--range", "-1e6:1e6", "-1000001:1"},
      {"--dpi", "1e6", "1000001"},
      {"--dpi", "1", "0.99"},
      {"--pattern", "'(AB)512'", "'(AB)512A'"},
      {"--pattern random --seed", "2147483647", "2147483648"},
      {"--morph 0.5 --pattern A31B --morph-to", "A30B", "A32B"},
      {"--formula", "'a->b; b->c; c->d; d->f; f->g; g->r*a'", "'a->b; b->c; c->d; d->f; f->g; g->h; h->r*a'"},
      {"--map lorenz --dt", "1e-30", "9e-31"},
      {"--relief", "100", "100.01"},
      {"--repeat", "100", "100.01"},
      {"--offset", "1e6", "1000001"},
      {"--title", "$(printf %01000d 0)", "$(printf %01001d 0)"},
      {"--pattern ABC --c 2:4 --steps", "100000", "100001"},
      {"--pattern ABC --c 2:4 --fov", "160", "160.01"},
      {"--pattern ABC --c 2:4 --eye", "3,3,2002", "3,3,2004"},
      {"--pattern ABC --c 2:4 --level", "1e6", "1000001"},
      {"--pattern ABC --c 2:4 --density", "1e9", "1000000001"},
      {"--formula", "\"$(printf %-2000s r*x)\"", "\"$(printf %-2001s r*x)\""},
  }));
  const TempFolder folder;
  const std::string render =
      "lyapunov render --backend cpu --size 2x2 --iterations 20 -o x.png -o x.tif " + options;
  CHECK_THAT(onlyMessage(shell(folder, render + " " + past), 2), mentions("--"));
  CHECK(folder.names().empty());
  succeed(folder, render + " " + at);
  CHECK(folder.names() == std::vector<std::string>{"x.png", "x.tif"});
}

TEST_CASE("a scene with the longest labels and gradients opens from each file that carries it") {
  const TempFolder folder;
  std::string label;
  for (int letter = 0; letter < 1000; ++letter) label += "𝜆";
  std::string text = fmt::format(
      "title = '{0}'\nxlabel = '{0}'\nylabel = '{0}'\nbar_label = '{0}'\ndiagram_label = '{0}'\n", label);
  for (const char* side : {"order", "chaos"}) {
    std::string colours;
    std::string positions;
    for (int stop = 0; stop < 1024; ++stop) {
      colours += fmt::format("'#{:06x}',", stop * 9999);
      positions += fmt::format("{:.6f},", (stop + 0.3) / 1024);
    }
    text += fmt::format("[palette.{}]\ncolours = [{}]\npositions = [{}]\n", side, colours, positions);
  }
  folder.write("given.toml", text);
  succeed(folder,
          "lyapunov render given.toml --backend cpu --size 2x2 -o s.toml -o s.png -o s.tif -o s.jpg -o s.svg "
          "-o s.npz");
  for (const char* extension : {"toml", "png", "tif", "jpg", "svg", "npz"}) {
    succeed(folder, fmt::format("lyapunov render s.{} -o again.toml", extension));
    CHECK(folder.read("again.toml") == folder.read("s.toml"));
  }
}

TEST_CASE("a file is read at its limit and is refused a byte past it") {
  const auto [option, name, text, limit] =
      GENERATE(table<std::string, std::string, std::string, std::size_t>({
          {"", "s.toml", "pattern = 'AAB'", 256 << 10},
          {"--palette", "p.gpl", "GIMP Palette\n0 0 0", 16 << 20},
          {"--palette", "p.map", "0 0 0\n255 255 255", 1 << 20},
          {"", "f.par", "E { reset=2004 type=lyapunov corners=2/4/2/4 params=0/0.5 }", 16 << 20},
      }));
  const TempFolder folder;
  const std::string render = fmt::format("lyapunov render -o out.toml {} {}", option, name);
  folder.write(name, paddedTo(limit + 1, text));
  CHECK_THAT(onlyMessage(shell(folder, render), 2), mentions(name) && mentions("limit"));
  folder.write(name, paddedTo(limit, text));
  succeed(folder, render);
}

}  // namespace lyapunov::test
