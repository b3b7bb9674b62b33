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

TEST_CASE("a file is read at its limit and is refused a byte past it") {
  const auto [option, name, text, limit] =
      GENERATE(table<std::string, std::string, std::string, std::size_t>({
          {"", "s.toml", "pattern = 'AAB'", 64 << 10},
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
