#pragma once

#include "engine/formats/format.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

extern const Format npyFormat;

/// A two-dimensional float32 array.
Field readNpy(const std::filesystem::path& path);

}  // namespace lyapunov
