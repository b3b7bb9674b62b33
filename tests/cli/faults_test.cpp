#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

/// Days of work, so a test that names it ends only if the work is never done.
const std::string endlessRender = "lyapunov render --backend cpu --iterations 1e9 --no-cycle-exit ";

}  // namespace

TEST_CASE("bad input gets one line and status 2 before any work") {
  const auto [options, cause] = GENERATE(table<std::string, std::string>({
      {"--pattern ''", "--pattern: it is empty"},
      {"--pattern ABX", "--pattern: 'X' at position 3"},
      {"--pattern ABC", "--pattern: the letter C has no value"},
      {"--a 3:3", "--a: the range 3:3 is empty"},
      {"--b 2:inf", "--b: 'inf' is not a finite"},
      {"--a 2-4", "--a: '2-4' is not a range"},
      {"--a 2,5:4", "--a: '2,5' has a comma"},
      {"--warmup 1e9", "--warmup: 1000000000 leaves none"},
      {"--warmup 0", "every pixel would be -inf"},
      {"--iterations 1000000001", "--iterations: 1000000001 is out of range"},
      {"--a 3:3.0000001 --precision f32", "--a: the view is finer than f32"},
      {"--precision f16", "--precision: 'f16'"},
      {"--size 1000001x1", "--size: 1000001x1 is past the limit"},
      {"--size 0x10 --fit crop", "--size: 0x10 is empty"},
      {"--size 100", "--size: '100' is not a size"},
      {"--size 100000x100000", ".tif"},
      {"--fit crop", "--fit: it needs a new size to fit to; add --size"},
      {"--samples 17", "--samples: 17"},
      {"--skew 90", "--skew: 90"},
      {"--range 1:2", "--range: 1:2"},
      {"--contrast 0", "--contrast: 0"},
      {"--depth 12", "--depth"},
      {"--dpi -3", "--dpi"},
      {"--threads 0", "--threads: 0"},
      {"--backend cuda", "--backend"},
      {"--palette nonesuch", "--palette: 'nonesuch'"},
      {"--preset nonesuch", "--preset: 'nonesuch'"},
      {"--preset swallow s.toml", "--preset: s.toml is a scene too"},
      {"--entry E", "--entry"},
      {"--itertions 5", "--itertions: there is no such option; the nearest is --iterations"},
      {"--x0", "--x0: it needs a value"},
      {"--pattern= --size 8x8", "--pattern: it is empty"},
      {"s.toml out.png", "'out.png' belongs to no option"},
      {"absent.toml", "absent.toml: cannot be read"},
      {"'two\nlines.toml'", "two lines.toml"},
      {"old.png", "old.png"},
      {"-o absent/x.png", "absent/x.png"},
      {"-o x.bmp", "x.bmp"},
  }));
  const TempFolder folder;
  folder.write("old.png", "old");
  CHECK_THAT(onlyMessage(shell(folder, endlessRender + "-o old.png " + options), 2), mentions(cause));
  CHECK(folder.names() == std::vector<std::string>{"old.png"});
  CHECK(folder.read("old.png") == "old");
}

TEST_CASE("a missing or unknown command lists the commands") {
  const std::string line = GENERATE("lyapunov", "lyapunov draw", "lyapunov --size 4x4 render");
  CHECK_THAT(onlyMessage(shell({}, line), 2), mentions("render, "));
}

}  // namespace lyapunov::test
