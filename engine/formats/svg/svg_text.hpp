#pragma once

#include <string>
#include <string_view>

#include "engine/files/bytes.hpp"

namespace lyapunov {

/// UTF-8 text as XML character data. Control characters, which XML cannot hold, become spaces.
std::string xmlEscaped(std::string_view text);

std::string base64(ByteSpan bytes);

}  // namespace lyapunov
