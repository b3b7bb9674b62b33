#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/render/device.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {

TEST_CASE("a comparison times each device, and one that fails spares the rest") {
  Headless app({.backend = "cpu", .choose = [](const std::string& backend, Precision precision) {
                  if (backend == "broken:0") throw failure("it has come loose");
                  return chooseCrew("cpu", precision);
                }});
  Comparison& comparison = app.explorer.comparison;
  comparison.start({.size = smallWindow}, true, {{"cpu"}, {"broken"}, {"twin"}});
  app.until([&] { return !comparison.running(); });

  const auto& rows = comparison.rows();
  CHECK_THAT(rows[0].mis, WithinRel(96 * 64 * 2000 / rows[0].seconds / 1e6, 1e-9));
  CHECK(rows[1].problem == "it has come loose");
  CHECK_FALSE(comparison.difference(0, 1));
  app.until([&] { return comparison.difference(0, 2) != nullptr; });
  CHECK(comparison.difference(0, 2)->identicalShare == 1);
}

TEST_CASE("a comparison marks the pixels in which two devices differ") {
  // The processor's last kernel has no fused multiply-add on x86-64, and chaos makes that show.
  const Devices processors = listBackends().front().devices;
  const Scene scene{.size = smallWindow};
  Headless app;
  Comparison& comparison = app.explorer.comparison;
  comparison.start(scene, true, {processors.front()->info(), processors.back()->info()});
  app.until([&] { return comparison.difference(0, 1) != nullptr; });

  const Field first = renderField(makeJob(scene), {{processors.front()}}).field;
  const Field second = renderField(makeJob(scene), {{processors.back()}}).field;
  const auto& [share, image] = *comparison.difference(0, 1);
  int same = 0;
  int misdrawn = 0;
  for (std::size_t pixel = 0; pixel < first.exponents.size(); ++pixel) {
    const bool agree = first.exponents[pixel] == second.exponents[pixel];
    const bool grey = image.bytes[3 * pixel] == image.bytes[3 * pixel + 2];
    same += agree ? 1 : 0;
    misdrawn += agree == grey ? 0 : 1;
  }
  CHECK(misdrawn == 0);
  CHECK(share == same / 6144.0);
}

TEST_CASE("the suite's scores join the built-in ones, and a device that fails spares the rest") {
  Headless app({.backend = "cpu", .choose = [](const std::string& backend, Precision precision) {
                  if (backend == "broken:0") throw failure("it has come loose");
                  return chooseCrew("cpu", precision);
                }});
  Scoreboard& scoreboard = app.explorer.scoreboard;
  const auto bars = [&](bool marked) {
    std::ptrdiff_t count = 0;
    for (const auto& group : scoreboard.chart().groups)
      count += std::ranges::count(group.bars, marked, &SpeedChart::Bar::marked);
    return count;
  };
  const std::ptrdiff_t builtIn = bars(false);
  CHECK(bars(true) == 0);
  scoreboard.start({{.backend = "broken", .hasF64 = false}, {.backend = "cpu", .hasF64 = false}, {"cpu", 1}},
                   1);
  app.until([&] { return !scoreboard.running(); });
  CHECK(scoreboard.problems() == std::vector<std::string>{"broken:0 in f32: it has come loose"});
  CHECK(bars(true) == 1);
  CHECK(bars(false) == builtIn);
}

TEST_CASE("the list of devices starts with the CPU") {
  Headless app;
  std::string first;
  app.explorer.devices.whenListed(
      [&](const DeviceList::Listing& listing) { first = listing.devices.at(0).id(); });
  app.until([&] { return !first.empty(); });
  CHECK(first == "cpu:0");
}

}  // namespace lyapunov::test
