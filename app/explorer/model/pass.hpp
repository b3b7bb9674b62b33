#pragma once

#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "app/explorer/model/canvas.hpp"
#include "engine/render/render.hpp"

namespace lyapunov::explorer {

/// Renders parts of the pass's window, each as one patch.
std::vector<Patch> renderParts(const Pass& pass, std::span<const Rect> parts, const Crew& crew,
                               const Canvas& canvas, bool cycleExit, const RenderOptions& options);

/// Renders a rectangle of the pass's own frame onto the canvas.
RenderReport renderTile(const Pass& pass, const Rect& tile, const Crew& crew, Canvas& canvas, bool cycleExit,
                        RenderOptions options);

/// Renders the whole window onto the canvas. A quick pass appears all at once and a slow one band by band,
/// with a call of `shown` for each.
RenderReport renderWhole(const Pass& pass, const Crew& crew, Canvas& canvas, bool cycleExit,
                         const RenderOptions& options, const std::function<void()>& shown);

}  // namespace lyapunov::explorer
