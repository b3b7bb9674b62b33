#include "tests/explorer/window/desktop.hpp"

#include <fmt/format.h>

#include <csignal>

#include "engine/base/text.hpp"
#include "engine/io/open.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {

constexpr Size screenSize{1280, 768};

// The server takes a free display, and prints its number when it is ready. Keys do not repeat, however long
// a busy machine holds one down.
Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", sizeText(screenSize) + "x24", "-nolisten", "tcp",
               "-noreset", "-r", "-fbdir", screen_.path().string()}) {
  REQUIRE(eventually([&] { return server_.outSoFar().ends_with('\n'); }));
  display_ = "DISPLAY=:" + std::string(trimmed(split(server_.outSoFar(), '\n').front()));
}

Desktop::~Desktop() {
  program_.reset();
  server_.signal(SIGTERM);
  server_.wait();
}

void Desktop::start(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"env",
                                   "-u",
                                   "WAYLAND_DISPLAY",
                                   display_,
                                   "XDG_STATE_HOME=" + folder.path().string(),
                                   builtProgram("lyapunov-explorer")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  program_.emplace(command, folder.path());
  const bool appeared = eventually([&] {
    const Finished search = xdotool("search --all --onlyvisible --pid " + std::to_string(program().id()) +
                                    " --name on.*Lyapunov");
    window_ = split(search.out, '\n').front();
    return !window_.empty();
  });
  INFO(program().errSoFar());
  REQUIRE(appeared);
  send("windowmove " + window_ + " 0 0 windowfocus --sync " + window_);
}

Finished Desktop::xdotool(const std::string& words) const {
  std::vector<std::string> command{"env", display_, "xdotool"};
  for (const std::string_view word : split(words, ' ')) command.emplace_back(word);
  return run(command);
}

std::string Desktop::send(const std::string& words) const {
  const Finished finished = xdotool(words);
  INFO("xdotool " << words << ": " << finished.err);
  REQUIRE(finished.status == 0);
  return finished.out;
}

void Desktop::resize(Size size) const {
  send(fmt::format("windowsize --sync {} {} {}", window_, size.width, size.height));
}

Image Desktop::screenshot() const {
  // The file ends with the pixels: blue, green, red and a spare byte.
  const std::string file = screen_.read("Xvfb_screen0");
  Image image{.size = screenSize};
  for (std::size_t at = file.size() - 4 * screenSize.pixels(); at < file.size(); at += 4) {
    for (const int channel : {2, 1, 0}) image.bytes.push_back(file[at + channel]);
  }
  return image;
}

void Desktop::awaitTitle(const std::string& part) const {
  std::string title;
  const bool found =
      eventually([&] { return (title = send("getwindowname " + window_)).find(part) != std::string::npos; });
  INFO("the title is " << title << ", without " << part);
  REQUIRE(found);
}

Scene Desktop::awaitView(const std::function<bool(const Scene&)>& condition) const {
  awaitFile("lyapunov/last-view.toml");
  Scene scene;
  const bool found =
      eventually([&] { return condition(scene = openScene(folder / "lyapunov/last-view.toml").scene); });
  INFO(folder.read("lyapunov/last-view.toml"));
  REQUIRE(found);
  return scene;
}

void Desktop::awaitFile(const std::string& name) const {
  INFO(name);
  REQUIRE(eventually([&] { return std::filesystem::exists(folder / name); }));
}

}  // namespace lyapunov::test
