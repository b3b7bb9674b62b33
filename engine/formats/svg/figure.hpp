#pragma once

#include "engine/formats/format.hpp"

namespace lyapunov {

/// The picture with its axes, colour bar and caption, and its scene in `<desc>`.
void writeFigure(const WriterContext& context, const Image& picture);

}  // namespace lyapunov
