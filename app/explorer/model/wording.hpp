#pragma once

#include <exception>
#include <string>

#include "app/explorer/model/frame.hpp"

// Numbers and messages as the window shows them.
namespace lyapunov::explorer {

/// With its sign: `+0.4210`, `−∞`.
std::string exponentText(double exponent);

/// With just enough decimals to tell the frame's pixels apart.
std::string rateText(double rate, const Frame& frame);

/// An error's message, with a remedy that names the window's controls.
std::string plainMessage(const std::exception& error);

}  // namespace lyapunov::explorer
