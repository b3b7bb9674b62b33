#pragma once

#include <string>
#include <vector>

#include "app/explorer/model/neighbours.hpp"
#include "app/explorer/panels/context.hpp"
#include "engine/io/presets.hpp"

namespace lyapunov::explorer {

/// Thumbnails of the current view under other patterns, of the presets, and of discoveries.
class BrowseTab {
 public:
  void draw(Context& context);

 private:
  void drawNeighbours(Context& context);
  void drawByLength(Context& context);

  int shelf_ = 0;
  int searchesSeen_ = 0;
  std::string centre_;
  Neighbours neighbours_;
  std::vector<Preset> presets_ = presets();
  double length_ = 4;
  std::vector<std::string> ofLength_;
};

}  // namespace lyapunov::explorer
