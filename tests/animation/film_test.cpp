#include <atomic>

#include "backends/backends.hpp"
#include "engine/animation/render_film.hpp"
#include "engine/base/error.hpp"
#include "engine/formats/npy.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

Film smallFilm(std::vector<std::filesystem::path> paths, int frames) {
  return {.animation = {{sceneOf("AB", {2, 4}, {2, 4}, {48, 32}),
                         sceneOf("AB", {3.8, 3.9}, {3.8, 3.9}, {48, 32})},
                        {.frames = frames}},
          .paths = std::move(paths)};
}

class CountingReserve : public Reserve {
 public:
  void summon(const Job& /*job*/) override { ++summons; }
  Devices ready(const Job& /*job*/) override { return {}; }

  std::atomic<int> summons = 0;
};

}  // namespace

TEST_CASE("a queue writes in order, and hands out nothing beyond its window") {
  std::vector<int> written;
  StretchQueue queue(
      5, 3, 3,
      [&](const Stretch& stretch, const Parts&, const std::stop_token&) { written.push_back(stretch.first); },
      {});
  const std::vector<Stretch> stretches{queue.claim(9).value(), queue.claim(9).value(),
                                       queue.claim(9).value()};
  queue.deliver(stretches[2], {});
  queue.deliver(stretches[1], {});
  CHECK(queue.claim(1, false).value().count == 0);
  queue.deliver(stretches[0], {});
  while (const auto stretch = queue.claim(1)) queue.deliver(*stretch, {});
  queue.finish();
  CHECK(written == std::vector{0, 1, 2, 3, 4});
}

TEST_CASE("a writer's failure ends the work") {
  StretchQueue queue(
      5, 1, 1, [](const Stretch&, const Parts&, const std::stop_token&) { throw failure("disk full"); }, {});
  queue.deliver(queue.claim(1).value(), {});
  CHECK_FALSE(queue.claim(1));
  CHECK_THROWS_WITH(queue.finish(), "disk full");
}

TEST_CASE("a film's progress rises to the end") {
  std::vector<double> shown;
  const LaneReport report = renderFilm(smallFilm({}, 9), chooseCrew("cpu", Precision::F64),
                                       {.progress = [&](double done) { shown.push_back(done); }});
  CHECK(report.rendered == 9);
  CHECK(std::is_sorted(shown.begin(), shown.end()));
  CHECK_THAT(shown.back(), WithinAbs(1, 1e-9));
}

TEST_CASE("a stopped film keeps its stills and leaves an old video as it was") {
  const TempFolder folder;
  folder.write("old.mp4", "precious");
  const std::stop_source stop;
  // A stop comes from another thread, as Ctrl-C does.
  std::jthread stopper;
  const auto progress = [&](double done) {
    if (done > 0.01 && !stopper.joinable()) stopper = std::jthread([&] { stop.request_stop(); });
  };
  CHECK_THROWS_WITH(
      renderFilm(smallFilm({folder / "f/%d.png", folder / "old.mp4"}, 5000),
                 chooseCrew("cpu", Precision::F64, 1), {.stop = stop.get_token(), .progress = progress}),
      "interrupted");
  CHECK(folder.read("old.mp4") == "precious");
  CHECK(folder.names() == std::vector<std::string>{"f", "old.mp4"});
  CHECK(std::filesystem::exists(folder / "f/0.png"));
}

TEST_CASE("a long film of short frames summons the reserve") {
  Crew crew = chooseCrew("cpu", Precision::F64, 1);
  const auto reserve = std::make_shared<CountingReserve>();
  crew.reserve = reserve;
  const std::stop_source stop;
  const auto progress = [&](double /*done*/) {
    if (reserve->summons > 0) stop.request_stop();
  };
  const Scene frame = sceneOf("AB", {2, 4}, {2, 4}, {320, 180});
  const Film film{.animation = {{frame, frame}, {.frames = 20'000}}};
  CHECK_THROWS_WITH(renderFilm(film, crew, {.stop = stop.get_token(), .progress = progress}), "interrupted");
}

TEST_CASE("each backend renders a film's frames as it does the stills") {
  for (const BackendListing& backend : listBackends()) {
    if (backend.devices.empty() || !backend.devices.front()->info().hasF64) continue;
    INFO(backend.name);
    const TempFolder folder;
    const Film film = smallFilm({folder / "%d.npy"}, 4);
    renderFilm(film, {{backend.devices.front()}});
    for (int frame = 0; frame < 4; ++frame) {
      CHECK(readNpy(folder / fmt::format("{}.npy", frame)) ==
            fieldOn(backend.devices.front(), film.animation.sceneAt(frame)));
    }
  }
}

TEST_CASE("a stop ends the check of a film's frames") {
  // The middle frame starts flat, so a check that went on would end in another error.
  const Film film{.animation = {{{.x0 = 0.25, .warmup = 0}, {.x0 = 0.75, .warmup = 0}}, {.frames = 3}}};
  const std::stop_source source;
  CHECK_THROWS_WITH(validate(film, source.get_token()), mentions("frame 1"));
  source.request_stop();
  CHECK_THROWS_WITH(validate(film, source.get_token()), "interrupted");
}

}  // namespace lyapunov::test
