#include "app/explorer/model/inspector.hpp"

#include "app/explorer/model/scenes.hpp"

namespace lyapunov::explorer {

Inspector::Line Inspector::line(const View& view) const {
  if (alongA) return {true, {view.a.from, pin->b}, {view.a.to, pin->b}};
  return {false, {pin->a, view.b.from}, {pin->a, view.b.to}};
}

void Inspector::update(const Scene& scene) {
  if (!pin) {
    if (!subject_) return;
    orbits_.cancel();
    diagrams_.cancel();
    subject_.reset();
    study_.reset();
    diagram_.reset();
    return;
  }
  const Subject now{scene, *pin, line(scene.view), diagramSize};
  const bool newOrbits = !subject_ || !sameOrbits(scene, subject_->scene);
  if (newOrbits || now.pin != subject_->pin) {
    orbits_.submit([this, job = makeJob(scene), point = now.pin](const std::stop_token& stop) {
      studyOrbit(job, point, stop, [&](const OrbitStudy& study) {
        mailbox_.post([this, copy = std::make_shared<OrbitStudy>(study)] { study_ = copy; }, stop);
      });
    });
  }
  if (newOrbits || now.line != subject_->line || now.diagramSize != subject_->diagramSize) {
    diagrams_.submit([this, job = makeJob(scene), now](const std::stop_token& stop) {
      auto made = std::make_shared<Bifurcation>(
          bifurcationAlong(job, now.line.from, now.line.to, now.diagramSize, stop));
      mailbox_.post([this, made] { diagram_ = made; }, stop);
    });
  }
  subject_ = now;
}

}  // namespace lyapunov::explorer
