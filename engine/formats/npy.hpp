#pragma once

#include "engine/formats/format.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

extern const Format npyFormat;

/// A float32 array of two dimensions, or of three, whose layers then lie one below another.
Field readNpy(const std::filesystem::path& path);

}  // namespace lyapunov
