#include "engine/render/surface.hpp"

#include "engine/numerics/marching.hpp"

namespace lyapunov {

std::optional<VolumePoint> surfaceAt(Scene scene, int column, int row, const Crew& crew,
                                     const std::stop_token& stop) {
  scene.setSamples(1);
  Job job = makeJob(scene);
  job.readout = surfaceReadout;
  const double distance =
      renderField(job, crew, {.region = Rect{column, row, 1, 1}, .stop = stop}).field.light.front();
  if (distance < 0) return std::nullopt;
  const Camera& camera = job.volume->camera;
  return job.volume->box.pointAt(camera.eye +
                                 camera.rayThrough(column + 0.5, row + 0.5, scene.size) * distance);
}

}  // namespace lyapunov
