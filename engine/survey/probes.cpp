#include "engine/survey/probes.hpp"

#include <algorithm>
#include <cmath>

#include "engine/render/render.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/warp.hpp"

namespace lyapunov {

Probes::Probes(Scene scene, Show show, const Crew& processor, const std::stop_token& stop)
    : job_([&] {
        scene.show = show;
        scene.precision = Precision::F64;
        return makeJob(scene);
      }()),
      view_(scene.view),
      variesAcross_(uses(scene, acrossOf(scene))),
      variesUp_(uses(scene, upOf(scene))),
      processor_(processor),
      stop_(stop) {
  job_.samples = 1;
  job_.rimmed = false;
}

Job Probes::jobFor(std::int64_t warmup, std::int64_t iterations, Fineness fineness) const {
  Size size{16 * fineness, 9 * fineness};
  View view = view_;
  // A turn or a lean is rigid on the screen, so what it shows depends on the picture's proportions.
  if (view_.rotation != 0 || view_.skew != 0) {
    const auto pixels = static_cast<double>(size.pixels());
    const double aspect = static_cast<double>(job_.size().width) / job_.size().height;
    size.height = static_cast<int>(std::clamp(std::round(std::sqrt(pixels / aspect)), 1.0, pixels));
    size.width = static_cast<int>(std::clamp(std::round(size.height * aspect), 1.0, pixels));
    // A steep skew would magnify the rounding of the width into another view.
    view = extended(view, size.width / (size.height * aspect), 1);
  } else if (job_.show == Show::Period && variesAcross_ != variesUp_) {
    // Periods are lost at scattered points, which a few dozen stripes can all miss.
    const auto pixels = static_cast<int>(size.pixels());
    size = variesAcross_ ? Size{pixels, 1} : Size{1, pixels};
  }
  Job job = job_;
  job.grid = Grid(view, size);
  job.warmup = static_cast<int>(warmup);
  job.iterations = static_cast<int>(iterations);
  narrowToPeriodWindow(job);
  return job;
}

Field Probes::draw(std::int64_t warmup, std::int64_t iterations, Fineness fineness) const {
  return renderField(jobFor(warmup, iterations, fineness), processor_, {.stop = stop_}).field;
}

}  // namespace lyapunov
