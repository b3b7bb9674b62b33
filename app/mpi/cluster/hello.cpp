#include "app/mpi/cluster/hello.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/version.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/files/deflate.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/measure/probe.hpp"
#include "engine/render/device.hpp"
#include "engine/render/render.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

void appendTrial(Bytes& evidence, const Crew& crew, Scene scene, const RenderOptions& options) {
  scene.size = {std::min(scene.size.width, 32), std::min(scene.size.height, 16)};
  scene.setSamples(1);
  scene.warmup = probeWarmup;
  scene.iterations = probeIterations;
  if (scene.volume.layers != 0) scene = layerOf(scene, 0, 1);
  scene.volume.steps = std::min(scene.volume.steps, probeVolumeSteps);
  const Field field =
      renderField(makeJob(scene), {crew.devices, 1}, {.stop = options.stop, .building = options.building})
          .field;
  appendBytes(evidence, {reinterpret_cast<const std::uint8_t*>(field.exponents.data()),
                         field.exponents.size() * sizeof(float)});
  appendBytes(evidence, Colourer(scene.palette).colour(field, 1, PixelFormat::Rgb16).bytes);
}

}  // namespace

Hello helloFrom(const Crew& crew, const Scene& scene, int lanes, const RenderOptions& options) {
  // The scene's own view need not show any chaos at this size.
  Scene chaotic;
  chaotic.view = chaoticView;
  chaotic.precision = scene.precision;
  Bytes evidence;
  appendBytes(evidence, bytesOf(sceneToToml(scene)));
  appendTrial(evidence, crew, scene, options);
  appendTrial(evidence, crew, chaotic, options);
  const DeviceInfo& device = crew.devices.front()->info();
  return {std::string(version()), fmt::format("{} ({})", device.name, device.id()), crcOf(evidence), lanes};
}

void requireSameArithmetic(const Hello& own, const Hello& other, const std::string& name) {
  if (other.version != own.version) {
    throw failure("{} runs version {} and rank 0 runs {}; install the same on every host", name,
                  other.version, own.version);
  }
  if (other.arithmetic != own.arithmetic) {
    throw failure(
        "{} would give other pixels than rank 0, as {} rounds differently from {}; leave it out, or choose "
        "another --backend",
        name, other.device, own.device);
  }
}

Json bodyOf(const Hello& hello) {
  return Json::array({hello.version, hello.device, hello.arithmetic, hello.lanes});
}

Hello helloIn(const Json& body) { return {body.at(0), body.at(1), body.at(2), body.at(3)}; }

}  // namespace lyapunov
