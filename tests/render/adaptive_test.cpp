#include <atomic>
#include <cmath>

#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/io/presets.hpp"
#include "engine/measure/probe.hpp"
#include "engine/render/picture.hpp"
#include "engine/scene/settings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

Scene adaptivePreset(std::string_view name, Size size) {
  return edited(presetScene(name), {{"size", size}, {"samples", "auto"}, {"iterations", std::int64_t{600}}});
}

struct Drawn {
  Image image;
  double samplesPerPixel;
};

/// In strips that end at these rows.
Drawn drawn(const Scene& scene, const Crew& crew = chooseCrew("cpu", Precision::F64),
            std::vector<int> ends = {}) {
  ImageSink sink(scene);
  const Job job = makeJob(scene);
  ends.push_back(job.size().height);
  RenderReport report;
  for (int top = 0; const int end : ends) {
    report.add(renderPicture(scene, job, crew, std::array<Sink*, 1>{&sink},
                             {.region = Rect{0, top, job.size().width, end - top}}));
    top = end;
  }
  return {sink.takeImage(), static_cast<double>(report.samples()) / static_cast<double>(scene.size.pixels())};
}

Image withAllSamples(Scene scene) {
  scene.setSamples(8);
  return drawn(scene).image;
}

double decibelsBetween(const Image& first, const Image& second) {
  double squares = 0;
  for (std::size_t at = 0; at < first.bytes.size(); ++at)
    squares += std::pow(first.bytes[at] - second.bytes[at], 2);
  return 10 * std::log10(255.0 * 255 * static_cast<double>(first.bytes.size()) / squares);
}

}  // namespace

TEST_CASE("picked rows and columns have the exponents of their places in the grid") {
  const Scene scene = sceneOf("AAB", {2.5, 3.9}, {2.5, 4.1}, {40, 30});
  onEachDevice(scene.precision, [&](const auto& device) {
    const Field whole = fieldOn(device, scene);
    Job job = makeJob(scene);
    job.picks = std::make_shared<Picks>(Picks{.columns = {39, 2, 17}, .rows = {5, 29, 0, 6}});
    const Field picked = renderField(job, {{device}}).field;
    REQUIRE(picked.size == Size{3, 4});
    for (int at = 0; at < 12; ++at)
      CHECK(picked.at(at % 3, at / 3) == whole.at(job.picks->columns[at % 3], job.picks->rows[at / 3]));
  });
}

TEST_CASE("auto samples come within 40 dB of 8 x 8, with far fewer") {
  Scene scene = adaptivePreset("swallow", {384, 216});
  scene.lighting.relief = GENERATE(0, 1);
  const auto [image, samples] = drawn(scene);
  CHECK(decibelsBetween(image, withAllSamples(scene)) > 40);
  CHECK(samples < 32);
}

TEST_CASE("auto samples spend nothing on smooth order or on the grain of chaos") {
  for (const Range rates : {Range{2.5, 2.9}, Range{3.9999, 4}}) {
    Scene scene = sceneOf("AB", rates, rates, {40, 30});
    scene.x0 = 0.3;
    scene.setSamples(1, true);
    CHECK(drawn(scene).samplesPerPixel < 10.5);
  }
}

TEST_CASE("auto samples keep a hairline an eighth of a pixel wide, at any angle") {
  // The slope is r^2 + 1/2, so there is order only where |r| < 0.707, and the palette makes that white.
  Scene scene = sceneOf("A", {-240, 240}, {-240, 240}, {40, 40});
  scene = edited(scene, {{"formula", "x*(r*r+0.5)"}, {"x0", 0.0}, {"iterations", std::int64_t{8}}});
  scene.view.a = {-238, 242};
  scene.view.rotation = GENERATE(0, 3, 27, 45, 90);
  const Rgb white{255, 255, 255};
  scene.palette = {{.colours = {white}}, {.colours = {Rgb{}}}, white, {}};
  scene.setSamples(1, true);
  const Image all = withAllSamples(scene);
  const Image image = drawn(scene).image;
  int shown = 0;
  for (std::size_t at = 0; at < all.bytes.size(); at += 3) {
    if (all.bytes[at] < 64) continue;
    ++shown;
    CHECK(image.bytes[at] > all.bytes[at] / 2);
  }
  CHECK(shown >= 30);
}

TEST_CASE("auto samples give the same bytes in any strips, and on any device that fuses") {
  Scene scene = adaptivePreset("zircon-zity", {40, 24});
  scene.lighting.relief = GENERATE(0, 1);
  const Image whole = drawn(scene).image;
  CHECK((drawn(scene, {chooseCrew("cpu", scene.precision).devices, 1}, {1, 8, 17}).image == whole));
  if (!fusesFma(*devicesNamed("cpu").front(), scene.precision)) return;
  onEachDevice(scene.precision, [&](const auto& device) {
    if (fusesFma(*device, scene.precision)) CHECK((drawn(scene, {{device}}).image == whole));
  });
}

TEST_CASE("a driver's device gets auto samples in fewer, larger launches, with the same bytes") {
  Scene scene = adaptivePreset("zircon-zity", {40, 24});
  scene.lighting.relief = GENERATE(0, 1);
  const auto processor = devicesNamed("cpu").front();
  const auto launchesAt = [&](std::int64_t fillPixels) {
    Appetite appetite = processor->appetite();
    appetite.tilesInFlight = 1;
    appetite.fillPixels = appetite.mostPixels = fillPixels;
    appetite.sliceSeconds = 1e6;
    std::atomic<int> launches = 0;
    const auto device =
        std::make_shared<ProxyDevice>(processor, processor->info(), appetite,
                                      [&](std::string_view call) { launches += call == "read" ? 1 : 0; });
    CHECK((drawn(scene, {{device}}).image == drawn(scene).image));
    return launches.load();
  };
  // Ten passes, and a block for each quarter in each of five rounds.
  CHECK(launchesAt(1 << 22) <= 10 + 4 * 5);
  CHECK(launchesAt(1 << 12) > 10 + 4 * 5);
}

TEST_CASE("auto samples report rising progress, and stop when asked") {
  const Scene scene = adaptivePreset("swallow", {48, 27});
  ImageSink sink(scene);
  std::vector<double> progress;
  std::stop_source stop;
  double stopAt = 2;
  const auto draw = [&] {
    renderPicture(scene, makeJob(scene), chooseCrew("cpu", scene.precision), std::array<Sink*, 1>{&sink},
                  {.stop = stop.get_token(), .progress = [&](double done) {
                     progress.push_back(done);
                     if (done > stopAt) stop.request_stop();
                   }});
  };
  draw();
  CHECK(std::ranges::is_sorted(progress));
  CHECK(progress.back() == 1);
  stopAt = 0.6;
  CHECK_THROWS_AS(draw(), Error);
  CHECK(progress.back() < 1);
}

}  // namespace lyapunov::test
