#include "engine/measure/probe.hpp"

#include <cstring>
#include <thread>

#include "backends/gpu_admission.hpp"
#include "engine/measure/benchmark.hpp"
#include "engine/measure/textbook_loop.hpp"
#include "engine/scene/maps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {
namespace {

struct Quirks {
  std::optional<Form> nudged;  ///< Its f64 row tables are wrong in their last bits.
  std::function<void(const Launch&, SliceResult&)> afterFloor;
};

class QuirkyWorker : public Worker {
 public:
  QuirkyWorker(std::unique_ptr<Worker> real, Quirks quirks)
      : real_(std::move(real)), quirks_(std::move(quirks)) {}

  void prepare(const Program& program) override {
    form_ = program.form;
    real_->prepare(program);
  }
  void start(Size size, const Table& rows, const Table& columns) override {
    if (form_ != quirks_.nudged) return real_->start(size, rows, columns);
    std::vector<double> values(rows.bytes.size() / sizeof(double));
    std::memcpy(values.data(), rows.bytes.data(), rows.bytes.size());
    for (std::size_t at = SCALARS; at < values.size(); ++at) values[at] *= 1 + 0x1p-52;
    real_->start(size, packTable(values, Precision::F64), columns);
  }
  SliceResult advance(const Launch& launch) override {
    SliceResult result = real_->advance(launch);
    if (form_ == Form::Floor && quirks_.afterFloor) quirks_.afterFloor(launch, result);
    return result;
  }
  void read(float* exponents, std::size_t pitch) override { real_->read(exponents, pitch); }

 private:
  std::unique_ptr<Worker> real_;
  Quirks quirks_;
  Form form_ = Form::Fast;
};

const std::shared_ptr<Device>& processor() { return allDevices().front(); }

/// The processor as a GPU with a faulty driver.
class QuirkyDevice : public Device {
 public:
  explicit QuirkyDevice(Quirks quirks, DeviceInfo info = {.kind = DeviceInfo::Kind::DiscreteGpu})
      : Device(std::move(info)), quirks_(std::move(quirks)) {}

  Appetite appetite() const override { return processor()->appetite(); }

 private:
  std::unique_ptr<Worker> makeWorker() override {
    return std::make_unique<QuirkyWorker>(processor()->borrowWorker(), quirks_);
  }

  Quirks quirks_;
};

}  // namespace

TEST_CASE("the probe finds a last bit's difference that the job's own view would hide") {
  Scene scene = sceneOf("AB", {1.1, 1.3}, {1.1, 1.3}, {32, 16});
  const Form form = GENERATE(Form::Fast, Form::Plain, Form::Formula);
  if (form == Form::Formula) setFormula(scene, "r*sin(x)");
  const auto nudging = std::make_shared<QuirkyDevice>(Quirks{form});
  REQUIRE((fieldOn(nudging, scene) == fieldOn(processor(), scene)));
  CHECK_FALSE(givesSameBits(nudging, processor(), makeJob(scene)));
  CHECK(givesSameBits(std::make_shared<QuirkyDevice>(Quirks{}), processor(), makeJob(scene)));
}

TEST_CASE("each device that auto leaves out has its reason") {
  const auto gpu = [](const std::string& backend, int index, const std::string& uuid, bool f64,
                      Quirks quirks) {
    return std::make_shared<QuirkyDevice>(std::move(quirks), DeviceInfo{.backend = backend,
                                                                        .index = index,
                                                                        .kind = DeviceInfo::Kind::DiscreteGpu,
                                                                        .hasF64 = f64,
                                                                        .uuid = uuid});
  };
  const auto broken = std::make_shared<ProxyDevice>(
      processor(), gpu("vulkan", 3, "d", true, {})->info(), processor()->appetite(),
      [](std::string_view) { throw std::runtime_error("it is lost"); });
  const auto software = std::make_shared<QuirkyDevice>(
      Quirks{}, DeviceInfo{.backend = "opencl", .index = 2, .kind = DeviceInfo::Kind::Software});
  auto reasons = whyEachIsLeftOut(
      {{"cpu", {processor()}},
       {"opencl", {gpu("opencl", 0, "a", true, {}), gpu("opencl", 1, "", true, {}), software}},
       {"vulkan",
        {gpu("vulkan", 0, "a", true, {}), gpu("vulkan", 1, "b", false, {}),
         gpu("vulkan", 2, "c", true, {Form::Fast}), broken}}},
      makeJob({}));
  const auto reasonFor = [&](const std::string& id) { return reasons.at(id).value_or("used"); };
  CHECK(reasonFor("vulkan:0") == "used");
  CHECK(reasonFor("vulkan:1") == "it has no f64");
  CHECK(reasonFor("vulkan:2") == "it rounds differently from the processor");
  CHECK_THAT(reasonFor("vulkan:3"), mentions("it is lost"));
  CHECK(reasonFor("opencl:0") == "it is the same GPU as vulkan:0");
  CHECK(reasonFor("opencl:1") == "it may be the same GPU as vulkan:0");
  CHECK(reasonFor("opencl:2") == "it runs on the processor");
}

TEST_CASE("a device's clock that stands still does not lengthen the floor's run") {
  const Quirks stuck{.afterFloor = [](const Launch& launch, SliceResult& result) {
    // Each run then takes longer than the gauge asks for, so it has no cause to ask for more laps.
    if (launch.summedLaps > 4) throw std::runtime_error("the run has grown");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    result.kernelTime = Interval{2e-9, 3e-9};
  }};
  const FloorGauge gauge(std::make_shared<QuirkyDevice>(stuck, DeviceInfo{}), Precision::F64, 1, 0.002);
  // No processor does 10^12 iterations a second on a core.
  CHECK(gauge.floorMis(makeJob({})) < 1e6);
}

TEST_CASE("a floor that the render beats is not reported") {
  const Quirks heldUp{.afterFloor = [](const Launch&, SliceResult&) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }};
  const BenchmarkResult result = Benchmark(1, {}).run(
      {std::make_shared<QuirkyDevice>(heldUp, DeviceInfo{}), sceneOf("AB", {3, 3.9}, {3, 3.9}, {96, 32}), 1});
  REQUIRE(result.fault.empty());
  CHECK(result.mis.median <= result.floorMis.value_or(result.mis.median));
}

TEST_CASE("each built-in map of x and r has a compiled baseline that computes its exponents") {
  for (const NamedMap& map : namedMaps()) {
    Scene scene = sceneOf("AAB", {2, 4}, {2, 4}, {9, 7});
    setMap(scene, map.name);
    scene.x0 = 0.37;
    scene.warmup = 2;
    scene.iterations = 9;
    CAPTURE(map.name);
    const auto loop = textbookLoopFor(scene);
    const Job job = makeJob(scene);
    REQUIRE(loop.has_value() == !job.system);
    if (!loop) continue;
    Field field{job.size()};
    for (int pixel = 0; pixel < 9 * 7; ++pixel)
      field.exponents.push_back(
          static_cast<float>(loop->exponentAt(job, job.grid.atPixel(pixel % 9, pixel / 9))));
    CHECK_THAT(Judge(job, 63, 1e5).judge(field).fault, Equals(""));
  }
}

TEST_CASE("the textbook kernel computes a built-in map's exponents") {
  const auto [map, precision] =
      GENERATE(std::pair{"sine-squared", Precision::F64}, std::pair{"circle", Precision::F32});
  Scene scene = sceneOf("AB", {2, 4}, {2, 4}, {16, 8});
  setMap(scene, map);
  scene.pattern = "AACB";
  scene.rates[2] = 0.7;
  scene.view.rotation = 10;
  scene.warmup = 2;
  scene.iterations = 9;
  scene.precision = precision;
  const Job job = makeJob(scene);
  int kernels = 0;
  for (const auto& device : allDevices()) {
    if (!device->info().hasF64) continue;
    const TextbookKernel kernel =
        device->textbookKernel(textbookLoopFor(scene).value().step, scene.precision);
    if (!kernel) continue;
    ++kernels;
    CHECK_THAT(Judge(job, 128, 1e5).judge(kernel(job).field).fault, Equals(""));
  }
  if (kernels == 0) skip("there is no OpenCL device");
}

}  // namespace lyapunov::test
