#include "app/program/parser.hpp"

#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "app/program/completion.hpp"
#include "app/program/help.hpp"
#include "app/program/manual.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

/// CLI11 puts what is given for the option into `arguments`.
void declare(CLI::App& app, const Option& option, Arguments& arguments) {
  const std::string names = option.shortName.empty() ? option.name : option.shortName + "," + option.name;
  const bool lone = option.standsAlone();
  if (option.value.empty() && !lone) {
    app.add_flag_callback(names, [&] { arguments.given[option.name] = {""}; });
    return;
  }
  const auto keep = [&](const CLI::results_t& values) {
    arguments.given[option.name] = values;
    return true;
  };
  CLI::Option* declared = app.add_option(names, keep, "")->take_all();
  if (lone && option.repeats) declared->expected(1, -1)->allow_extra_args();
}

/// Last word first. Given `--option=` with nothing after it, CLI11 would take the next word as the value.
std::vector<std::string> asCli11Takes(const std::vector<std::string>& words) {
  std::vector<std::string> taken;
  for (const std::string& word : words) {
    const bool emptyValue = word.starts_with("--") && word.find('=') == word.size() - 1;
    taken.push_back(word.substr(0, word.size() - (emptyValue ? 1 : 0)));
    if (emptyValue) taken.emplace_back();
  }
  return {taken.rbegin(), taken.rend()};
}

Error unexpected(const std::string& word, const Options& options) {
  if (!word.starts_with('-')) {
    return badInput("'{}' belongs to no option; quote a value that has spaces, and put -o before an output",
                    word);
  }
  const std::string name = word.substr(0, word.find('='));
  std::vector<std::string_view> names = namesOf(options, &Option::name);
  std::erase_if(names, [](std::string_view known) { return !known.starts_with('-'); });
  names.emplace_back("--help");
  const auto near = nearName(name, names);
  return badInput("{}: there is no such option; {}", name,
                  near ? fmt::format("the nearest is {}", *near) : "--help lists them");
}

}  // namespace

Request parseCommandLine(const CommandSet& program, const std::vector<std::string>& words) {
  if (words == std::vector<std::string>{"--help=roff"}) return {.help = optionsInRoff(program)};
  if (!words.empty() && words.front() == "--complete")
    return {.help = completionsOf(program, std::span(words).subspan(1))};

  CLI::App app;
  app.allow_extras()->require_subcommand(0, 1);
  app.set_help_flag("-h,--help");
  app.set_version_flag("--version", "");
  Request request;
  for (const Command& command : program.commands) {
    CLI::App* own = command.name.empty() ? &app : app.add_subcommand(command.name);
    // CLI11 compares each option with all before it, which takes longer than drawing a small picture.
    if (command.name.empty() || std::ranges::count(words, command.name) > 0) {
      for (const Option& option : command.options) declare(*own, option, request.arguments);
    }
    own->callback([&, own] {
      request.command = &command;
      for (const CLI::Option* given : own->parse_order())
        request.arguments.order.push_back(given->get_name());
    });
  }

  try {
    app.parse(asCli11Takes(words));
  } catch (const CLI::CallForVersion&) {
    return {};
  } catch (const CLI::CallForHelp&) {
    for (const Command& command : program.commands) {
      if (command.name.empty() || app.got_subcommand(command.name))
        return {.help = commandHelp(program, command, std::ranges::count(words, "--help=all") > 0)};
    }
    return {.help = programHelp(program)};
  } catch (const CLI::ArgumentMismatch&) {
    throw badInput("{}: it needs a value", words.back());
  } catch (const CLI::ParseError& error) {
    throw badInput("{}", error.what());
  }
  if (request.command == nullptr || (!request.command->name.empty() && !app.remaining().empty())) {
    throw badInput("{}; begin with one of {}, or --help",
                   words.empty() ? "no command was given" : "'" + words.front() + "' is not a command",
                   fmt::join(namesOf(program.commands, &Command::name), ", "));
  }
  for (const std::string& word : app.remaining(true)) {
    if (word != "--") throw unexpected(word, request.command->options);
  }
  return request;
}

}  // namespace lyapunov
