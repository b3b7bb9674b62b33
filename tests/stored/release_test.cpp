#include <fmt/format.h>

#include "backends/backends.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/io/open.hpp"
#include "engine/io/presets.hpp"
#include "engine/measure/golden.hpp"
#include "engine/measure/probe.hpp"
#include "tests/explorer/headless.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {
namespace {

namespace fs = std::filesystem;

fs::path stored(const fs::path& name = "") { return LYAPUNOV_SOURCE_DIR "/tests/stored/0.1.1" / name; }

std::vector<fs::path> storedIn(std::initializer_list<const char*> folders) {
  std::vector<fs::path> files;
  for (const char* folder : folders) {
    for (const auto& entry : fs::directory_iterator(stored(folder))) files.push_back(entry.path());
  }
  return files;
}

bool processorFuses() { return fusesFma(*devicesNamed("cpu").front(), Precision::F64); }

/// Of the file's pixels or exponents, the share that the scene gives again.
double identicalShare(const fs::path& file, const Scene& scene) {
  const GoldenResult result = Golden(file, scene).compare(chooseCrew("cpu", scene.precision), {}, {});
  return result.identicalShare;
}

/// Each key of the old text is saved again, with its value and in its order.
void checkKeptWhole(const std::string& old, const Scene& scene) {
  const std::string saved = sceneToToml(scene);
  std::size_t at = 0;
  for (const std::string_view line : split(old, '\n')) {
    if (line.empty() || line.starts_with('#') || line.starts_with("version")) continue;
    INFO(line);
    at = saved.find(fmt::format("\n{}\n", line), at);
    REQUIRE(at != std::string::npos);
  }
}

}  // namespace

TEST_CASE("each scene and picture of 0.1.1 opens whole, and keeps its numbers") {
  for (const fs::path& file :
       storedIn({"presets", "maps", "formats", "scenes", "mended", "explorer/bookmarks"})) {
    if (file.extension() == ".npy" || file.filename() == "version-1.toml") continue;
    INFO(file);
    const Scene scene = openScene(file).scene;
    CHECK_FALSE(scene.survey.any());
    const std::string text = carriesScene(file) ? readCarriedScene(file).text : readBytes(file);
    if (file.parent_path().filename() == "formats") {
      CHECK(scene.formula == "r*sin(π*x)");
      CHECK(scene == openScene(stored("formats/sine.toml")).scene);
    } else {
      checkKeptWhole(text, scene);
    }
  }
}

TEST_CASE("the pictures of 0.1.1 keep their depth and resolution, and check out as frames") {
  const Scene scene = openScene(stored("formats/sine.toml")).scene;
  CHECK(isRenderOf(stored("formats/sine.png"), scene, {}));
  CHECK(isRenderOf(stored("formats/sine.tif"), scene, {}));
  CHECK(isRenderOf(stored("formats/sine-16.tif"), scene, {.depth = 16, .dpi = 600}));
  CHECK(isRenderOf(stored("scenes/every-key.png"), openScene(stored("scenes/every-key.toml")).scene,
                   {.dpi = 150}));
}

TEST_CASE("each picture of 0.1.1 is drawn again with the same pixels") {
  if (!processorFuses()) return skip("the processor does not fuse fma");
  int count = 0;
  for (const fs::path& file : storedIn({"presets", "maps", "formats", "scenes"})) {
    if (!isGoldenName(file)) continue;
    INFO(file);
    const fs::path source = carriesScene(file) ? file : fs::path(file).replace_extension(".toml");
    CHECK(identicalShare(file, openScene(source).scene) == 1);
    ++count;
  }
  CHECK(count == 37);
}

TEST_CASE("each preset of 0.1.1 still gives its picture") {
  if (!processorFuses()) return skip("the processor does not fuse fma");
  for (const fs::path& file : storedIn({"presets"})) {
    INFO(file);
    Scene scene = presetScene(file.stem().string());
    scene.size = {24, 14};
    CHECK(identicalShare(file, scene) == 1);
  }
}

TEST_CASE("a picture of 0.1.1 changes where its orbits underflowed, as the changelog says") {
  const fs::path file = stored("mended/ricker.png");
  CHECK(identicalShare(file, openScene(file).scene) < 0.5);
}

TEST_CASE("the explorer takes up the bookmarks, last view and preferences of 0.1.1") {
  const TempFolder state;
  fs::copy(stored("explorer"), state.path(), fs::copy_options::recursive);
  Headless app({.settingsFolder = state.path()});
  Explorer& opened = app.explorer;
  CHECK(std::ranges::count(opened.notices.all(), Notice::Kind::Problem, &Notice::kind) == 0);
  opened.undo();  // Its default numbers have been set to follow the view.
  CHECK(opened.settings.preferences ==
        Preferences{.panel = false,
                    .axes = false,
                    .samples = 3,
                    .film = {.seconds = 15.3, .fps = 24, .easing = Easing::Out, .loop = true}});
  checkKeptWhole(readBytes(stored("explorer/last-view.toml")), opened.scene());

  const std::vector<Bookmark>& bookmarks = opened.bookmarks.all();
  REQUIRE(namesOf(bookmarks, &Bookmark::name) ==
          std::vector<std::string_view>{"Hirondelle d'été", "AB 2", "AB 3"});
  CHECK((bookmarks[0].keyframe && !bookmarks[1].keyframe && bookmarks[2].keyframe));

  if (!processorFuses()) return skip("the processor does not fuse fma");
  const auto drawsAs = [](Scene scene, const std::string& name) {
    scene.size = {24, 18};
    return identicalShare(stored("explorer-views") / name, scene) == 1;
  };
  CHECK(drawsAs(opened.scene(), "last-view.png"));
  for (const Bookmark& bookmark : bookmarks)
    CHECK(drawsAs(bookmark.scene, fmt::format("bookmark-{}.png", bookmark.number)));
}

}  // namespace lyapunov::test
