#include "app/program/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/program/manual.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

bool standsAlone(const Option& option) { return !option.name.starts_with('-'); }

/// Shows a value as the option describes it, without CLI11's notes on types and counts.
class PlainFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_expected_min() == 0 || option->get_positional() ? "" : " " + option->get_type_name();
  }
};

void declare(CLI::App& app, const Option& option) {
  const std::string names = option.shortName.empty() ? option.name : option.shortName + "," + option.name;
  if (option.value.empty() && !standsAlone(option)) {
    app.add_flag(names, option.help)->group(option.group)->disable_flag_override();
    return;
  }
  CLI::Option* declared = app.add_option(names, CLI::callback_t{}, option.help);
  declared->type_name(option.value)->group(option.group)->take_all();
  if (standsAlone(option) && option.repeats) declared->expected(1, -1)->allow_extra_args();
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

std::string_view nearestOption(std::string_view word, const Options& options) {
  std::vector<std::string_view> names{"--help"};
  for (const Option& option : options) names.push_back(option.name);
  return nearestName(word, names);
}

Arguments collect(const CLI::App& app, const Command& command) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    if (!word.starts_with('-')) {
      throw badInput("'{}' belongs to no option; quote a value that has spaces, and put -o before an output",
                     word);
    }
    const std::string name = word.substr(0, word.find('='));
    throw badInput("{}: there is no such option; the nearest is {}", name,
                   nearestOption(name, command.options));
  }
  Arguments arguments;
  for (const Option& option : command.options) {
    const CLI::Option* parsed = app.get_option(option.name);
    if (parsed->count() > 0) arguments.given[option.name] = parsed->results();
  }
  return arguments;
}

}  // namespace

Request parseCommandLine(const CommandSet& program, const std::vector<std::string>& words) {
  if (words == std::vector<std::string>{"--help=roff"}) return {.help = optionsInRoff(program)};

  CLI::App app(program.summary, program.name);
  app.formatter(std::make_shared<PlainFormatter>());
  app.allow_extras()->require_subcommand(0, 1);
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "", "Print the version and the backends built in");
  std::vector<CLI::App*> apps;
  for (const Command& command : program.commands) {
    apps.push_back(command.name.empty() ? &app : app.add_subcommand(command.name, command.summary));
    for (const Option& option : command.options) declare(*apps.back(), option);
  }

  try {
    app.parse(asCli11Takes(words));
  } catch (const CLI::CallForVersion&) {
    return {};
  } catch (const CLI::CallForHelp&) {
    return {.help = app.help()};
  } catch (const CLI::ParseError& error) {
    if (std::string_view(error.what()).ends_with(" missing"))
      throw badInput("{}: it needs a value", words.back());
    throw badInput("{}", error.what());
  }

  for (std::size_t index = 0; index < apps.size(); ++index) {
    if (apps[index] == &app || (apps[index]->parsed() && app.remaining().empty())) {
      return {&program.commands[index], collect(*apps[index], program.commands[index])};
    }
  }
  std::string names;
  for (const Command& command : program.commands) names += (names.empty() ? "" : ", ") + command.name;
  if (app.remaining().empty()) throw badInput("no command was given; use one of {}, or --help", names);
  throw badInput("'{}' is not a command; begin with one of {}", app.remaining().front(), names);
}

}  // namespace lyapunov
