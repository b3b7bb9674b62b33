#include "app/explorer/model/discoverer.hpp"

#include <random>

#include "app/explorer/model/wording.hpp"
#include "engine/discovery/discovery.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov::explorer {

Discoverer::Discoverer(Crews& crews, Mailbox& mailbox, Notices& notices)
    : crews_(crews),
      mailbox_(mailbox),
      notices_(notices),
      seed_(static_cast<int>(std::random_device()() % 10'000)) {}

void Discoverer::start(const Scene& scene, int seed) {
  if (isVolume(scene)) return notices_.problem("Only flat pictures are searched. V goes to one");
  Scene whole = scene;
  // Only a built-in map is known to have a wider view.
  if (const auto name = mapNameOf(scene); name && scope != Scope::View) {
    Scene named;
    setMap(named, *name);
    if (named.axes.a == scene.axes.a && named.axes.b == scene.axes.b) whole.view = named.view;
  }
  const DiscoveryOptions options{.seed = seed, .count = count, .anyPattern = scope == Scope::AnyPattern};
  seed_ = seed;
  ++searches_;
  offers_.clear();
  running_ = true;
  worker_.submit([this, whole, options](const std::stop_token& stop) {
    std::string problem;
    try {
      const auto offer = [&](const Scene& found) {
        mailbox_.post([this, found] { offers_.push_back(found); }, stop);
      };
      if (discover(whole, options, crews_.cpu(Precision::F64), offer, stop) == 0)
        problem = "Found nothing striking. Search a wider view, with both order and chaos";
    } catch (const std::exception& error) {
      problem = plainMessage(error);
    }
    const auto finish = [this, problem] {
      running_ = false;
      if (!problem.empty()) notices_.problem(problem);
    };
    mailbox_.post(finish, stop);
  });
}

void Discoverer::cancel() {
  running_ = false;
  worker_.cancel();
}

}  // namespace lyapunov::explorer
