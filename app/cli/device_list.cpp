#include "app/cli/device_list.hpp"

#include <algorithm>

#include "app/program/program.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {

std::vector<std::string> listedValues(const Arguments& arguments, std::string_view option) {
  std::vector<std::string> values;
  for (const std::string& list : arguments.all(option)) {
    for (const std::string_view value : split(list, ',')) values.emplace_back(trimmed(value));
  }
  return values;
}

Devices listedDevices(const Arguments& arguments) {
  std::vector<std::string> names = listedValues(arguments, "--backend");
  if (names.empty()) names = {"auto"};
  Devices devices;
  const auto add = [&](const Devices& found) {
    for (const auto& device : found) {
      const auto isIt = [&](const auto& known) { return known->info().id() == device->info().id(); };
      if (std::ranges::none_of(devices, isIt)) devices.push_back(device);
    }
  };
  for (const std::string& name : names) {
    if (lowerCase(name) != "auto") {
      add(devicesNamed(name));
      continue;
    }
    for (const BackendListing& listing : listBackends()) add(listing.devices);
  }
  return devices;
}

std::optional<std::string> leavingOut(const Scene& scene) {
  try {
    validate(scene);
    refuseFlatStart(scene);
    return std::nullopt;
  } catch (const Error& problem) {
    return fmt::format("leaving out {}: {}", nameOf(scene.precision), endingOf(problem).message);
  }
}

void takeList(Options& options, std::string_view name, std::string value, std::string help) {
  Option& option = *std::ranges::find(options, name, &Option::name);
  option.value = std::move(value);
  option.help = std::move(help);
  option.repeats = true;
  option.list = !option.standsAlone();
}

}  // namespace lyapunov
