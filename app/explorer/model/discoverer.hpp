#pragma once

#include <vector>

#include "app/explorer/model/crews.hpp"
#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/notices.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov::explorer {

/// Looks in the background for striking views, which come one by one.
class Discoverer {
 public:
  enum class Scope { View, Pattern, AnyPattern };

  Discoverer(Crews& crews, Mailbox& mailbox, Notices& notices);

  /// Drops the offers, and searches the scene's view or the whole of its map.
  void start(const Scene& scene, int seed);
  /// The same with the next seed.
  void startNext(const Scene& scene) { start(scene, static_cast<int>(static_cast<unsigned>(seed_) + 1)); }
  void cancel();

  const std::vector<Scene>& offers() const { return offers_; }
  int seed() const { return seed_; }
  /// How many have been started.
  int searches() const { return searches_; }
  bool running() const { return running_; }
  bool busy() const { return worker_.busy(); }

  Scope scope = Scope::AnyPattern;
  int count = 21;  ///< Whole rows of three.

 private:
  Crews& crews_;
  Mailbox& mailbox_;
  Notices& notices_;
  std::vector<Scene> offers_;
  int seed_;
  int searches_ = 0;
  bool running_ = false;
  Worker worker_;
};

}  // namespace lyapunov::explorer
