#include "app/explorer/model/opener.hpp"

#include "app/explorer/model/scenes.hpp"
#include "app/explorer/model/wording.hpp"

namespace lyapunov::explorer {

void Opener::start(const Scene& scene, double finer, std::function<void(const OpenedOut&)> found) {
  subject_ = scene;
  worker_.submit([this, scene, finer, found = std::move(found)](const std::stop_token& stop) {
    std::function<void()> tell;
    try {
      tell = [found, opened = openOut(scene, finer, crews_.cpu(scene.precision), stop)] { found(opened); };
    } catch (const std::exception& error) {
      tell = [this, message = plainMessage(error)] { notices_.problem(message); };
    }
    const auto finish = [this, tell] {
      subject_.reset();
      tell();
    };
    mailbox_.post(finish, stop);
  });
}

void Opener::cancel() {
  subject_.reset();
  worker_.cancel();
}

void Opener::update(const Scene& scene) {
  if (!subject_) return;
  if (frameOf(scene) != frameOf(*subject_) || scene.pattern != subject_->pattern ||
      scene.formula != subject_->formula) {
    cancel();
  }
}

}  // namespace lyapunov::explorer
