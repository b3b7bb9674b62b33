#include "engine/measure/judge.hpp"

#include <cmath>
#include <limits>
#include <random>

#include "backends/backends.hpp"
#include "engine/measure/benchmark.hpp"
#include "engine/scores/suite.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {

TEST_CASE("the judge fails each kind of wrong field") {
  const auto processor = devicesNamed("cpu").front();
  const Scene scene = sceneOf("AB", {3, 4}, {3, 4}, {30, 20});
  const Judge judge(makeJob(scene), 600, 1e7);
  const Field sound = fieldOn(processor, scene);
  CHECK_THAT(judge.judge(sound).fault, Equals(""));

  const auto faultAfter = [&](const std::function<float(float)>& spoil) {
    Field field = sound;
    for (float& exponent : field.exponents) exponent = spoil(exponent);
    return judge.judge(field).fault;
  };
  std::mt19937 random(1);
  CHECK_THAT(faultAfter([](float exponent) { return exponent + 1e-4F; }), mentions("settled pixels"));
  CHECK_THAT(faultAfter([](float exponent) { return exponent > 0.1F ? exponent + 0.01F : exponent; }),
             mentions("noisy pixels"));
  CHECK_THAT(faultAfter([&](float exponent) {
               return exponent > 0.1F ? exponent + (random() % 2 == 0 ? 0.1F : -0.1F) : exponent;
             }),
             mentions("stray"));
  CHECK_THAT(faultAfter([](float exponent) {
               return exponent > 0.3F ? std::numeric_limits<float>::infinity() : exponent;
             }),
             mentions("is inf"));
  CHECK_THAT(faultAfter([](float exponent) {
               return exponent > 0.3F ? -std::numeric_limits<float>::infinity() : exponent;
             }),
             mentions("is -inf"));
  CHECK_THAT(faultAfter([](float exponent) { return exponent > 0.3F ? std::nanf("") : exponent; }),
             mentions("no exponent"));

  Scene longer = scene;
  ++longer.iterations;
  CHECK_THAT(judge.judge(fieldOn(processor, longer)).fault, mentions("settled pixels"));
}

TEST_CASE("the judge allows -inf where rounding can make a slope zero") {
  // Twenty steps at a rate of 2 bring x far nearer to 1/2 than any format can show.
  Scene scene = sceneOf("A20B20", {2.1, 3.9}, {1, 3}, {1, 200});
  scene.precision = GENERATE(Precision::F64, Precision::F32);
  const Field superstable{scene.size, std::vector(200, -std::numeric_limits<float>::infinity())};
  CHECK_THAT(Judge(makeJob(scene), 200, 1e7).judge(superstable).fault, Equals(""));
}

TEST_CASE("a stop ends the judging of an orbit of minutes") {
  Scene scene = pixelAt("AB", 3.9, 3.9);
  scene.iterations = maxIterations;
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_WITH(Judge(makeJob(scene), 1, 1, source.get_token()), "interrupted");
}

TEST_CASE("a benchmark does not time a device whose field is wrong") {
  struct Blank : Worker {
    void prepare(const Program& /*program*/) override {}
    void start(Size size, const Table& /*rows*/, const Table& /*columns*/) override { tile = size; }
    SliceResult advance(const Launch& /*launch*/) override { return {}; }
    void read(float* exponents, std::size_t pitch) override {
      for (int row = 0; row < tile.height; ++row) std::fill_n(exponents + row * pitch, tile.width, 0.0F);
    }
    Size tile;
  };
  struct Lazy : Device {
    Lazy() : Device({}) {}
    Appetite appetite() const override { return smallAppetite(1000, 1, false); }
    std::unique_ptr<Worker> makeWorker() override { return std::make_unique<Blank>(); }
  };
  const BenchmarkResult result =
      Benchmark(1, {}).run({std::make_shared<Lazy>(), sceneOf("AB", {2, 4}, {2, 4})});
  CHECK_THAT(result.fault, mentions("settled pixels"));
  CHECK(result.mis.median == 0);
  for (const SuiteRow& row : runSuite({std::make_shared<Lazy>(), Precision::F32, 1}, 1, {})) {
    CAPTURE(row.work);
    CHECK_THAT(row.fault, mentions(row.work == "volume" ? "rays" : "pixels"));
    CHECK(row.seconds.empty());
  }
}

TEST_CASE("repeated runs give their median, and a spread that one outlier does not move") {
  const Measured measured = summarise({98, 1, 100, 102, 5000});
  CHECK(measured.median == 100);
  CHECK_THAT(measured.spread, WithinAbs(0.02, 1e-12));
  CHECK(summarise({1, 3}).median == 2);
}

}  // namespace lyapunov::test
