#pragma once

#include "engine/numerics/marching.hpp"
#include "engine/render/picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {

inline Crew processorCrew() { return {{allDevices().front()}}; }

inline Scene usualVolume(const std::vector<std::string>& options = {}) {
  return typed(options, typed({"pattern ABC", "c 2:4", "size 22x15", "samples 1", "steps 150"}));
}

/// A volume whose exponent is this expression in u, v and w, which run from -1 to 1 across, up and in depth.
inline Scene volumeOfExponent(const std::string& exponent, const std::vector<std::string>& options) {
  return typed(options, typed({"formula x*2^(" + exponent + ")", "x0 0", "param u=-1:1", "param v=-1:1",
                               "param w=-1:1", "iterations 4", "samples 1", "size 23x17", "level -0.5"}));
}

inline Field raysOn(const std::shared_ptr<Device>& device, const Scene& scene,
                    Readout readout = lightReadout) {
  Job job = makeJob(scene);
  job.readout = readout;
  return renderField(job, {{device}}).field;
}

inline Vector3 rayAt(const Field& field, int column, int row) {
  const float* ray = &field.light[std::size_t{4} * (row * field.size.width + column)];
  return {ray[0], ray[1], ray[2]};
}

inline Image pictureOf(const Scene& scene) {
  ImageSink sink(scene);
  renderPicture(scene, makeJob(scene), processorCrew(), std::array<Sink*, 1>{&sink});
  return sink.takeImage();
}

}  // namespace lyapunov::test
