#pragma once

#include "engine/base/embedded.hpp"

namespace lyapunov {

namespace embedded {
std::span<const EmbeddedFile> srgbProfile();
}  // namespace embedded

/// sRGB as an ICC profile of version 2.1, which every colour-managed program reads.
inline std::string_view srgbProfile() { return embedded::srgbProfile().front().bytes; }

}  // namespace lyapunov
