#pragma once

#include <string>
#include <string_view>

#include "engine/files/bytes.hpp"

namespace lyapunov {

/// UTF-8 text as XML character data. Control characters, which XML cannot hold, become spaces.
std::string xmlEscaped(std::string_view text);

/// With a true minus sign for each hyphen.
std::string withMinusSigns(std::string_view text);

/// A formula or a name as a paper prints it: `rho*x^2 - 1` becomes `ρ·x² − 1`.
std::string typeset(std::string_view formula);

std::string base64(ByteSpan bytes);

}  // namespace lyapunov
