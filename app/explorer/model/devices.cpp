#include "app/explorer/model/devices.hpp"

#include <utility>

#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/render/device.hpp"

namespace lyapunov::explorer {
namespace {

DeviceList::Listing findDevices() {
  DeviceList::Listing found;
  try {
    for (const BackendListing& backend : listBackends()) {
      for (const auto& device : backend.devices) found.devices.push_back(device->info());
      if (backend.devices.empty()) found.absences.push_back(backend.name + ": " + backend.absence);
    }
  } catch (const std::exception& error) {
    found.absences.push_back(messageOf(error));
  }
  return found;
}

}  // namespace

void DeviceList::whenListed(std::function<void(const Listing&)> action) {
  if (listing()) return action(*listing_);
  waiting_.push_back(std::move(action));
}

const std::optional<DeviceList::Listing>& DeviceList::listing() {
  if (!std::exchange(started_, true)) {
    worker_.submit([this](const std::stop_token&) {
      mailbox_.post([this, found = findDevices()] {
        listing_ = found;
        for (const auto& action : std::exchange(waiting_, {})) action(found);
      });
    });
  }
  return listing_;
}

}  // namespace lyapunov::explorer
