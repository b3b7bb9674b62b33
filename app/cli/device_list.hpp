#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/program/arguments.hpp"
#include "engine/render/crew.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// An option's values, whether it was repeated or given a list with commas.
std::vector<std::string> listedValues(const Arguments& arguments, std::string_view option);

/// The devices that --backend lists, each once. A backend's name stands for all of its devices, and `auto`
/// or no option for every device.
Devices listedDevices(const Arguments& arguments);

/// The line to tell the user if a scene cannot be rendered in its precision, which they did not ask for.
std::optional<std::string> leavingOut(const Scene& scene);

/// Makes an option take a list, and shows that in the help.
void takeList(Options& options, std::string_view name, std::string value, std::string help);

}  // namespace lyapunov
