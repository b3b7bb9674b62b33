// Between slices, the pixels whose orbits still run are brought together.
#include "backends/cpu/worker.hpp"
#include "backends/thread_list.hpp"
#include "engine/scene/maps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

/// Order, chaos and escapes side by side, in each kind of form, with and without a head and a tail.
std::vector<Scene> mixedScenes(Precision precision) {
  std::vector<Scene> scenes(6, sceneOf("AB", {3.3, 3.95}, {3.3, 3.95}, {45, 35}));
  scenes[1].view.a = {0.5, 4.2};
  scenes[2].size = {3, 200};
  scenes[2].view.rotation = 5;
  scenes[3].pattern = "AABAB";
  setFormula(scenes[4], "r*x*(1-x) + 0*x^3");
  setMap(scenes[5], "henon");
  for (Scene& scene : scenes) {
    scene.precision = precision;
    scene.warmup = 2160;
    scene.iterations = 4080;
  }
  scenes[1].warmup = 1001;
  scenes[3].warmup = 4070;
  scenes[4].warmup = 47;
  return scenes;
}

double pixelStepsTaken = 0;

bool runAndCount(const cpu::Work& work) {
  pixelStepsTaken += static_cast<double>(sliceSteps(work.launch)) * work.launch.width * work.launch.height;
  return cpu::runnableKernels().front().run(work);
}

}  // namespace

TEST_CASE("regrouping changes no bit") {
  const Precision precision = GENERATE(Precision::F64, Precision::F32);
  int index = 0;
  for (const Scene& scene : mixedScenes(precision)) {
    CAPTURE(index++);
    onEachDevice(precision, [&](const auto& device) {
      // A driver takes long to build each kernel, and lists its threads alike in all.
      if (device->info().backend != "cpu" && (precision == Precision::F32 || mapNameOf(scene) == "henon"))
        return;
      const auto inOneTile = [&](bool sliced) {
        const Appetite appetite = smallAppetite(1 << 14, 64, sliced);
        return fieldOn(std::make_shared<ProxyDevice>(device, device->info(), appetite), scene);
      };
      CHECK((inOneTile(true) == inOneTile(false)));
    });
  }
}

TEST_CASE("the processor gives its kernels little more than the chaotic pixels") {
  Scene scene = sceneOf("AB", {2, 4}, {2, 4}, {64, 64});
  if (GENERATE(false, true)) setFormula(scene, "r*x*(1-x) + 0*x^3");
  scene.x0 = 0.3;
  scene.warmup = 20'000;
  scene.iterations = 100'000;
  const Job job = makeJob(scene);
  const Rect area{0, 0, 64, 64};
  const Tables tables(job, area);
  const Form form = tables.firstForm(area);
  cpu::Kernel kernel = cpu::runnableKernels().front();
  kernel.run = runAndCount;
  const auto worker = cpu::makeWorker(kernel, std::make_shared<cpu::MachineCodes>());
  worker->prepare(programFor(job, form));
  worker->start(area.size(), tables.rows(form, area), tables.columns(form, area));
  Launch launch = planLaunch(job);
  launch.width = launch.height = 64;
  pixelStepsTaken = 0;
  while (launch.endStep < job.iterations) {
    advanceSlice(launch, form, 4000);
    worker->advance(launch);
  }
  std::vector<float> exponents(area.pixels());
  worker->read(exponents.data(), area.width);

  const auto chaotic = static_cast<double>(std::ranges::count_if(exponents, [](float x) { return x > 0; }));
  const double share = chaotic / static_cast<double>(area.pixels());
  const double taken = pixelStepsTaken / static_cast<double>(area.pixels()) / job.iterations;
  CHECK(taken > share * 0.9);
  CHECK(taken < share + 0.1);
}

TEST_CASE("a GPU runs only the threads that the last slice listed, until others must be woken") {
  Scene scene;
  scene.warmup = 9000;
  scene.iterations = 90'000;
  Launch launch = planLaunch(makeJob(scene));
  launch.width = launch.height = 256;
  ThreadList list;
  const auto groupsThenListed = [&](int running) {
    advanceSlice(launch, Form::Fast, 6000);
    const GpuLaunch plan = list.plan(launch, Form::Fast, 4, {8, 8});
    list.listed(running);
    return plan.groups.pixels();
  };
  CHECK(groupsThenListed(65) == 256);
  CHECK(groupsThenListed(0) == 2);
  REQUIRE(launch.endStep == scene.warmup);
  CHECK(groupsThenListed(640) == 256);
  CHECK(groupsThenListed(0) == 10);
  CHECK(groupsThenListed(0) == 0);
}

}  // namespace lyapunov::test
