#include <csignal>
#include <nlohmann/json.hpp>

#include "engine/formats/png.hpp"
#include "engine/io/open.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

const std::string smallZoom = "lyapunov animate classic swallow --size 64x48 ";

nlohmann::json framesReport(const TempFolder& folder, const std::string& line) {
  const Finished finished = shell(folder, line + " --json");
  REQUIRE(finished.status == 0);
  return nlohmann::json::parse(finished.out).at("frames");
}

/// Runs `line` with a script in ffmpeg's place.
Finished withFfmpeg(const TempFolder& folder, const std::string& script, const std::string& line) {
  const TempFolder programs;
  std::filesystem::permissions(programs.write("ffmpeg", "#!/bin/sh\n" + script),
                               std::filesystem::perms::owner_all);
  return shell(folder, "PATH=" + programs.path().string() + ":$PATH; " + line);
}

}  // namespace

TEST_CASE("the first and last frames equal the stills, and each frame carries its scene") {
  const TempFolder folder;
  succeed(folder, "lyapunov render --size 64x48 --samples 2 -o first.png");
  succeed(folder,
          "lyapunov render first.png --a 3.8:3.9 --rotate 30 --palette ember -o last.toml -o last.png");
  succeed(folder, "lyapunov animate first.png last.toml --frames 5 --ease in-out -o new/frames/%04d.png");
  CHECK(succeed(folder, "ls -A new/frames | xargs") == "0000.png 0001.png 0002.png 0003.png 0004.png\n");
  succeed(folder, "cmp first.png new/frames/0000.png && cmp last.png new/frames/0004.png");
  succeed(folder, "lyapunov render new/frames/0002.png -o again.png && cmp again.png new/frames/0002.png");
}

TEST_CASE("a surveyed film has its stills as keyframes, and the same frames in any part") {
  const TempFolder folder;
  succeed(folder, "lyapunov render --size 32x18 -o wide.png");
  folder.write(
      "deep.toml",
      "version = 2\npattern = 'AABBABBB'\na = [2.618, 2.621]\nb = [3.722, 3.725]\nsize = [32, 18]\n");
  succeed(folder, "lyapunov render deep.toml -o deep.png");
  const std::string film =
      "lyapunov animate wide.png deep.toml wide.png --durations 0.4,auto --frames 5 --holds 0,0.2,0 --fps "
      "10 ";
  CHECK_THAT(succeed(folder, film + "-o whole/%d.png"),
             mentions("frames 0 to 10") && mentions("iterations 2000 to "));
  succeed(folder, "cmp wide.png whole/0.png && cmp deep.png whole/4.png && cmp deep.png whole/6.png");
  succeed(folder, film + "--only 9 -o %d.png && cmp 9.png whole/9.png");
  succeed(folder, "lyapunov render whole/3.png -o again.png && cmp again.png whole/3.png");
  CHECK(framesReport(folder, film + "--only 1:3 -o whole/%d.png").at("kept") == 3);
}

TEST_CASE("a sweep varies a letter, x0 or a parameter") {
  const auto second = [](const std::string& options) {
    const TempFolder folder;
    succeed(folder, "lyapunov animate --frames 5 -o %d.toml " + options);
    return openScene(folder / "1.toml").scene;
  };
  CHECK(second("--pattern ABC --sweep c=3:4").rates[2] == 3.25);
  CHECK(second("swallow --sweep x0=0.5:0.25").x0 == 0.4375);
  CHECK(second("--formula 'k*sin(x+r)^2' --sweep k=-2:2").parameters.at("k") == -1);
  CHECK(second("--morph-to AAB --sweep morph=0:1").morph == 0.25);
  const std::string both = "--pattern ABC --c 1 --formula 'c*sin(x+r)' --param c=1 --sweep ";
  CHECK(second(both + "c=3:4").parameters.at("c") == 3.25);
  CHECK(second(both + "C=3:4").rates[2] == 3.25);
}

TEST_CASE("a killed sequence resumes to the same files") {
  const TempFolder folder;
  const std::string film =
      "lyapunov animate classic swallow --size 96x64 --iterations 20000 --frames 100 --backend cpu ";
  {
    Process process({"sh", "-c", "exec " + builtProgram("") + film + "--threads 1 -o killed/%d.png"},
                    folder.path());
    REQUIRE(eventually([&] { return std::filesystem::exists(folder / "killed/3.png"); }));
    process.signal(SIGKILL);
    REQUIRE(process.wait().status == 128 + SIGKILL);
  }
  const nlohmann::json frames = framesReport(folder, film + "-o killed/%d.png");
  CHECK(frames.at("kept") >= 4);
  CHECK(frames.at("rendered") > 0);
  REQUIRE(shell(folder, film + "-o whole/%d.png").status == 0);
  succeed(folder, "diff -r -x '.*.part' killed whole");
}

TEST_CASE("a rerun draws again only the frames that are missing, damaged or of another scene") {
  const TempFolder folder;
  const std::string film = smallZoom + "--frames 6 -o f/%d.png -o f/%d.tif";
  succeed(folder, film + " && cp -r f whole");
  succeed(folder, "rm f/1.tif && truncate -s -20 f/2.png && cp f/0.png f/3.png");
  for (const char* name : {"f/4.png", "f/5.tif"}) {
    std::string bytes = folder.read(name);
    bytes[name[4] == 'p' ? bytes.size() - 40 : 40] ^= 4;  // Among the pixels.
    folder.write(name, bytes);
  }
  CHECK(framesReport(folder, film).at("rendered") == 5);
  succeed(folder, "diff -r f whole");
  CHECK(framesReport(folder, film + " --palette grey").at("rendered") == 6);
  CHECK_THAT(shell(folder, film + " --frames 5").err, mentions("f/5.png is past this film's last frame"));
}

TEST_CASE("a rerun keeps only frames of the same depth and resolution") {
  const TempFolder folder;
  const std::string film = smallZoom + "--frames 2 --backend cpu --iterations 200 --formula 'r·sin(π·x)/4' ";
  for (const char* options : {"-o %d.png", "-o %d.png --dpi 300", "-o %d.png --dpi 300.1", "-o %d.png",
                              "-o %d.tif", "-o %d.tif --depth 16", "-o %d.tif --dpi 300.1", "-o %d.tif"}) {
    INFO(options);
    CHECK(framesReport(folder, film + options).at("rendered") == 2);
    CHECK(framesReport(folder, film + options).at("kept") == 2);
  }
}

TEST_CASE("parts rendered with only add up to the whole, and make a video without rendering again") {
  const TempFolder folder;
  const std::string film = smallZoom + "--frames 6 ";
  succeed(folder, film + "-o whole/%d.png -o whole.mp4");
  succeed(folder, film + "--only 2:4 -o parts/%d.png");
  CHECK(succeed(folder, "ls parts | xargs") == "2.png 3.png 4.png\n");
  succeed(folder,
          film + "--only 0:1 -o parts/%d.png && " + film + "--only 5 -o parts/%d.png && diff -r parts whole");
  CHECK(framesReport(folder, film + "-o parts/%d.png -o parts.mp4").at("kept") == 6);
  succeed(folder, "cmp parts.mp4 whole.mp4");
}

TEST_CASE("videos have their frames, rate and colour tags") {
  const TempFolder folder;
  succeed(folder, smallZoom + "--frames 7 --fps 25 -o './-a $(b); 5%.MP4' -o http:z.webm -o z.gif");
  const auto probe = [&](const std::string& name) {
    return succeed(folder, "ffprobe -v error -count_frames -show_streams " + name);
  };
  const std::string tags =
      "color_range=tv\ncolor_space=smpte170m\ncolor_transfer=iec61966-2-1\ncolor_primaries=bt709";
  CHECK_THAT(probe("./-a*"), mentions("codec_name=h264") && mentions("pix_fmt=yuv420p") && mentions(tags));
  CHECK_THAT(probe("./http:z.webm"),
             mentions("codec_name=vp9") && mentions("pix_fmt=yuv420p") && mentions(tags));
  for (const char* name : {"./-a*", "./http:z.webm", "z.gif"}) {
    CHECK_THAT(probe(name), mentions("width=64\nheight=48") && mentions("nb_read_frames=7\n") &&
                                mentions("r_frame_rate=25/1"));
  }
  CHECK(folder.names().size() == 3);
}

TEST_CASE("a decoded video has the stills' colours, in order") {
  const TempFolder folder;
  // Smooth and saturated, so that a wrong matrix or range would show and compression does not.
  succeed(folder, "lyapunov render --a 1.1:1.3 --b 1.1:1.3 --size 64x48 -o a.toml");
  succeed(folder, "lyapunov render a.toml --a 1.6:1.8 --b 1.6:1.8 --palette jade -o b.toml");
  succeed(folder,
          "lyapunov animate a.toml b.toml --frames 5 --quality 100 -o %d.png -o v.mp4 -o v.webm -o v.gif");
  for (const std::string name : {"v.mp4", "v.webm", "v.gif"}) {
    const std::string decoded =
        succeed(folder, "ffmpeg -v error -i " + name +
                            " -sws_flags accurate_rnd+full_chroma_int -vsync 0 -f rawvideo -pix_fmt rgb24 -");
    const std::size_t frameBytes = std::size_t{64} * 48 * 3;
    REQUIRE(decoded.size() == 5 * frameBytes);
    for (std::size_t frame = 0; frame < 5; ++frame) {
      const Image still = readPng(folder / (std::to_string(frame) + ".png"));
      double error = 0;
      for (std::size_t at = 0; at < frameBytes; ++at) {
        error += std::abs(still.bytes[at] - static_cast<std::uint8_t>(decoded[frame * frameBytes + at]));
      }
      CAPTURE(name, frame);
      CHECK(error / frameBytes < 1.5);
    }
  }
}

TEST_CASE("a higher quality makes a larger video") {
  const TempFolder folder;
  succeed(folder, smallZoom + "--frames 4 --quality 0 -o low.mp4 -o low.webm -o low.gif");
  succeed(folder, smallZoom + "--frames 4 --quality 100 -o high.mp4 -o high.webm -o high.gif");
  for (const std::string extension : {".mp4", ".webm", ".gif"}) {
    CHECK(folder.read("high" + extension).size() > 2 * folder.read("low" + extension).size());
  }
}

TEST_CASE("a missing or failing ffmpeg gets one message and leaves the old file") {
  const TempFolder folder;
  folder.write("v.mp4", "precious");
  const std::string film =
      "lyapunov animate classic swallow --size 320x240 --iterations 20 --frames 100 -o v.mp4";
  CHECK_THAT(onlyMessage(shell(folder, "PATH=$0 " + film), 1), mentions("ffmpeg program is not on PATH"));
  CHECK_THAT(onlyMessage(withFfmpeg(folder, "echo 'Unknown encoder' >&2; exit 1", film), 1),
             mentions("'v.mp4'") && mentions("Unknown encoder"));
  CHECK_THAT(onlyMessage(withFfmpeg(folder, "cat >/dev/null; echo half; exit 3", film), 1),
             mentions("status 3"));
  CHECK_THAT(onlyMessage(shell(folder, "ulimit -f 4; " + film + " --frames 4"), 1),
             mentions("File too large"));
  CHECK_THAT(onlyMessage(withFfmpeg(folder, "cat >/dev/null", film), 1), mentions("wrote nothing"));
  CHECK_THAT(onlyMessage(withFfmpeg(folder, "kill -TERM $$", film), 1), mentions("killed by signal 15"));
  CHECK_THAT(onlyMessage(withFfmpeg(folder, "kill -TERM $PPID; sleep 600", film), 130),
             mentions("interrupted"));
  CHECK_THAT(onlyMessage(withFfmpeg(folder, "cat >/dev/null; kill -TERM $PPID; sleep 600", film), 130),
             mentions("interrupted"));
  CHECK(folder.read("v.mp4") == "precious");
  CHECK(folder.names().size() == 1);
}

TEST_CASE("bad input to animate gets one message and makes nothing") {
  const std::string zoom = "classic swallow ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {zoom + "-o v.mp4 --durations 1,2", "the film has 1 leg;"},
      {zoom + "-o v.mp4 --durations 0", "--durations: 0 is out of range"},
      {zoom + "-o v.mp4 --durations 2 --frames 9", "every leg has a duration"},
      {zoom + "-o v.mp4 --holds 1,-1", "--holds: -1 is out of range"},
      {zoom + "-o v.mp4 --holds 1,2,3", "2 keyframes"},
      {zoom + "-o v.mp4 --holds 20000", "past the limit"},
      {"classic -o v.mp4", "two or more scenes"},
      {"classic none.toml -o v.mp4", "none.toml"},
      {zoom, "no output"},
      {zoom + "-o v.avi", "neither a video nor numbered"},
      {zoom + "-o f/%d.bmp", ".bmp"},
      {zoom + "-o f/%d.png --depth 16", "--depth"},
      {zoom + "-o f/v.mp4", "no folder"},
      {zoom + "-o v.mp4 --size 65x48", "use 66x48"},
      {zoom + "-o v.webm --size 20000x2", "16384"},
      {zoom + "-o v.gif --fps 60", "up to 50"},
      {zoom + "-o v.mp4 --fps 0", "--fps"},
      {zoom + "-o v.mp4 --quality 101", "--quality"},
      {zoom + "-o v.mp4 --frames 1", "--frames"},
      {zoom + "-o v.mp4 --frames 1e7", "1000000"},
      {zoom + "-o v.mp4 --ease soft", "in-out"},
      {zoom + "-o f/%d.png --only 100:120", "0 to 119"},
      {zoom + "-o f/%d.png --only 5:4", "--only"},
      {zoom + "-o v.mp4 --sweep x0=0.1:0.2", "one scene"},
      {"-o v.mp4 --sweep c=3:4", "no letter"},
      {"-o v.mp4 --sweep k=3:4", "--sweep: 'k'"},
      {"-o v.mp4 --sweep x0", "as in c=3:4"},
      {"-o v.mp4 --map gauss --sweep x0=-1:1 --warmup 0 --frames 3", "frame 1: --warmup"},
      {"-o v.mp4 --sweep x0=0.25:0.75 --warmup 0 --frames 3", "frame 1: --warmup"}};
  for (const auto& [arguments, cause] : cases) {
    INFO(arguments);
    const TempFolder folder;
    CHECK_THAT(onlyMessage(shell(folder, "lyapunov animate " + arguments), 2), mentions(cause));
    CHECK(folder.names().empty());
  }
}

TEST_CASE("bookmarks bring their holds and durations, and one that is no keyframe is left out") {
  const TempFolder folder;
  folder.write("1.toml", "# Duration: 0.5 s\na = [2, 4]\n");
  folder.write("2.toml", "# Not a keyframe.\na = [2.5, 4]\n");
  folder.write("3.toml", "# Hold: 0.3 s\n# Duration: 9 s\na = [3, 4]\n");
  const std::string film = "lyapunov animate --size 4x4 --fps 10 1.toml 2.toml ";
  const auto frames = [&](const std::string& words) { return framesReport(folder, film + words); };
  CHECK_THAT(shell(folder, film + "3.toml --json").err, mentions("2.toml is left out"));
  CHECK(frames("3.toml").at("keyframes") == std::vector{0, 5});
  CHECK(frames("3.toml").at("total") == 9);
  CHECK(frames("3.toml --holds 0 --durations 0.2").at("total") == 3);
  CHECK(frames("3.toml --holds \"0,0.1 s\" --durations 1s").at("total") == 12);
  CHECK(frames("3.toml --frames 4").at("total") == 7);
  // Without it there would be no film.
  CHECK(frames("").at("keyframes") == std::vector{0, 5});
}

TEST_CASE("a scene that is saved over a bookmark keeps its marks") {
  const TempFolder folder;
  const std::string marks = "# Not a keyframe.\n# Hold: 1.5 s\n# Duration: 2 s\n";
  folder.write("a.toml", marks + "version = 1\na = [3, 4]\n");
  succeed(folder, "lyapunov render a.toml --palette jade -o a.toml -o b.toml");
  CHECK(folder.read("a.toml") == marks + folder.read("b.toml"));
}

TEST_CASE("a keyframe's times may be typed loosely, and one that is unclear gets a warning") {
  const TempFolder folder;
  folder.write("2.toml", "a = [3, 4]\n");
  const auto filmFrom = [&](const std::string& head) {
    folder.write("1.toml", head + "a = [2, 4]\n");
    return std::string("lyapunov animate --size 4x4 --fps 10 1.toml 2.toml");
  };
  for (const char* head : {"# Hold: 2 s\n# Duration: 0.5 s\n", "# Duration: 0.5 s\r\n# Hold: 2 s\r\n",
                           "\xEF\xBB\xBF# My view\n\n  #hold 2\n## DURATION = .5 seconds. \n",
                           "# Hold for 2 s\n# To next: 0.5 s\n", "# Holds: 2\n# Durations: 0.5\n",
                           "b = [2, 4]\n# Hold: 2 s\n# Duration: 0.5 s\n"}) {
    INFO(head);
    CHECK(framesReport(folder, filmFrom(head)).at("total") == 26);
    CHECK_THAT(shell(folder, filmFrom(head) + " --json").err, !mentions("warning"));
  }
  for (const std::string line :
       {"# Hold: 2 min", "# Hold: 1,5 s", "# Hold: -1 s", "# Hold: 3601 s", "# Hold: 1e999 s", "# Hold: 0:30",
        "# Duration: 1 s", "b = [2, 4] # Hold: 2 s"}) {
    INFO(line);
    const std::string film = filmFrom("# Duration: 0.5 s\n" + line + "\n");
    CHECK(framesReport(folder, film).at("total") == 6);
    CHECK_THAT(shell(folder, film + " --json").err, mentions("1.toml:2: this time is ignored"));
  }
  CHECK_THAT(shell(folder, filmFrom("# Holding the camera still\n# Duration: short\n") + " --json").err,
             !mentions("warning"));
}

TEST_CASE("a sweep turns the picture or the light, and a whole turn is a loop") {
  const TempFolder folder;
  const std::string name = GENERATE("rotate", "light-angle");
  succeed(folder,
          "lyapunov animate --size 4x4 --relief 1 --iterations 300 --range -5:1 --frames 4 --loop "
          "-o %d.toml --sweep " +
              name + "=0:360");
  const Scene last = openScene(folder.path() / "3.toml").scene;
  CHECK_THAT(name == "rotate" ? last.view.rotation : last.lighting.angle, WithinRel(270, 1e-9));
}

}  // namespace lyapunov::test
