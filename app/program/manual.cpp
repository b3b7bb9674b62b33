#include "app/program/manual.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace lyapunov {
namespace {

/// Text that roff shows as it is, so that it can be pasted into a shell.
std::string literal(std::string_view text) {
  const std::map<char, std::string> escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                            {'`', "\\(ga"}, {'^', "\\(ha"}, {'~', "\\(ti"}};
  std::string result = "\\&";  // A line that began with a dot would be a request.
  for (const char letter : text)
    result += escapes.contains(letter) ? escapes.at(letter) : std::string{letter};
  return result;
}

std::string bold(std::string_view text) { return fmt::format("\\fB{}\\fR", literal(text)); }

std::string roffEntry(const Option& option) {
  return fmt::format(".TP\n{}{} \\fI{}\\fR\n{}.\n",
                     option.shortName.empty() ? "" : bold(option.shortName) + ", ", bold(option.name),
                     literal(option.value), literal(option.help));
}

}  // namespace

std::string optionsInRoff(const CommandSet& program) {
  std::string page;
  std::set<std::string> shown;
  for (const Command& command : program.commands) {
    if (!command.name.empty()) {
      page += fmt::format(".SS {} {}\n{}.\n", program.name, command.name, literal(command.summary));
    }
    std::vector<std::string> repeated;
    for (const Option& option : command.options) {
      if (const auto [entry, isNew] = shown.insert(roffEntry(option)); isNew) {
        page += *entry;
      } else {
        repeated.push_back(bold(option.name));
      }
    }
    if (!repeated.empty())
      page += fmt::format(".PP\nIt also takes, as above: {}.\n", fmt::join(repeated, ", "));
  }
  return page;
}

}  // namespace lyapunov
