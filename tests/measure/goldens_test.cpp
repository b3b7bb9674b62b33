#include <nlohmann/json.hpp>

#include "engine/formats/formats.hpp"
#include "engine/formats/png.hpp"
#include "engine/io/open.hpp"
#include "engine/measure/golden.hpp"
#include "tests/measure/run_words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

const std::string renderTiny = "render --backend cpu --size 20x10 --iterations 40 ";

/// Each row's file and verdict. The exit status must agree with them.
std::string verdictsOf(const TempFolder& folder, const std::string& words) {
  const Finished finished = runWords(folder, "verify --backend cpu:0 --json --against " + words);
  INFO(finished.err);
  const auto report = nlohmann::json::parse(finished.out);
  std::string found;
  for (const auto& row : report.at("rows"))
    found += row.at("file").get<std::string>() + " " + row.at("verdict").get<std::string>() + ", ";
  CHECK(finished.status == (found.find(" fail, ") == std::string::npos ? 0 : 1));
  CHECK(report.at("passed") == (finished.status == 0));
  return found;
}

/// Changes the red of the first pixels, and keeps the scene.
void tamper(const TempFolder& folder, const std::string& name, std::size_t pixels, int levels) {
  Image image = readPng(folder / name);
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    std::uint8_t& red = image.bytes[3 * pixel];
    red = static_cast<std::uint8_t>(red < 128 ? red + levels : red - levels);
  }
  const Bytes bytes = encodePng(image, {readCarriedScene(folder / name).text});
  folder.write(name, std::string(bytes.begin(), bytes.end()));
}

}  // namespace

TEST_CASE("verify holds a render to a golden picture or field, and draws the difference") {
  const TempFolder folder;
  REQUIRE(runWords(folder, "render --size 40x30 --iterations 40 -o g.png -o g.npy -o g.npz").status == 0);
  CHECK(runWords(folder, "verify --backend cpu --against g.png").status == 0);
  CHECK(runWords(folder, "verify --backend cpu --against g.npz").status == 0);
  CHECK(runWords(folder, "verify --backend cpu --against g.npy --size 40x30 --iterations 40").status == 0);
  for (const std::string golden : {"g.png", "g.npy", "g.npz"}) {
    const Finished wrong = runWords(
        folder, "verify --backend cpu --size 40x30 --iterations 41 --diff d.png --against " + golden);
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.out, mentions("pixels differ"));
    CHECK(readPng(folder / "d.png").size == Size{40, 30});
  }
  CHECK_THAT(runWords(folder, "verify --against g.npy --iterations 40").err,
             mentions("g.npy is 40x30, but the scene gives 1920x1080"));
  const std::string before = folder.read("g.png");
  CHECK(runWords(folder, "verify --against g.png --diff ./g.png").status == 2);
  CHECK((folder.read("g.png") == before));
}

TEST_CASE("verify checks and names every golden, however it was given") {
  const TempFolder folder;
  const std::string small = "render --size 8x6 --iterations 40 ";
  REQUIRE(runWords(folder, small + "-o good.png -o good.npy -o good.toml -o good.tif").status == 0);
  REQUIRE(runWords(folder, small + "--pattern AAB -o other.png -o other.npy").status == 0);
  const Bytes bad = encodePng(readPng(folder / "other.png"), {folder.read("good.toml")});
  folder.write("bad.png", std::string(bad.begin(), bad.end()));
  writePng(folder / "bare.png", readPng(folder / "good.png"));

  const auto [files, verdicts] = GENERATE(table<std::string, std::string>(
      {{"good.png other.png", "good.png pass, other.png pass, "},
       {"good.png bad.png other.png", "good.png pass, bad.png fail, other.png pass, "},
       {"good.png good.tif", "good.png pass, good.tif pass, "},
       {"good.npy", "good.npy pass, "},
       {"bad.png --against good.png", "bad.png fail, good.png pass, "},
       {"good.png other.png good.toml", "good.png pass, other.png fail, "},
       {"bare.png good.png", "bare.png pass, good.png pass, "},
       {"good.npy good.png", "good.npy pass, "},
       {"good.npy --against other.png good.tif", "good.npy pass, other.png pass, "},
       {"good.npy other.npy good.toml", "good.npy pass, other.npy fail, "}}));
  INFO(files);
  CHECK(verdictsOf(folder, files) == verdicts);
}

TEST_CASE("a file that would go unchecked is refused") {
  const TempFolder folder;
  REQUIRE(runWords(folder, "render --size 8x6 --iterations 40 -o a.png -o b.png -o a.npy -o a.jpg").status ==
          0);
  CHECK_THAT(runWords(folder, "verify --backend cpu:0 --against a.png b.png").out,
             mentions("\na.png ") && mentions("\nb.png "));
  for (const char* words :
       {"verify a.png b.png", "verify --against a.npy a.png b.png", "verify --against a.png --against a.jpg",
        "verify --against a.png missing.png", "verify --against a.png b.png --against a.png --diff b.png"}) {
    INFO(words);
    CHECK(runWords(folder, words + std::string(" --backend cpu:0")).status == 2);
  }
  CHECK_THAT(runWords(folder, "bench --baseline a.json --baseline b.json").err, mentions("name one file"));
}

TEST_CASE("a folder's goldens are each reported, and the failures drawn") {
  const TempFolder folder;
  folder.write("g/deep/.hidden.png", "");
  REQUIRE(runWords(folder, renderTiny + "-o g/a.png -o g/a.npy -o g/deep/a.png -o g/b.tif").status == 0);
  REQUIRE(
      runWords(folder, renderTiny + "--pattern AAB --depth 16 -o g/c.TIFF -o g/d.npy -o g/d.toml").status ==
      0);
  const std::string others = "g/a.npy pass, g/a.png pass, g/b.tif pass, g/c.TIFF pass, g/d.npy pass, ";
  const std::string good = folder.read("g/deep/a.png");
  tamper(folder, "g/deep/a.png", 1, 9);
  CHECK(verdictsOf(folder, "g --diff g/out") == others + "g/deep/a.png fail, ");
  CHECK(readPng(folder / "g/out/a.png-2-expected.png") == readPng(folder / "g/deep/a.png"));
  CHECK(readPng(folder / "g/out/a.png-2-cpu0-actual.png") == readPng(folder / "g/a.png"));
  CHECK(readPng(folder / "g/out/a.png-2-cpu0-difference.png").bytes[0] == 255);

  folder.write("g/deep/a.png", good);
  CHECK(verdictsOf(folder, "g --diff g/out") == others + "g/deep/a.png pass, ");
  CHECK(std::filesystem::is_empty(folder / "g/out"));
  CHECK(runWords(folder, "verify --against g --diff g/").status == 2);
  CHECK(runWords(folder, "verify --against g g/d.toml").status == 2);
}

TEST_CASE("a folder fails if it has no golden, or one that cannot be checked") {
  const TempFolder folder;
  folder.write("g/notes.txt", "");
  CHECK(verdictsOf(folder, "g") == "g fail, ");
  REQUIRE(runWords(folder, renderTiny + "-o g/good.png -o g/lone.npy -o whole.tif").status == 0);
  writePng(folder / "g/bare.png", readPng(folder / "g/good.png"));
  folder.write("g/cut.tif", folder.read("whole.tif").substr(0, 300));
  const std::string bare = folder.read("g/bare.png");
  for (const std::string words : {"g", "g --update"})
    CHECK(verdictsOf(folder, words) == "g/bare.png fail, g/cut.tif fail, g/good.png pass, g/lone.npy fail, ");
  CHECK(runWords(folder, "verify --update --against g/bare.png g/good.png").status == 2);
  CHECK((folder.read("g/bare.png") == bare));
}

TEST_CASE("a TIFF of 16 bits is held to all of them") {
  const TempFolder folder;
  REQUIRE(runWords(folder, renderTiny + "--depth 16 -o g.tif").status == 0);
  CHECK(verdictsOf(folder, "g.tif --offset 0.00001") == "g.tif fail, ");
  CHECK(verdictsOf(folder, "g.tif --range -5.001:1") == "g.tif fail, ");
  CHECK(verdictsOf(folder, "g.tif --range -5.001:1 --tolerance 1") == "g.tif pass, ");
}

TEST_CASE("the tolerance is in colour levels, or a share of the pixels") {
  const TempFolder folder;
  REQUIRE(runWords(folder, renderTiny + "-o g.png").status == 0);
  tamper(folder, "g.png", 4, 3);
  for (const std::string tolerance : {"3", "2%"})
    CHECK(verdictsOf(folder, "g.png --tolerance " + tolerance) == "g.png pass, ");
  CHECK(verdictsOf(folder, "g.png --tolerance 2 --tolerance 1.9%") == "g.png fail, ");
  for (const std::string tolerance : {"-1", "255", "0.5", "100%", "0,5%", "%"})
    CHECK(runWords(folder, "verify --against g.png --tolerance " + tolerance).status == 2);
}

TEST_CASE("a solid block of wrong pixels is not within rounding") {
  const TempFolder folder;
  REQUIRE(runWords(folder, "render --backend cpu --preset swallow --size 320x180 -o g.png").status == 0);
  const Scene scene = openScene(folder / "g.png").scene;
  // The last patch has a noisy pixel in it.
  const auto [left, top, side] =
      GENERATE(table<std::size_t, std::size_t, std::size_t>({{100, 60, 5}, {100, 60, 16}, {10, 10, 5}}));
  Image image = readPng(folder / "g.png");
  for (std::size_t row = top; row < top + side; ++row) {
    for (std::size_t column = left; column < left + side; ++column)
      std::ranges::copy(std::array<std::uint8_t, 3>{255, 0, 255}, &image.bytes[3 * (row * 320 + column)]);
  }
  writePng(folder / "bad.png", image);
  Golden golden(folder / "bad.png", scene);
  const Crew processor{{allDevices().front()}};
  CHECK_THAT(golden.compareWithinRounding(processor, processor, {}, {}).fault, mentions("solid patch"));
  CHECK(golden.compareWithinRounding(processor, processor, {.share = 0.005}, {}).fault.empty());
}

TEST_CASE("verify --update draws again only the goldens that differ, as render would") {
  const TempFolder folder;
  folder.write("g/notes.txt", "");
  REQUIRE(runWords(folder, renderTiny + "--depth 16 --dpi 254 -o g/a.png -o g/b.png -o g/c.tif -o g/a.npy")
              .status == 0);
  tamper(folder, "g/a.png", 1, 1);
  CHECK(verdictsOf(folder, "g --update") == "g/a.npy pass, g/a.png updated, g/b.png pass, g/c.tif pass, ");
  CHECK(readPng(folder / "g/a.png") == readPng(folder / "g/b.png"));

  const std::string larger = " --size 24x10";
  REQUIRE(
      runWords(folder, "render g/b.png --depth 16 --dpi 254 -o b.png -o c.tif -o a.npy" + larger).status ==
      0);
  CHECK(verdictsOf(folder, "g --update" + larger) ==
        "g/a.npy updated, g/a.png updated, g/b.png updated, g/c.tif updated, ");
  for (const std::string name : {"a.npy", "b.png", "c.tif"})
    CHECK((folder.read("g/" + name) == folder.read(name)));
  CHECK(verdictsOf(folder, "new.png --preset swallow --size 8x8 --update") == "new.png updated, ");
  CHECK(verdictsOf(folder, "new.png") == "new.png pass, ");
}

TEST_CASE("verify --update does not part a field from the scene file beside it") {
  const TempFolder folder;
  folder.write("g/notes.txt", "");
  REQUIRE(runWords(folder, renderTiny + "-o g/a.npy -o g/a.toml").status == 0);
  CHECK(verdictsOf(folder, "g --update --pattern AAAB") == "g/a.npy fail, ");
  CHECK(verdictsOf(folder, "g --update") == "g/a.npy pass, ");
}

TEST_CASE("an earlier run's differences are not taken for goldens") {
  const TempFolder folder;
  folder.write("g/notes.txt", "");
  REQUIRE(runWords(folder, renderTiny + "-o g/my-actual.png").status == 0);
  CHECK(verdictsOf(folder, "g --pattern AAAB --diff g/differences") == "g/my-actual.png fail, ");
  CHECK(verdictsOf(folder, "g") == "g/my-actual.png pass, ");
}

TEST_CASE("verify --update leaves alone what it cannot read as a golden") {
  const TempFolder folder;
  REQUIRE(runWords(folder, "curve --pattern B --size 20 -o curve.npz").status == 0);
  const std::string before = folder.read("curve.npz");
  CHECK(verdictsOf(folder, "curve.npz --update") == "curve.npz fail, ");
  CHECK((folder.read("curve.npz") == before));
}

TEST_CASE("a file's name stays text in the terminal, in JUnit's XML and on the page", "[linux]") {
  const TempFolder folder;
  folder.write("g/notes.txt", "");
  REQUIRE(runWords(folder, renderTiny + "-o g/good.png -o bad.png").status == 0);
  tamper(folder, "bad.png", 5, 9);
  folder.write("g/<b>\"&\x1b[2J\xff.png", folder.read("bad.png"));
  const Finished finished =
      runWords(folder, "verify --backend cpu:0 --against g --junit r.xml --html r.html");
  CHECK(finished.status == 1);
  CHECK_THAT(finished.out, mentions("g/<b>\"& [2J"));
  const Finished parsed = run({"python3", "-c", R"(
import xml.etree.ElementTree as tree
root = tree.parse('r.xml').getroot()
print(root.get('tests'), root.get('failures'))
for case in root.iter('testcase'): print(ascii(case.get('classname')), [part.get('message') for part in case.iter('failure')])
)"},
                              folder.path());
  CHECK(parsed.out ==
        "2 1\n'g/<b>\"& [2J\\ufffd.png' ['5 pixels differ, by up to 9 colour levels']\n'g/good.png' []\n");
  const std::string page = folder.read("r.html");
  CHECK_THAT(page,
             mentions("1 of 2 goldens failed") && mentions("g/&lt;b&gt;&quot;&amp; [2J\uFFFD.png</summary>"));
  CHECK_THAT(page, mentions("alt=\"Difference\" src=\"data:image/png;base64,iVBOR") && !mentions("http"));
  CHECK(runWords(folder, "verify --against g --html g/good.png").status == 2);
}

TEST_CASE("no report replaces a golden or a scene") {
  const TempFolder folder;
  folder.write("g/notes.txt", "");
  REQUIRE(runWords(folder, renderTiny + "-o g/a.png -o g/b.png -o g/bare.toml -o other.png").status == 0);
  writePng(folder / "g/bare.png", readPng(folder / "g/a.png"));
  for (const std::string name : {"g/b.png", "g/bare.png", "other.png"}) {
    const std::string before = folder.read(name);
    for (const char* option : {"--diff", "--html", "--junit"}) {
      INFO(option << " " << name);
      CHECK(runWords(folder, fmt::format("verify --backend cpu:0 --against g {} {}", option, name)).status ==
            2);
      CHECK((folder.read(name) == before));
    }
    CHECK(runWords(folder, "verify --backend cpu:0 --against g/a.png --diff " + name).status == 2);
  }
  for (int again = 0; again < 2; ++again)
    CHECK(verdictsOf(folder, "g --diff g/worst.png") == "g/a.png pass, g/b.png pass, g/bare.png pass, ");
}

TEST_CASE("a golden among the differences is checked and kept, whatever its name") {
  const TempFolder folder;
  folder.write("g/sub/notes.txt", "");
  REQUIRE(runWords(folder, renderTiny + "-o g/a.png -o g/sub/b.png -o g/sub/a.png-expected.png").status == 0);
  tamper(folder, "g/sub/b.png", 1, 9);
  for (int again = 0; again < 2; ++again)
    CHECK(verdictsOf(folder, "g --diff g/sub") ==
          "g/a.png pass, g/sub/a.png-expected.png pass, g/sub/b.png fail, ");
}

}  // namespace lyapunov::test
