#include "engine/base/error.hpp"

#include "tests/support/catch.hpp"

namespace lyapunov::test {

TEST_CASE("an error keeps its parts, whatever the user's text holds") {
  const Error error = badSetting("map", "'{}' is not a map; use {}", "a; {b}", "{c}");
  CHECK(error.parts().setting == "map");
  CHECK(error.parts().cause == "'a; {b}' is not a map");
  CHECK(error.parts().remedy == "use {c}");
  CHECK(messageOf(error) == "map: 'a; {b}' is not a map; use {c}");
}

TEST_CASE("a front end words the settings, but a file's key stays as it is") {
  const auto keyword = [](const Mention& mention) { return mention.setting + "=" + mention.value; };
  const Error error = badSetting("a", "it is too fine").advise("use {}", {{"precision", "f64"}});
  CHECK(messageOf(error, keyword) == "a=: it is too fine; use precision=f64");
  CHECK(messageOf(error.at("s.toml:2", true), keyword) == "s.toml:2: a: it is too fine; use precision=f64");
}

TEST_CASE("any exception has a message") {
  CHECK(messageOf(std::bad_alloc()) == "out of memory");
  CHECK(messageOf(std::logic_error("odd")) == "odd");
}

}  // namespace lyapunov::test
