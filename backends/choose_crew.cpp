#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "backends/backend_list.hpp"
#include "backends/cpu/devices.hpp"
#include "backends/gpu_reserve.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {
namespace {

const Backend& backendNamed(std::string_view name, std::string_view given) {
  std::vector<std::string_view> names;
  for (const Backend& backend : allBackends()) {
    if (backend.name == name) return backend;
    names.push_back(backend.name);
  }
  throw badSetting("backend", "'{}' is not a backend; use auto, {}, or a device as in vulkan:1", given,
                   fmt::join(names, ", "));
}

bool isNamed(const DeviceInfo& info, std::string_view selector) {
  if (selector.find_first_not_of("0123456789") == std::string_view::npos && selector.size() <= 2) {
    return selector.empty() || std::to_string(info.index) == selector;
  }
  return lowerCase(info.name).find(selector) != std::string::npos ||
         lowerCase(info.driver).find(selector) != std::string::npos;
}

}  // namespace

Devices devicesNamed(std::string_view given) {
  const std::string text = lowerCase(trimmed(given));
  const std::size_t colon = text.find(':');
  const std::string selector = colon == std::string::npos ? "" : text.substr(colon + 1);
  const BackendListing listing = listBackend(backendNamed(text.substr(0, colon), given));
  if (listing.devices.empty())
    throw failure("{} has no device: {}", listing.name, listing.absence).about("backend");

  Devices named;
  std::vector<std::string> offers;
  for (const auto& device : listing.devices) {
    if (isNamed(device->info(), selector)) named.push_back(device);
    offers.push_back(fmt::format("{} ({})", device->info().id(), device->info().name));
  }
  if (named.empty()) {
    std::string reasons;
    for (const std::string& reason : listing.unusable) reasons += ": " + reason;
    throw badSetting("backend", "no device matches '{}'{}; use {}", given, reasons, fmt::join(offers, ", "));
  }
  return named;
}

Crew chooseCrew(std::string_view backend, Precision precision, int threads) {
  if (lowerCase(trimmed(backend)) == "auto") {
    const auto processor = cpu::findDevices().front();
    return {{processor}, threads, makeGpuReserve(processor, driverSearches())};
  }
  const auto device = devicesNamed(backend).front();
  requirePrecision(device->info(), precision);
  return {{device}, threads};
}

}  // namespace lyapunov
