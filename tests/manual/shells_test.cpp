#ifndef _WIN32

#include <fmt/format.h>

#include "tests/cli/shell.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {

TEST_CASE("Tab completes in bash and zsh, and names stay text") {
  const auto [name, start, setUp] = GENERATE(table<std::string, std::string, std::string>(
      {{"bash", "bash --norc -i", "source \"$SCRIPTS/lyapunov.bash\""},
       {"zsh", "zsh -f -i", "bindkey -e; fpath=(\"$SCRIPTS\" $fpath); autoload compinit; compinit -u -D"}}));
  INFO(name);
  const TempFolder folder;
  if (shell(folder, "command -v script && command -v " + name).status != 0)
    return skip(name + " is not installed");
  std::filesystem::create_directories(folder / "data/lyapunov/palettes");
  std::filesystem::create_directories(folder / "found");
  const std::string odd = "my $(touch ran) `touch ran`; it's: a*";
  for (const std::string& file : {"data/lyapunov/palettes/" + odd + ".toml", "z" + odd + ".png",
                                  std::string("found/one.toml"), std::string("swan.png")})
    folder.write(file, "");

  const std::vector<std::pair<std::string, std::string>> cases{
      {"ren\t--pres\tzir\t", "render|--preset|zircon-zity|"},
      {"render --a 2:4 --fit=ex\t", "render|--a|2:4|--fit=extend|"},
      {"render --formula 'a --fit' fou\to\t", "render|--formula|a --fit|found/one.toml|"},
      {"bench --map tent,hen\t", "bench|--map|tent,henon|"},
      {"animate swal\tswan\t", "animate|swallow|swan.png|"},
      {"render --size sw\t", "render|--size|sw|"},
      {"render --palette my\t", "render|--palette|" + odd + "|"},
      {"render --palette my\\ \t", "render|--palette|" + odd + "|"},
      {"render --palette 'my \t", "render|--palette|" + odd + "|"},
      {"render zm\t", "render|z" + odd + ".png|"}};
  std::string keys = setUp + "\nrecord() { shift; printf '%s|' \"$@\" >>typed; echo >>typed; }\n";
  std::string expected;
  for (const auto& [typed, words] : cases) {
    keys += "lyapunov " + typed + "\001record \n";  // Ctrl-A goes to the start of the line.
    expected += words + "\n";
  }
  folder.write("keys", keys + "exit\n");
  // `script` gives the shell a terminal.
  const Finished session =
      shell(folder, fmt::format("HOME=$PWD XDG_DATA_HOME=$PWD/data INPUTRC=/dev/null TERM=xterm SCRIPTS='{}' "
                                "script -qec '{}' /dev/null <keys",
                                LYAPUNOV_SOURCE_DIR "/packaging/completions", start));
  INFO(session.out << session.err);
  CHECK(folder.read("typed") == expected);
  CHECK(!std::filesystem::exists(folder / "ran"));
}

}  // namespace lyapunov::test

#endif
