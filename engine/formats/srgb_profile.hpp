#pragma once

#include "engine/files/bytes.hpp"

namespace lyapunov {

/// sRGB as an ICC profile of version 2.1, which every colour-managed program reads.
Bytes srgbProfile();

}  // namespace lyapunov
