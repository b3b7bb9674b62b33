#pragma once

#include "app/explorer/panels/context.hpp"
#include "app/explorer/panels/film_panel.hpp"

namespace lyapunov::explorer {

void addBookmark(Context& context);

/// The bookmarks, and the film through them.
class PlacesTab {
 public:
  void draw(Context& context);

 private:
  FilmPanel film_;
  int lastFrame_ = -1;
};

}  // namespace lyapunov::explorer
