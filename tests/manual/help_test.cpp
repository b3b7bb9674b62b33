#include "app/program/command_line.hpp"
#include "engine/base/text.hpp"
#include "tests/manual/commands.hpp"
#include "tests/support/random_scene.hpp"

namespace lyapunov::test {
namespace {

std::string printedFor(const std::string& line) {
  return parseCommandLine(commandLineProgram(), wordsOf(line)).help;
}

/// The kind, and then the words.
std::string offeredFor(const std::string& line) {
  const std::string lines = printedFor("--complete " + line);
  std::string words;
  for (const std::string_view each : split(lines, '\n'))
    words += std::string(split(each, '\t').front()) + " ";
  return std::string(trimmed(words));
}

}  // namespace

TEST_CASE("a command's help is short and names each option, and its whole help describes each") {
  for (const Command& command : commandLineProgram().commands) {
    INFO(command.name);
    CHECK_THAT(printedFor("--help"), mentions("\n  " + command.name + " "));
    std::string brief = printedFor(command.name + " --help");
    const std::string whole = printedFor(command.name + " --help=all");
    CHECK(printedFor(command.name + " -h") == brief);
    CHECK(split(brief, '\n').size() <= 50);
    for (const std::string_view line : split(whole, '\n')) CHECK(line.size() <= 80);

    const std::string first = brief.substr(0, brief.find("More options"));
    for (const std::string& common : command.common) {
      CHECK(std::ranges::count(command.options, common, &Option::name) == 1);
      CHECK_THAT(first, mentions(" " + common + " "));
    }
    std::ranges::replace(brief, '\n', ' ');
    for (const Option& option : command.options) {
      CHECK_THAT(brief, mentions(" " + option.name + " "));
      CHECK_THAT(whole, mentions(option.help.substr(0, 30)));
    }
    for (const std::string& example : command.examples) checkTaken(command.name + " " + example);
  }
}

TEST_CASE("help comes after other options too, unless it is the value of one") {
  CHECK(printedFor("render --size 8x8 --help") == printedFor("render --help"));
  CHECK(printedFor("render --title --help").empty());
}

TEST_CASE("a scene's command line for Windows has only double quotes, and gives that scene") {
  const CommandSet program = commandLineProgram();
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const Scene scene = trial == 0 ? edited({}, {{"map", "henon"}}) : randomScene(random);
    const std::string line = commandLine(scene, Shell::Windows);
    INFO(line);
    const std::vector<std::string_view> parts = split(line, '"');
    for (std::size_t part = 0; part < parts.size(); ++part)
      CHECK(parts[part].find_first_of(part % 2 == 0 ? "'^<>|&;(){}#\n" : "$`%\\\n") ==
            std::string_view::npos);
    CHECK(resolveScene(parseCommandLine(program, wordsOf(line.substr(line.find(' ')))).arguments) == scene);
  }
}

TEST_CASE("completion offers what can stand in each place") {
  const auto [line, offered] = GENERATE(table<std::string, std::string>({
      {"d", "words discover devices"},
      {"--", "words --help --version"},
      {"render --light", "words --light-angle --light-height"},
      {"point --light", "words"},
      {"presets ''", "words --help --json"},
      {"render ''", "files"},
      {"render -o ''", "files"},
      {"render --size ''", "words"},
      {"render --fit ''", "words stretch crop extend"},
      {"render --preset zi", "words zircon-zity"},
      {"render --map lo", "words logistic lozi lorenz"},
      {"render --pattern f", "words fibonacci"},
      {"render --chaos-gradient vir", "files viridis"},
      {"render --backend c", "words cpu"},
      {"render --title --fit ''", "files"},
      {"render --swap-axes --unit n", "words nats"},
      {"animate classic sw", "files swallow"},
      {"animate --ease in", "words in in-out"},
      {"bench --map tent,he", "words tent,henon"},
      {"bench --compare mine.json bu", "files built-in"},
      {"nonsense ''", "words"},
  }));
  INFO(line);
  CHECK(offeredFor(line) == offered);
}

}  // namespace lyapunov::test
