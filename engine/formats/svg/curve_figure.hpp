#pragma once

#include "engine/files/pending_file.hpp"
#include "engine/scene/curve_values.hpp"

namespace lyapunov {

/// What the scene shows, after the larger exponents if that is one of them.
std::vector<Show> plottedChannels(const Scene& scene);

/// Plots those, which the curve must have, below its bifurcation diagram if it has that.
void writeCurveFigure(PendingFile& file, const CurveValues& curve);

}  // namespace lyapunov
