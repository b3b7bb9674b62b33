#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

struct GalleryItem {
  std::string caption;
  std::string explanation;
  Scene scene;
};

/// Draws a scene's thumbnail in a box. `name` ties it to the one that it replaces.
void drawThumbnail(Context& context, const Box& box, const std::string& name, const Scene& scene,
                   bool urgent = false);

/// Rows of thumbnails. Only those in sight are made. Returns the one that was clicked.
std::optional<int> drawGallery(Context& context, const std::string& name, int count,
                               const std::function<GalleryItem(int)>& item);

}  // namespace lyapunov::explorer
