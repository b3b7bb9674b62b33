#pragma once

#include <iomanip>
#include <sstream>

#include "app/cli/commands.hpp"
#include "app/program/parser.hpp"
#include "app/program/render_options.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {

/// A line's words as a shell gives them, up to a comment, a redirection or mpirun's colon.
inline std::vector<std::string> wordsOf(const std::string& line) {
  std::vector<std::string> words;
  std::istringstream in(line);
  for (std::string word; in >> std::ws && in >> std::quoted(word, in.peek() == '\'' ? '\'' : '"');) {
    if (word == "#" || word == ">" || word == ":") break;
    words.push_back(word);
  }
  return words;
}

/// `lyapunov` takes these words and, unless they need files or are lists, their values too.
inline void checkTaken(const std::string& line) {
  INFO(line);
  static const CommandSet program = commandLineProgram();
  Request request;
  CHECK_NOTHROW(request = parseCommandLine(program, wordsOf(line)));
  if (request.command == nullptr || request.command->name == "bench") return;
  Arguments& arguments = request.arguments;
  if (arguments.has("SCENE")) return;
  for (const Option& option : request.command->options) {
    if (option.value == "NAME|FILE" &&
        arguments.text(option.name).value_or("").find('.') != std::string::npos)
      return;
  }
  // A curve's is a count.
  if (request.command->name == "curve") arguments.given.erase("--size");
  CHECK_NOTHROW(editedScene(arguments, {}));
}

}  // namespace lyapunov::test
