#pragma once

#include <map>

#include "engine/formats/format.hpp"
#include "engine/scene/curve_values.hpp"
#include "engine/values/field.hpp"

// NumPy's archive of arrays: `scene`, the names of the `axes`, their values, and channels named as in
// showNames.
namespace lyapunov {

extern const Format npzFormat;

void writeCurveNpz(PendingFile& file, const CurveValues& curve);

/// The channels of a picture's archive, which has at least one. readScene gives its scene.
std::map<Show, Field> readNpzChannels(const std::filesystem::path& path);

}  // namespace lyapunov
