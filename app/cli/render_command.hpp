#pragma once

#include <functional>

#include "app/program/program.hpp"
#include "engine/io/outputs.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// A scene and where it goes.
struct Picture {
  Scene scene;
  std::vector<std::filesystem::path> paths;
  OutputOptions options;
  bool cycleExit = true;
};

/// Gives all of the picture's bands to its outputs.
using PictureRenderer = std::function<RenderReport(const Picture& picture, Outputs& outputs,
                                                   Invocation& invocation, const RenderOptions& options)>;

/// `render`, with the rendering left to someone else.
Command renderCommand(PictureRenderer renderer);

}  // namespace lyapunov
