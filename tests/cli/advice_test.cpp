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
           {"render --rotate 45°", "leave out the degree sign"},
           {"render --dpi −1", "plain minus"},
           {"render --map henon --a 1:1.4", "--param a=1:1.4"},
           {"render --map henon --show period --equalise 1", "--equalise: each period has a colour"},
           {"render --map henon --show period --range 0:8", "--range: each period has a colour"},
           {"render --map henon --start x=-2:2 --start y=-2:2", "--param a=1.45 --param b=0.17"},
           {"render --map henon --param a=1:1.4 --x0 -2:2 --start y=0:1", "fix one, as in --param b=0.17"},
           {"render --formula 'dx = y; dy = z; dz = -x'", " dz/dt ="},
           {"render --formula 'dx/dt = y; dy = -x'", " dy/dt ="},
           {"render --formula 'x -> 1 - 1.4*x^2 + y, y -> 0.3*x'", "separate statements with ';'"},
           {"render --formula 'x -> 1,4*x; y -> x'", "decimal point"},
           {"render --formula 'x[n+1] = r*x[n]'", "x -> ..."},
           {"render --formula 'u(n + 1) = r*u(n)'", "u -> ..."},
           {"render --param r=3.5", "--pattern A --a 3.5"},
           {"render --palette two.par", "--entry NAME and -o colours.toml"}}) {
    CHECK_THAT(onlyMessage(shell(folder, std::string("lyapunov ") + words), 2), mentions(advice));
  }
}

TEST_CASE("a word that is near no name gets no suggestion") {
  const TempFolder folder;
  for (const char* words : {"--sequence AB", "--a 2 4", "--x0 0 1", "--map mackey", "--preset nonesuch",
                            "--palette rainbow", "--formula 'x*gain'"}) {
    CHECK_THAT(onlyMessage(shell(folder, std::string("lyapunov render ") + words), 2), !mentions("nearest"));
  }
}

TEST_CASE("options complete a scene before it is validated") {
  const auto [name, text, options,
              fault] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"s.toml", "pattern = 'ABC'", "--c 3", "s.toml:1: pattern: the letter C has no value"},
      {"s.toml", "formula = 'k*sin(x+r)'", "--param k=3", "s.toml:1: formula: column 1: 'k' has no value"},
      {"s.toml", "precision = 'f32'\na = [3.8, 3.8000001]", "--precision f64",
       "s.toml:2: a: the view is finer"},
      {"s.toml", "warmup = 3000", "--iterations 4000 --warmup 3000", "s.toml:1: warmup: 3000 leaves none"},
      {"s.par", "E { type=lyapunov params=0/0.5 maxiter=9e12 }", "--iterations 50", "s.par:1: E: --"},
  }));
  const TempFolder folder;
  folder.write(name, text);
  const std::string scene = " " + name + " --size 8x8 ";
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov render" + scene), 2), mentions(fault));
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov animate -o %d.png " + name + scene), 2), mentions(fault));
  for (const std::string& command : std::vector<std::string>{
           "render -o p.png", "animate --frames 2 -o %d.png " + name, "verify --backend cpu --precision f64",
           "bench --backend cpu:0 --repeats 1 --precision f64"}) {
    succeed(folder, fmt::format("lyapunov {}{}{}", command, scene, options));
  }
}

TEST_CASE("a sweep completes a scene too, and a fault in an option is not blamed on the file") {
  const TempFolder folder;
  folder.write("s.toml", "pattern = 'ABC'\nskew = 3");
  succeed(folder, "lyapunov animate s.toml --sweep c=3:4 --size 8x8 --frames 2 -o %d.png");
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov render s.toml --c 3 --skew 95"), 2),
             mentions("lyapunov: --skew: 95"));
}

TEST_CASE("an entry's exact name wins over one in another case") {
  const TempFolder folder;
  folder.write("a.par",
               "X { reset=2004 type=lyapunov params=0/0.5 }\nx { reset=2004 type=lyapunov params=1/0.5 }\n");
  REQUIRE(shell(folder, "lyapunov render a.par --entry x -o x.toml").status == 0);
  CHECK_THAT(folder.read("x.toml"), mentions("\"AAB\""));
}

TEST_CASE("a picture drawn again over itself keeps its depth and resolution", "[linux]") {
  const TempFolder folder;
  succeed(folder,
          "lyapunov render --size 8x8 --depth 16 --dpi 600 -o p.tif && lyapunov render p.tif --palette ember "
          "-o p.tif");
  const OutputOptions kept = readCarriedScene(folder / "p.tif").options;
  CHECK(kept.depth == 16);
  CHECK(kept.dpi == 600);
}

TEST_CASE("a video may go in the folder that its stills make", "[linux]") {
  const TempFolder folder;
  CHECK(shell(folder, "lyapunov animate classic swallow --size 8x8 --frames 2 -o new/%d.png -o new/film.gif")
            .status == 0);
  CHECK(std::filesystem::exists(folder / "new/film.gif"));
}

TEST_CASE("frames never replace a keyframe", "[linux]") {
  const TempFolder folder;
  succeed(folder, "lyapunov render --size 8x8 -o key1.png && lyapunov render --size 8x8 --a 3:4 -o key2.png");
  const std::string before = folder.read("key1.png");
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov animate key1.png key2.png --frames 5 -o ./key%d.png"), 2),
             mentions("frame 1 would replace the keyframe key1.png"));
  CHECK(folder.names().size() == 2);
  CHECK((folder.read("key1.png") == before));
}

TEST_CASE("a rotated or skewed scene at a new shape is told how to keep its picture") {
  const TempFolder folder;
  folder.write("turned.toml", GENERATE("size = [16, 16]\nrotate = 30", "size = [16, 16]\nskew = 30"));
  folder.write("upright.toml", "size = [16, 8]\nrotate = 180");
  const Finished stretched = shell(folder, "lyapunov render turned.toml --size 32x16 -o out.toml");
  CHECK(stretched.status == 0);
  CHECK_THAT(stretched.err, mentions("turned.toml is rotated or skewed") && mentions("--fit extend"));
  for (const char* words : {"turned.toml --size 200x201", "turned.toml --size 32x16 --fit stretch",
                            "upright.toml --size 16x32", "--rotate 30 --size 16x16"})
    succeed(folder, std::string("lyapunov render -o out.toml ") + words);
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov animate turned.toml upright.toml --json"), 2),
             mentions("one --size for both, and --fit extend"));
}

}  // namespace lyapunov::test
