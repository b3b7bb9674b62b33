#pragma once

#include "app/explorer/panels/browse_tab.hpp"
#include "app/explorer/panels/colour_tab.hpp"
#include "app/explorer/panels/devices_tab.hpp"
#include "app/explorer/panels/map_tab.hpp"
#include "app/explorer/panels/orbit_tab.hpp"
#include "app/explorer/panels/pattern_box.hpp"
#include "app/explorer/panels/places_tab.hpp"

namespace lyapunov::explorer {

/// The panel at the right, or the button that brings it back.
class SidePanel {
 public:
  void draw(Context& context);

 private:
  void drawTab(Context& context);

  PatternBox pattern_;
  BrowseTab browse_;
  MapTab map_;
  ColourTab colour_;
  OrbitTab orbit_;
  DevicesTab devices_;
  PlacesTab places_;
};

}  // namespace lyapunov::explorer
