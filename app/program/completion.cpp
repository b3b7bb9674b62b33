#include "app/program/completion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/printable.hpp"

namespace lyapunov {
namespace {

struct Candidates {
  Choices choices;
  bool files = false;
};

Candidates valuesFor(const Option& option, std::string_view typed) {
  const auto shows = [&](std::string_view word) { return option.value.find(word) != std::string::npos; };
  Candidates found{option.choices ? option.choices() : Choices{},
                   option.standsAlone() || shows("FILE") || shows("FOLDER") || shows("PATH")};
  if (option.list) {
    for (Choice& choice : found.choices) choice.word.insert(0, typed.substr(0, typed.rfind(',') + 1));
  }
  return found;
}

Candidates candidatesFor(const Command& command, std::span<const std::string> before,
                         std::string_view typed) {
  // A value may look like an option, so only reading from the start tells which this is.
  const Option* awaiting = nullptr;
  for (const std::string& word : before) {
    const auto takesValue = [&](const Option& option) {
      return word.starts_with('-') && (word == option.name || word == option.shortName) &&
             !option.value.empty();
    };
    const auto named = std::ranges::find_if(command.options, takesValue);
    awaiting = awaiting == nullptr && named != command.options.end() ? &*named : nullptr;
  }
  if (awaiting != nullptr) return valuesFor(*awaiting, typed);
  const Option* lone = command.loneWords();
  if (lone != nullptr && !typed.starts_with('-')) return valuesFor(*lone, typed);

  Candidates found{{{"--help", "Print examples and the common options"}}};
  for (const Option& option : command.options) {
    if (!option.standsAlone()) found.choices.push_back({option.name, option.help});
    if (!option.shortName.empty()) found.choices.push_back({option.shortName, option.help});
  }
  return found;
}

Candidates candidatesFor(const CommandSet& program, std::span<const std::string> before,
                         std::string_view typed) {
  Candidates found;
  for (const Command& command : program.commands) {
    if (command.name.empty()) {
      found = candidatesFor(command, before, typed);
    } else if (before.empty()) {
      found.choices.push_back({command.name, command.summary});
    } else if (before.front() == command.name) {
      return candidatesFor(command, before.subspan(1), typed);
    }
  }
  if (before.empty() && typed.starts_with('-')) {
    if (!program.commands.front().name.empty()) found.choices.push_back({"--help", "List the commands"});
    found.choices.push_back({"--version", "Print the version and the backends built in"});
  }
  return found;
}

}  // namespace

std::string completionsOf(const CommandSet& program, std::span<const std::string> words) {
  const std::string typed = words.empty() ? "" : words.back();
  const Candidates found = candidatesFor(program, words.first(words.empty() ? 0 : words.size() - 1), typed);
  std::string lines = found.files ? "files\n" : "words\n";
  for (const Choice& choice : found.choices) {
    // A saved palette's name could hold a line break or a tab.
    if (choice.word.starts_with(typed) && printable(choice.word) == choice.word)
      lines += fmt::format("{}\t{}\n", choice.word, choice.help);
  }
  return lines;
}

}  // namespace lyapunov
