#include "app/explorer/model/inspector.hpp"

#include <cmath>
#include <utility>

#include "app/explorer/model/scenes.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::explorer {

Inspector::Line Inspector::line(const Frame& frame) const {
  const auto at = [&](double rate) { return alongA ? Rates{rate, pin->b} : Rates{pin->a, rate}; };
  Range range = alongA ? frame.view.a : frame.view.b;
  if (frame.view.rotation != 0 || frame.view.skew != 0) {
    // Here the range itself may lie far outside the picture. The picture's shadow on the line takes its
    // place.
    const Point from = frame.pointOf(at(range.from));
    const Point to = frame.pointOf(at(range.to));
    const Point way{to.x - from.x, to.y - from.y};
    const double perPixel = range.span() / (way.x * way.x + way.y * way.y);
    const double middle = (frame.centre().x - from.x) * way.x + (frame.centre().y - from.y) * way.y;
    range = rangeAbout(range.from + perPixel * middle,
                       perPixel * (std::abs(way.x) * frame.size.width + std::abs(way.y) * frame.size.height));
  }
  return {alongA, at(range.from), at(range.to)};
}

void Inspector::update(const Scene& scene) {
  const std::optional<Rates> glanced = std::exchange(glance, {});
  tracer_.update(scene, pin ? pin : glanced);
  if (!pin) {
    if (!subject_) return;
    orbits_.cancel();
    diagrams_.cancel();
    subject_.reset();
    study_.reset();
    diagram_.reset();
    return;
  }
  Subject now{scene, *pin, line(frameOf(scene)), diagramSize};
  now.scene.show = Show::Exponent;
  const bool newOrbits = !subject_ || !sameOrbits(now.scene, subject_->scene);
  if (subject_ && scene.formula != subject_->scene.formula) {
    study_.reset();
    diagram_.reset();
  }
  if (newOrbits || now.pin != subject_->pin) {
    orbits_.submit([this, job = makeJob(now.scene), now](const std::stop_token& stop) {
      const auto report = [&](const OrbitStudy& study) {
        mailbox_.post([this, copy = std::make_shared<OrbitStudy>(study)] { study_ = copy; }, stop);
      };
      if (!job.system) return studyOrbit(job, now.pin, stop, report);
      try {
        studySystem(now.scene, now.pin, crews_.cpu(Precision::F64), stop, report);
      } catch (const Error&) {
        mailbox_.post([this] { study_.reset(); }, stop);
      }
    });
  }
  if (newOrbits || now.line != subject_->line || now.diagramSize != subject_->diagramSize) {
    diagrams_.submit([this, now](const std::stop_token& stop) {
      std::shared_ptr<Bifurcation> made;
      try {
        made = std::make_shared<Bifurcation>(bifurcationAlong(
            now.scene, now.line.from, now.line.to, now.diagramSize, crews_.cpu(Precision::F64), stop));
      } catch (const Error&) {
        // A pin may lie where the line's ends are not finite. That leaves no diagram.
      }
      mailbox_.post([this, made] { diagram_ = made; }, stop);
    });
  }
  subject_ = now;
}

}  // namespace lyapunov::explorer
