#include <cmath>
#include <csignal>

#include "backends/backends.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/io/open.hpp"
#include "engine/render/device.hpp"
#include "engine/scene/following.hpp"
#include "tests/explorer/window/desktop.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

bool hasRanges(const Scene& scene, Range a, Range b) {
  const View& view = scene.view;
  return std::hypot(std::hypot(view.a.from - a.from, view.a.to - a.to),
                    std::hypot(view.b.from - b.from, view.b.to - b.to)) < 1e-9;
}

/// In the order in which the D key goes through them.
std::vector<DeviceInfo> everyDevice() {
  std::vector<DeviceInfo> all;
  for (const BackendListing& backend : listBackends()) {
    for (const auto& device : backend.devices) all.push_back(device->info());
  }
  return all;
}

/// The first row from `top` down that has the colour between two columns.
std::optional<int> rowWith(const Image& image, Rgb colour, int left, int right, int top = 0) {
  for (int row = top; row < image.size.height; ++row) {
    for (int column = left; column < right; ++column) {
      const std::uint8_t* pixel = &image.bytes[std::size_t{3} * (row * image.size.width + column)];
      if (Rgb{pixel[0], pixel[1], pixel[2]} == colour) return row;
    }
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("a drag, a zoom, a typed pattern and another backend end in the file that render makes") {
  Desktop desktop;
  desktop.start({"--size", "800x400", "--iterations", "300"});

  // 100 pixels are 0.25 of B here, and 40 are 0.2 of A.
  desktop.send("mousemove 300 200 mousedown 1 mousemove 260 190 mousemove 200 160 mouseup 1");
  desktop.awaitView([](const Scene& scene) { return hasRanges(scene, {1.8, 3.8}, {2.25, 4.25}); });

  // Two notches double the picture, about A = 3.3 and B = 2.75.
  desktop.send("mousemove 200 100 click 4 click 4");
  desktop.awaitView([](const Scene& scene) { return hasRanges(scene, {2.55, 3.55}, {2.5, 3.5}); });

  desktop.send("key p type bbab");
  desktop.awaitTitle("BBAB on");
  desktop.send("key x BackSpace a Return");
  desktop.awaitTitle("BBABA on");

  const std::vector<DeviceInfo> devices = everyDevice();
  std::string backend = "auto";
  for (std::size_t index = 1; index < devices.size() && devices[index - 1].backend == "cpu"; ++index) {
    desktop.send("key d");
    desktop.awaitTitle(" on " + (backend = devices[index].id()));
  }

  desktop.send("key ctrl+e type flight");
  desktop.send("key Return");
  desktop.awaitFile("flight.png");
  const Scene exported = openScene(desktop.folder / "flight.png").scene;
  CHECK(exported.pattern == "BBABA");
  CHECK(exported.size == Size{800, 400});
  CHECK(exported.samples == 2);
  CHECK(hasRanges(exported, {2.55, 3.55}, {2.5, 3.5}));
  REQUIRE(runLyapunov(desktop.folder, {"render", "flight.png", "--backend", backend, "-o", "render.png"})
              .status == 0);
  CHECK((readPng(desktop.folder / "flight.png") == readPng(desktop.folder / "render.png")));

  desktop.send("key ctrl+q");
  const Finished finished = desktop.program().wait();
  CHECK(finished.status == 0);
  CHECK_THAT(finished.err, !mentions("lyapunov:"));
}

TEST_CASE("the window asks before it overwrites, and comes back from a crash as it was") {
  Desktop desktop;
  desktop.folder.write("precious.toml", "pattern = \"ABBB\"\nsize = [800, 400]\n");
  desktop.start({"--size", "800x400", "--iterations", "100"});
  desktop.send("mousemove 100 100 key ctrl+s type precious");
  desktop.send("key Return Return Escape Escape ctrl+o type precious.toml");
  desktop.send("key Return");
  desktop.awaitTitle("ABBB on");
  desktop.send("key ctrl+d");
  desktop.awaitFile("lyapunov/bookmarks/0001 ABBB.toml");
  desktop.awaitView([](const Scene& scene) { return scene.pattern == "ABBB"; });

  desktop.program().signal(SIGKILL);
  desktop.program().wait();
  desktop.start({});
  desktop.awaitTitle("ABBB on");
}

TEST_CASE("an export has the depth and resolution of the picture that was opened") {
  Desktop desktop;
  REQUIRE(runLyapunov(desktop.folder, {"render", "--pattern", "ABBB", "--size", "80x40", "--iterations", "50",
                                       "--depth", "16", "--dpi", "600", "-o", "print.tif"})
              .status == 0);
  if (GENERATE(true, false)) {
    desktop.start({"print.tif"});
  } else {
    desktop.start({"--size", "800x400", "--iterations", "50"});
    desktop.send("key ctrl+o type print.tif");
    desktop.send("key Return");
  }
  desktop.awaitTitle("ABBB on");
  desktop.send("key ctrl+e type again.tif");
  desktop.send("key Return");
  desktop.awaitFile("again.tif");
  const OutputOptions options = readCarriedScene(desktop.folder / "again.tif").options;
  CHECK(options.depth == 16);
  CHECK(options.dpi == 600);
}

TEST_CASE("options that name no picture adjust the last view, and a pattern starts afresh") {
  Desktop desktop;
  desktop.folder.write("lyapunov/last-view.toml",
                       "pattern = 'ABB'\na = [3, 4]\nb = [3, 4]\nsize = [400, 400]");
  desktop.start({"--samples", "3", "--size", "800x400", "--fit", "extend", "--iterations", "50"});
  const Scene adjusted = desktop.awaitView(
      [](const Scene& scene) { return scene.samples == 3 && scene.survey.view == viewStamp(scene); });
  CHECK(adjusted.pattern == "ABB");
  CHECK(adjusted.iterations == 50);
  CHECK(hasRanges(adjusted, {3, 4}, {2.5, 4.5}));

  desktop.start({"--pattern", "BBA", "--iterations", "50"});
  CHECK(hasRanges(desktop.awaitView([](const Scene& scene) { return scene.pattern == "BBA"; }), {2, 4},
                  {2, 4}));
  desktop.send("mousemove 100 100 key ctrl+z");
  desktop.awaitView([&](const Scene& scene) { return scene == adjusted; });
}

TEST_CASE("a palette that is given as an option takes the last view's locked exposure") {
  Scene last{.iterations = 1000, .size = {400, 400}};
  last.palette.order.range /= 16;
  last.palette.chaos.range /= 32;
  Desktop desktop;
  desktop.folder.write("lyapunov/last-view.toml", sceneToToml(last));
  desktop.start({"--palette", "jade"});
  const Palette& jade = namedPalette("jade");
  const Scene scene =
      desktop.awaitView([&](const Scene& now) { return now.palette.order.colours == jade.order.colours; });
  CHECK(scene.palette.order.range == jade.order.range / 16);
  CHECK(scene.palette.chaos.range == jade.chaos.range / 32);
  CHECK_FALSE(scene.survey.range);
}

TEST_CASE("the window is still drawn once a name in another script has brought new fonts") {
  constexpr Rgb accent{242, 190, 74};
  Desktop desktop;
  desktop.folder.write("水母.toml", "");
  desktop.start({"--size", "800x400", "--iterations", "50", "--palette", "grey"});
  desktop.send("key ctrl+s type named");
  desktop.send("key Return");
  desktop.awaitFile("named.toml");
  CHECK(eventually([&] { return rowWith(desktop.screenshot(), accent, 0, 1280).has_value(); }));
}

TEST_CASE("in the smallest window the panel makes way for a notice, at any scale") {
  constexpr Rgb tick{118, 208, 148};
  constexpr Rgb panel{22, 24, 30};
  Desktop desktop;
  desktop.start({"--size", "480x320", "--iterations", "50", "--scale", GENERATE("1", "2")});
  desktop.resize({480, 320});
  // The notice is short, so a column near the right edge meets only the panel.
  CHECK(eventually([&] {
    desktop.send("mousemove 40 100 key ctrl+c");
    const Image screen = desktop.screenshot();
    const std::optional<int> notice = rowWith(screen, tick, 0, 480);
    return notice && rowWith(screen, panel, 440, 441) && !rowWith(screen, panel, 440, 441, *notice);
  }));
}

TEST_CASE("in the smallest window one click on Export takes the size that is being typed") {
  constexpr Rgb button{242, 190, 74};
  Desktop desktop;
  desktop.start({"--size", "480x320", "--iterations", "50", "-o", "small.jpg"});
  desktop.resize({480, 320});
  desktop.awaitView([](const Scene& scene) { return scene.size != Size{480, 320}; });
  desktop.send("mousemove 40 100 key ctrl+e");
  REQUIRE(eventually([&] { return rowWith(desktop.screenshot(), button, 360, 361, 280).has_value(); }));
  desktop.send("mousemove 213 178 click 1 mousemove 260 178 click 1 type 64");
  desktop.send("mousemove 398 286 click 1");
  desktop.awaitFile("small.jpg");
  CHECK(openScene(desktop.folder / "small.jpg").scene.size == Size{480, 64});
}

TEST_CASE("every tab is drawn at the least scale") {
  Desktop desktop;
  desktop.start({"--size", "480x320", "--iterations", "50", "--scale", "0.5"});
  desktop.resize({480, 320});
  desktop.send("mousemove 100 100 key i 1 2 3 4 5 6 7 8 ctrl+q");
  CHECK(desktop.program().wait().status == 0);
}

TEST_CASE("a resized window shows more at the same scale, and so does hiding the panel") {
  Desktop desktop;
  desktop.start({"--size", "600x400", "--iterations", "50"});
  desktop.awaitView([](const Scene& scene) { return hasRanges(scene, {2, 4}, {2, 4}); });
  desktop.resize({600 + 378 + 150, 200 + 400});
  desktop.awaitView([](const Scene& scene) { return hasRanges(scene, {1.5, 4.5}, {1.75, 4.25}); });
  desktop.resize({600 + 378, 400});
  desktop.send("key Tab");
  desktop.awaitView([](const Scene& scene) { return hasRanges(scene, {2, 4}, {1.37, 4.63}); });
  desktop.send("key Tab");
  desktop.awaitView([](const Scene& scene) { return scene.view == View{} && scene.size == Size{600, 400}; });
}

TEST_CASE("keys alone zoom to a box, stretch, and type a place") {
  Desktop desktop;
  desktop.start({"--size", "600x400", "--iterations", "50"});
  desktop.send("key b Right Right shift+Down shift+Down shift+Down shift+Down Return");
  desktop.awaitView([](const Scene& scene) { return hasRanges(scene, {2.75, 3.25}, {2.75, 3.75}); });
  desktop.send("key shift+Right shift+Right shift+Right shift+Right");
  desktop.awaitView([](const Scene& scene) { return hasRanges(scene, {2.75, 3.25}, {3, 3.5}); });
  desktop.send("key g 3 period 5 Tab 3 period 7 Tab 1 0 Return");
  desktop.awaitView([](const Scene& scene) { return hasRanges(scene, {3.4, 3.6}, {3.6, 3.8}); });
}

TEST_CASE("a key lifts the picture, a drag orbits it, and a click on its cut opens the flat picture") {
  Desktop desktop;
  desktop.start({"--size", "480x320", "--pattern", "AB", "--iterations", "20"});
  desktop.send("key v l u");
  desktop.awaitView([](const Scene& scene) {
    return scene.volume.eye && scene.volume.look == Look::Solid && scene.volume.cut == 3.5;
  });
  desktop.send("mousemove 240 160 mousedown 1 mousemove 260 150 mouseup 1");
  desktop.awaitView([](const Scene& scene) { return scene.volume.eye && !scene.survey.eye; });
  desktop.send("mousemove 240 160 click 1");
  desktop.awaitView([](const Scene& scene) { return scene.pattern == "ABAC" && scene.rates[2] == 3.5; });
}

TEST_CASE("keys work a menu and a slider, and a popup takes no shortcut and closes on Escape") {
  Desktop desktop;
  desktop.start({"--size", "600x400", "--iterations", "50"});
  desktop.send("key 2 Return Return c period Escape");
  // Down to the start, past the formula and the kernel's button.
  desktop.send("key Down Down Down Right Right");
  Scene slid = desktop.awaitView([](const Scene& scene) { return scene.x0 == 0.52; });
  followRange(slid, false);
  CHECK(slid == Scene{.x0 = 0.52, .warmup = 5, .iterations = 50, .size = {600, 400}});
  desktop.send("key Return period 2 5 Return");
  desktop.awaitView([](const Scene& scene) { return scene.x0 == 0.25; });
  desktop.send("key Escape Return Return Down Return");
  desktop.awaitView([](const Scene& scene) { return !scene.formula.empty(); });
}

TEST_CASE("with no display the explorer points to lyapunov render") {
  const Finished finished = run({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR",
                                 builtProgram("lyapunov-explorer")});
  CHECK(finished.status == 1);
  CHECK_THAT(finished.err, mentions("no display") && mentions("lyapunov render"));
}

}  // namespace lyapunov::test
