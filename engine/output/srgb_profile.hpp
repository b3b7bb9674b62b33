#pragma once

#include "engine/output/bytes.hpp"

namespace lyapunov {

/// sRGB as an ICC profile of version 2.1, which every colour-managed program reads.
Bytes srgbProfile();

}  // namespace lyapunov
