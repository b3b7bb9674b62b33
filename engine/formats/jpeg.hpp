#pragma once

#include "engine/formats/format.hpp"

namespace lyapunov {

extern const Format jpegFormat;

}  // namespace lyapunov
