#pragma once

#include <exception>
#include <string>

#include "app/explorer/model/frame.hpp"
#include "engine/scene/scene.hpp"

// Numbers and messages as the window shows them.
namespace lyapunov::explorer {

/// With its sign and at least four digits: `+0.4210`, `−∞`.
std::string exponentText(double bits, Unit unit = Unit::Bits);

/// As the window labels an axis.
std::string axisLabel(const NumberName& axis);

/// In the list of what can be shown, and before a pixel's value.
std::string showTitle(Show show);
std::string showSymbol(Show show);
/// A pixel's value, with its unit unless that is bits.
std::string shownText(Show show, double value, Unit unit);

/// The pattern or, if that is not used, the map's name.
std::string subjectText(const Scene& scene);

/// With just enough decimals to tell the frame's pixels apart.
std::string rateText(double rate, const Frame& frame);

/// To three digits: `1.41×`, `325,000×`, `2.1e12×`.
std::string zoomText(double zoom);

/// A number, or what `zoomText` gives. Throws bad input.
double parseZoom(std::string_view typed);

/// The pattern, and for a part of the map's view its zoom and centre.
std::string placeName(const Scene& scene, double zoom);

/// An error's message, with a remedy that names the window's controls.
std::string plainMessage(const std::exception& error);

}  // namespace lyapunov::explorer
