#include "backends/backends.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

TEST_CASE("a picture carries its formula, and is drawn again from it") {
  const TempFolder folder;
  REQUIRE(runLyapunov(folder, {"render", "--formula", "k*sin(x+r)^2\n- shift", "--param", "k=2.84", "--param",
                               "shift = 0.1", "--size", "16x9", "-o", "a.png", "-o", "a.npy"})
              .status == 0);
  REQUIRE(runLyapunov(folder, {"render", "a.png", "-o", "b.npy", "-o", "b.toml"}).status == 0);
  CHECK(folder.read("a.npy") == folder.read("b.npy"));
  CHECK_THAT(folder.read("b.toml"), mentions("param = { k = 2.84, shift = 0.1 }"));

  REQUIRE(runLyapunov(folder, {"render", "b.toml", "--formula", "k*sin(x+r)", "-o", "c.toml"}).status == 0);
  CHECK_THAT(folder.read("c.toml"), mentions("param = { k = 2.84 }"));
  REQUIRE(runLyapunov(folder, {"render", "b.toml", "--map", "logistic", "-o", "d.toml"}).status == 0);
  CHECK_THAT(folder.read("d.toml"), !mentions("formula"));
}

TEST_CASE("options override a built-in map's view and parameters") {
  const TempFolder folder;
  REQUIRE(runLyapunov(folder, {"render", "--map", "gauss", "--a", "-2:0", "--param", "k=5", "-o", "a.toml"})
              .status == 0);
  CHECK_THAT(folder.read("a.toml"), mentions("param = { k = 5.0 }\na = [-2.0, 0.0]\nb = [-1.0, 0.0]"));
}

TEST_CASE("a bad map, formula or parameter is bad input") {
  const auto [options, message] = GENERATE(table<std::vector<std::string>, std::string>({
      {{"--map", "rikker"}, "the nearest is ricker"},
      {{"--formula", ""}, "--formula: column 1"},
      {{"--formula", "k*x"}, "column 1: 'k' has no value"},
      {{"--formula", "r*x", "--map", "tent"}, "one or the other"},
      {{"--param", "k=1"}, "the logistic map has no parameters"},
      {{"--map", "gauss", "--param", "k"}, "not one name and its value"},
      {{"--map", "gauss", "--param", "k=1e50", "--precision", "f32"}, "not a finite f32 number"},
      {{"bad.toml"}, "bad.toml:2: formula: column 5"},
  }));
  const TempFolder folder;
  folder.write("bad.toml", "version = 1\nformula = \"r*(x\"\n");
  std::vector<std::string> words{"render", "-o", "a.png"};
  words.insert(words.end(), options.begin(), options.end());
  const Finished finished = runLyapunov(folder, words);
  CHECK(finished.status == 2);
  CHECK_THAT(finished.err, mentions(message));
}

TEST_CASE("the kernel command prints the map's step, and none of the user's text") {
  const TempFolder folder;
  for (const std::string& backend : builtBackends()) {
    const Finished logistic = runLyapunov(folder, {"kernel", "--backend", backend});
    if (backend == "cpu") {
      CHECK(logistic.status == 2);
      continue;
    }
    CHECK_THAT(logistic.out,
               mentions("#define WIDE 1") && mentions("kernels/forms/fast.h") && !mentions("turnOf"));
    const Finished typed = runLyapunov(folder, {"kernel", "--backend", backend, "--precision", "f32",
                                                "--formula", "wobble*sin(x+r)", "--param", "wobble=2.5"});
    CHECK_THAT(typed.out, mentions("#define WIDE 0") && mentions("Turn t2 = turnOf(t1);"));
    CHECK_THAT(typed.out,
               mentions("// u1 = 2.5") && !mentions("wobble") && !mentions("kernels/forms/fast.h"));
  }
}

}  // namespace lyapunov::test
