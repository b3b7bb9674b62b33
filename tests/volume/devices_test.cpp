#include "engine/measure/judge.hpp"
#include "engine/measure/probe.hpp"
#include "tests/volume/volumes.hpp"

namespace lyapunov::test {
namespace {

std::string faultOf(const Judge& judge, const std::shared_ptr<Device>& device, const Scene& scene) {
  return judge.judge(raysOn(device, scene, surfaceReadout)).fault;
}

/// The rays must satisfy the textbook's, and have the same bits in any tiles and slices and wherever fma
/// fuses.
void checkVolume(const Scene& scene, bool everyDevice) {
  const Judge judge(makeJob(scene), 400, 8e5);
  const auto& processor = allDevices().front();
  const Field first = raysOn(processor, scene);
  Appetite sliced = smallAppetite(200, 3, true);
  sliced.mostSliceSteps = 47;
  CHECK((raysOn(std::make_shared<ProxyDevice>(processor, processor->info(), sliced), scene) == first));
  onEachDevice(scene.precision, [&](const auto& device) {
    if (!everyDevice && device->info().backend != "cpu") return;
    CHECK_THAT(faultOf(judge, device, scene), Catch::Matchers::Equals(""));
    if (fusesFma(*device, scene.precision) && fusesFma(*processor, scene.precision))
      CHECK((raysOn(device, scene) == first));
  });
}

}  // namespace

TEST_CASE("both looks agree with the textbook ray on every device") {
  const std::string look = GENERATE("glass", "solid");
  CAPTURE(look);
  checkVolume(usualVolume({"look " + look, "iterations 200"}), true);
  // Rates below 1 and past 4 take the plain step.
  checkVolume(usualVolume({"look " + look, "iterations 131", "a 0:4.2", "cut 3.7", "turn 140"}), true);
  checkVolume(usualVolume({"look " + look, "iterations 200", "precision f32"}), false);
}

TEST_CASE("a system's volume agrees with the textbook ray on every device") {
  checkVolume(typed({"map henon", "param a=0.2:1.5", "start x=-1:1", "level -0.1", "iterations 60",
                     "size 12x9", "samples 1", "steps 60"}),
              true);
}

TEST_CASE("any pattern and any three axes agree with the textbook ray") {
  const std::vector<std::string> options = GENERATE(
      std::vector<std::string>{"pattern BCABA", "iterations 157", "warmup 18"},
      std::vector<std::string>{"pattern A13B13C13", "precision f32"},
      std::vector<std::string>{"pattern A30B20C20", "look solid"},
      std::vector<std::string>{"pattern random:ABC"},
      std::vector<std::string>{"morph_to CCA", "morph 0.3", "skew 20"},
      std::vector<std::string>{"pattern AB", "x0 0.1:0.9"}, std::vector<std::string>{"formula r*sin(pi*x)/4"},
      std::vector<std::string>{"map lorenz", "param beta=1:4", "dt 0.005", "level 0.5"});
  CAPTURE(options);
  Scene scene = typed(options, usualVolume({"size 11x7", "steps 60", "iterations 160"}));
  scene.view.swapAxes = scene.view.skew != 0;
  REQUIRE(isVolume(scene));
  checkVolume(scene, false);
}

TEST_CASE("rays whose orbits underflow at a corner are marched again, in the form that cannot") {
  const bool atZero = GENERATE(false, true);
  const Scene scene = typed({atZero ? "formula r*min(abs(x), 1-x)" : "formula r*min(x, 1-x)", "x0 0.3",
                             "a 0:2", "b 0:2", "c 0:2", "precision f32", "density 4"},
                            usualVolume({"size 11x7", "steps 30", "iterations 160"}));
  const auto& processor = allDevices().front();
  int programs = 0;
  const auto counting =
      std::make_shared<ProxyDevice>(processor, processor->info(), processor->appetite(),
                                    [&](std::string_view call) { programs += call == "prepare" ? 1 : 0; });
  renderField(makeJob(scene), {{counting}, 1}, {.region = Rect{5, 3, 1, 1}});
  CHECK(programs == (atZero ? 2 : 1));
  checkVolume(scene, false);
}

TEST_CASE("the judge fails a volume with a wrong level, density, step or pattern") {
  const std::string look = GENERATE("glass", "solid");
  const Scene scene = usualVolume({"look " + look, "iterations 200", "density 10"});
  const Judge judge(makeJob(scene), 400, 8e5);
  for (const char* fault : {"level -0.55", "pattern ACB", "c 2:3.98", "density 11"}) {
    CAPTURE(look, fault);
    if (look == "glass" || !std::string(fault).starts_with("density"))
      CHECK_THAT(faultOf(judge, allDevices().front(), typed({fault}, scene)), mentions("rays are off"));
  }
}

TEST_CASE("a launch is short, and needs no more memory, however many steps a ray has") {
  const auto& processor = allDevices().front();
  Appetite appetite = processor->appetite();
  appetite.mostSliceSteps = 4000;
  int launches = 0;
  const auto counting =
      std::make_shared<ProxyDevice>(processor, processor->info(), appetite,
                                    [&](std::string_view call) { launches += call == "advance" ? 1 : 0; });
  const Scene scene = usualVolume({"size 1x1", "steps 5000", "level -100"});
  const RenderReport report = renderField(makeJob(scene), {{counting}, 1}).report;
  CHECK(report.rays.orbits > 5000 / 2);
  CHECK(report.rays.hits == 0);
  CHECK(launches >= report.rays.orbits * scene.iterations / 4000);
  CHECK(programFor(makeJob(scene), Form::Fast) == programFor(makeJob(usualVolume()), Form::Fast));
}

}  // namespace lyapunov::test
