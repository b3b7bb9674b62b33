#include "app/program/help.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

constexpr std::size_t helpWidth = 80;
constexpr std::size_t optionIndent = 24;
constexpr std::size_t nameIndent = 13;

/// The text is wrapped in a column beside the label, or begins below a label that is too long.
std::string helpEntry(std::string_view label, std::string_view text, std::size_t indent) {
  std::string done;
  std::string line = fmt::format("  {} ", label);
  for (const std::string_view word : split(text, ' ')) {
    const bool beside = done.empty() && word.data() == text.data();
    if (beside ? line.size() >= indent : line.size() + 1 + word.size() > helpWidth) {
      done += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
      line.clear();
    }
    line = fmt::format("{:{}} {}", line, indent - 1, word);
  }
  return done + line + "\n";
}

std::string helpEntry(const Option& option) {
  const std::string label = fmt::format("{}{}{} {}", option.shortName, option.shortName.empty() ? "" : ", ",
                                        option.name, option.value);
  return helpEntry(trimmed(label), option.help, optionIndent);
}

std::string calledAs(const CommandSet& program, const Command& command) {
  return std::string(trimmed(program.name + " " + command.name));
}

std::string versionEntry() {
  return helpEntry("--version", "Print the version and the backends built in", nameIndent);
}

}  // namespace

std::string programHelp(const CommandSet& program) {
  std::string help = fmt::format("{}\n\nUsage: {} COMMAND [OPTION...]\n\n", program.summary, program.name);
  for (const Command& command : program.commands)
    help += helpEntry(command.name, command.summary, nameIndent);
  return help + versionEntry() +
         fmt::format("\n`{} COMMAND --help` gives a command's examples and options.\n", program.name);
}

std::string commandHelp(const CommandSet& program, const Command& command, bool all) {
  const std::string name = calledAs(program, command);
  const Option* lone = command.loneWords();
  std::string help =
      fmt::format("{}\n\nUsage: {}{} [OPTION...]\n", command.summary, name,
                  lone == nullptr ? "" : fmt::format(" [{}{}]", lone->name, lone->repeats ? "..." : ""));
  if (!command.examples.empty()) help += "\nExamples:\n";
  for (const std::string& example : command.examples) help += fmt::format("  {} {}\n", name, example);

  Options others = command.options;
  if (!command.common.empty()) help += "\nCommon options:\n";
  for (const std::string& common : command.common) {
    const auto option = std::ranges::find(others, common, &Option::name);
    if (option == others.end()) continue;
    help += helpEntry(*option);
    others.erase(option);
  }

  const bool described = all || command.common.empty();
  if (!described) help += "\nMore options, which --help=all describes:\n";
  while (!others.empty()) {
    const std::string group = others.front().group;
    std::vector<std::string_view> names;
    if (described) help += fmt::format("\n{}:\n", group);
    for (const Option& option : others) {
      if (option.group != group) continue;
      names.emplace_back(option.name);
      if (described) help += helpEntry(option);
    }
    if (!described) help += helpEntry(group, fmt::to_string(fmt::join(names, " ")), nameIndent);
    std::erase_if(others, [&](const Option& option) { return option.group == group; });
  }
  return command.name.empty() ? help + "\n" + versionEntry() : help;
}

}  // namespace lyapunov
