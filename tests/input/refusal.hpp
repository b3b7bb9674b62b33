#pragma once

#include <string>

#include "engine/base/error.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {

/// The message of the bad input that the call throws. Empty if it succeeds; any other error escapes.
template <class Call>
std::string refusalOf(Call call) {
  try {
    call();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::BadInput) throw;
    return error.what();
  }
  return "";
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  REQUIRE_THAT(text, mentions(from));
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace lyapunov::test
