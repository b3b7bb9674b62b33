#include <random>
#include <thread>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/files.hpp"
#include "app/explorer/model/histogram.hpp"
#include "app/explorer/model/live_text.hpp"
#include "app/explorer/model/moves.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/scene/maps.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

/// Other devices are the CPU under another name, since a driver's library is closed to ThreadSanitizer.
Crew standInCrew(const std::string& backend, Precision precision) {
  if (backend == "broken") throw failure("it has come loose");
  return chooseCrew("cpu", precision);
}

class Monkey {
 public:
  explicit Monkey(Headless& app) : app_(app), explorer_(app.explorer) {}

  void act() {
    const std::function<void()> kinds[] = {[&] { move(); }, [&] { move(); }, [&] { edit(); }, [&] { use(); }};
    explorer_.attempt(kinds[below(4)]);
  }

  int below(int count) { return static_cast<int>(random_() % count); }

 private:
  Point somewhere() { return {1.0 * below(40), 1.0 * below(30)}; }

  void oneOf(std::initializer_list<std::function<void()>> actions) {
    actions.begin()[below(static_cast<int>(actions.size()))]();
  }

  void move() {
    oneOf({[&] {
             pan(explorer_, {below(11) - 5.0, below(11) - 5.0});
           },
           [&] {
             pan(explorer_, {below(11) - 5.0, 0});
           },
           [&] { zoom(explorer_, somewhere(), below(2) == 0 ? 1.3 : 0.8); },
           [&] { zoom(explorer_, somewhere(), below(8) == 0 ? 1e7 : 1.1); },
           [&] { zoomToBox(explorer_, somewhere(), somewhere()); }, [&] { turn(explorer_, below(90) - 45); },
           [&] { goHome(explorer_); }, [&] { makeSquare(explorer_); }, [&] { openOut(explorer_); },
           [&] {
             stretch(explorer_, explorer_.frame().view, somewhere(),
                     stretchAlong(below(5) - 2, 1, below(8) == 0 ? 300 : 1.5));
           },
           [&] { explorer_.release(); }, [&] { explorer_.undo(); }, [&] { explorer_.redo(); },
           [&] {
             explorer_.resize({below(48), below(36)});
           }});
  }

  void edit() {
    Scene scene = explorer_.scene();
    oneOf({[&] { scene.palette = namedPalettes()[below(4)].palette; },
           [&] { scene.palette.order.range = 0.5 + below(4); },
           [&] { setMap(scene, below(2) == 0 ? "logistic" : "tent"); }, [&] { scene.x0 = below(11) / 10.0; },
           [&] { scene.precision = below(4) == 0 ? Precision::F32 : Precision::F64; },
           [&] { scene = withIterations(scene, below(12) == 0 ? 10'000'000 : 20 + below(100)); },
           [&] {
             std::string typed;
             for (int left = below(6); left > 0; --left) typed += "ABABc2x"[below(7)];
             pattern_.type(explorer_, typed);
             scene = explorer_.scene();
           }});
    explorer_.go(scene);
  }

  void use() {
    const char* backends[] = {"cpu", "auto", "other", "broken"};
    const Scene small = atSize(explorer_.scene(), {16, 12}, 1);
    Bookmarks& bookmarks = explorer_.bookmarks;
    oneOf({[&] { explorer_.useBackend(backends[below(4)]); }, [&] { explorer_.useCycleExit(below(2) == 0); },
           [&] { explorer_.settings.preferences.samples = 1 + below(3); },
           [&] { explorer_.inspector.pin = explorer_.frame().ratesAt(somewhere()); },
           [&] { explorer_.inspector.pin.reset(); },
           [&] {
             explorer_.comparison.start(small, true, {{"cpu"}, {"other"}});
           },
           [&] { explorer_.comparison.cancel(); },
           [&] { startExport(explorer_, small, app_.folder / "export.png"); },
           [&] { explorer_.exporting.cancel(); }, [&] { openFile(explorer_, app_.folder / "export.png"); },
           [&] { bookmarks.all().size() < 3 ? bookmarks.add("here", small) : bookmarks.remove(below(3)); },
           [&] { explorer_.visit(bookmarks.all().at(below(3)).scene); }});
  }

  Headless& app_;
  Explorer& explorer_;
  LiveText pattern_ = patternText();
  std::mt19937 random_{5};
};

/// Reads all that a frame of the window reads.
void drawFrame(Explorer& explorer) {
  explorer.receive();
  explorer.thumbnails.want("neighbour", withPattern(explorer.scene(), "ABB"), {8, 6});
  explorer.canvas().exponentAt(explorer.frame(), {3, 3});
  explorer.canvas().fields();
  if (!explorer.comparison.rows().empty()) explorer.comparison.difference(0, 1);
  explorer.dispatch();
}

}  // namespace

TEST_CASE("thousands of random actions leave no blank, and end in render's picture") {
  Headless app({.scene = Scene{.warmup = 10, .iterations = 100, .size = {40, 30}}, .choose = standInCrew});
  Explorer& explorer = app.explorer;
  explorer.inspector.diagramSize = {6, 6};
  explorer.resize({40, 30});
  app.settle();
  Monkey monkey(app);
  for (int round = 0; round < 6; ++round) {
    for (int action = 0; action < 500; ++action) {
      monkey.act();
      drawFrame(explorer);
      if (action % 10 == 0) REQUIRE(blankPixels(screenOf(explorer)) == 0);
      if (monkey.below(3) == 0) std::this_thread::sleep_for(std::chrono::microseconds(monkey.below(2000)));
    }
    explorer.exporting.cancel();
    explorer.comparison.cancel();
    explorer.go(withIterations(explorer.scene(), std::min<std::int64_t>(explorer.scene().iterations, 200)));
    explorer.release();
    app.settle();
    REQUIRE((screenOf(explorer) == pictureOf(explorer.shown())));
  }
}

}  // namespace lyapunov::test
