#pragma once

#include <functional>
#include <optional>

#include "app/explorer/model/crews.hpp"
#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/notices.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/measure/opening_out.hpp"

namespace lyapunov::explorer {

/// Looks in the background for the view that opens the picture out. It gives up if the picture moves
/// meanwhile.
class Opener {
 public:
  Opener(Crews& crews, Mailbox& mailbox, Notices& notices)
      : crews_(crews), mailbox_(mailbox), notices_(notices) {}

  /// `found` is called as the mailbox is delivered.
  void start(const Scene& scene, double finer, std::function<void(const OpenedOut&)> found);
  void cancel();
  /// Call after each change, before the mailbox can deliver a view that it has outdated.
  void update(const Scene& scene);
  bool running() const { return subject_.has_value(); }
  bool busy() const { return worker_.busy(); }

 private:
  Crews& crews_;
  Mailbox& mailbox_;
  Notices& notices_;
  std::optional<Scene> subject_;
  Worker worker_;
};

}  // namespace lyapunov::explorer
