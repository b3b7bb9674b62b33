#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/render/device_info.hpp"

namespace lyapunov::explorer {

/// The machine's devices. Finding them starts every driver, so it is done in the background, and only if
/// asked.
class DeviceList {
 public:
  struct Listing {
    std::vector<DeviceInfo> devices;
    std::vector<std::string> absences;  ///< Why a backend has none.
  };

  explicit DeviceList(Mailbox& mailbox) : mailbox_(mailbox) {}

  /// Calls `action` on the interface's thread once there is a listing: at once, if there already is.
  void whenListed(std::function<void(const Listing&)> action);
  /// Starts the search if need be. Empty until it is over.
  const std::optional<Listing>& listing();
  bool busy() const { return worker_.busy(); }

  /// What last went wrong, by the name that `--backend` takes.
  std::map<std::string, std::string> problems;

 private:
  Mailbox& mailbox_;
  bool started_ = false;
  std::optional<Listing> listing_;
  std::vector<std::function<void(const Listing&)>> waiting_;
  Worker worker_;
};

}  // namespace lyapunov::explorer
