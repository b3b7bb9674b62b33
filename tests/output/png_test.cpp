#include "engine/formats/png.hpp"

#include <algorithm>
#include <bit>

#include "engine/base/parallel.hpp"
#include "engine/files/deflate.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/scene_toml.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

std::string asText(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

/// A PNG with one more chunk, after its pixels.
std::string pngWithChunk(const std::string& type, const std::string& data) {
  Bytes chunk;
  appendBigEndian(chunk, static_cast<std::uint32_t>(data.size()));
  appendBytes(chunk, bytesOf(type + data));
  appendBigEndian(chunk, crcOf(bytesOf(type + data)));
  std::string file = asText(encodePng(SamplePicture().image()));
  return file.insert(file.size() - 12, asText(chunk));
}

}  // namespace

TEST_CASE("a PNG holds its pixels and scene, is tagged sRGB, and passes pngcheck", "[linux]") {
  const SamplePicture picture(GENERATE(Size{1, 1}, Size{1, 300}, Size{61, 37}, Size{701, 433}));
  const TempFolder folder;
  picture.write({folder / "x.png"}, {.dpi = 254});
  CHECK((readPng(folder / "x.png") == picture.image()));
  CHECK(readCarriedScene(folder / "x.png").text == sceneToToml(picture.scene));
  const Finished check = run({"pngcheck", "-v", "x.png"}, folder.path());
  CHECK(check.status == 0);
  CHECK_THAT(check.out, mentions("chunk sRGB") && mentions("10000x10000 pixels/meter"));
}

TEST_CASE("a scene goes into a tEXt chunk as ASCII, and is still read from iTXt as UTF-8") {
  const TempFolder folder;
  const std::string text = "formula = \"r*sin(π*x)\"";
  const std::string file = asText(encodePng(SamplePicture().image(), {.sceneText = text}));
  CHECK(file.find(std::string("tEXtlyapunov-scene\0", 19) + R"x(formula = "r*sin(\U000003C0*x)")x") !=
        std::string::npos);
  const auto old =
      folder.write("old.png", pngWithChunk("iTXt", "lyapunov-scene" + std::string(5, '\0') + text));
  CHECK(readCarriedScene(old).text == text);
  CHECK(sceneFromToml(readCarriedScene(folder.write("x.png", file)).text, "x") == sceneFromToml(text, "x"));
}

TEST_CASE("an RGBA image can be saved") {
  const TempFolder folder;
  const SamplePicture picture;
  writePng(folder / "x.png", picture.image(PixelFormat::Rgba8));
  CHECK((readPng(folder / "x.png") == picture.image()));
}

TEST_CASE("pieces that are deflated apart inflate as one stream, whatever blocks they end in") {
  std::minstd_rand random(5);
  for (int round = 0; round < 24; ++round) {
    // Stretches of constant, skewed and incompressible bytes bring out long matches, long codes and stored
    // blocks.
    std::string input;
    const std::size_t size = round == 0 ? 768 << 10 : 1 + random() % 900'000;
    while (input.size() < size) {
      const auto kind = round < 3 ? round : random() % 4;
      std::string stretch(1 + random() % 90'000, 'a');
      if (kind == 1)
        std::generate(stretch.begin(), stretch.end(), [&] { return static_cast<char>(random() >> 8); });
      if (kind == 2)
        std::generate(stretch.begin(), stretch.end(),
                      [&] { return static_cast<char>(std::countr_zero(random())); });
      input += kind == 3 ? input.substr(input.size() - std::min<std::size_t>(input.size(), random() % 32768))
                         : stretch;
    }
    input.resize(size);
    CAPTURE(round);
    DeflateJoiner joiner;
    for (ByteSpan rest = bytesOf(input); !rest.empty();) {
      const std::size_t length = std::min<std::size_t>(rest.size(), 1 + random() % (2 << random() % 19));
      joiner.add(deflatedPiece(rest.first(length)));
      rest = rest.subspan(length);
    }
    joiner.finish();
    CHECK((inflated(asText(joiner.stream), size) == input));
  }
}

TEST_CASE("noise of any length deflates to within the bound") {
  std::minstd_rand random(7);
  for (const std::size_t size : {0, 1, 3, 4, 17, 300, 32767, 65535, 65536, 400'000}) {
    std::string input(size, 0);
    std::generate(input.begin(), input.end(), [&] { return static_cast<char>(random() >> 8); });
    CAPTURE(size);
    const Bytes stream = deflated(bytesOf(input));
    CHECK(stream.size() <= deflateBound(size));
    CHECK((inflated(asText(stream), size) == input));
  }
}

TEST_CASE("the same bytes deflate alike wherever the compressor lies in memory") {
  std::string input = "xy";
  while (input.size() < 250) input += "0123456789";
  const Bytes first = deflated(bytesOf(input));
  CHECK(first.size() < input.size() / 2);
  std::vector<std::unique_ptr<char[]>> taken;
  int others = 0;
  for (int round = 0; round < 1500; ++round) {
    taken.push_back(std::make_unique_for_overwrite<char[]>(70'000));
    others += deflated(bytesOf(input)) == first ? 0 : 1;
  }
  CHECK(others == 0);
}

TEST_CASE("a PNG's bytes do not depend on the number of threads") {
  const Image image = SamplePicture({701, 433}).image();
  Bytes alone;
  withThreads(1, [&] { alone = encodePng(image); });
  CHECK((alone == encodePng(image)));
}

TEST_CASE("a scene is found in whichever text chunk an editor moved it to") {
  const std::string keyword = std::string(pngSceneKeyword) + '\0';
  const std::string packed = asText(deflated(bytesOf("version = 1")));
  const auto [type, data] =
      GENERATE_COPY(table<std::string, std::string>({{"tEXt", "version = 1"},
                                                     {"zTXt", '\0' + packed},
                                                     {"iTXt", std::string("\1\0en\0scene\0", 11) + packed}}));
  const TempFolder folder;
  CHECK(readCarriedScene(folder.write("x.png", pngWithChunk(type, keyword + data))).text == "version = 1");
}

TEST_CASE("a PNG that cannot give a scene says why") {
  const TempFolder folder;
  SamplePicture().write({folder / "whole.png"});
  std::string whole = folder.read("whole.png");
  for (const std::size_t size :
       {std::size_t{3}, std::size_t{20}, std::size_t{300}, whole.size() / 2, whole.size() - 1}) {
    const auto path = folder.write("cut.png", whole.substr(0, size));
    CHECK_THROWS_WITH(readCarriedScene(path).text, mentions("cut.png") && mentions("truncated"));
    CHECK_THROWS_WITH(readPng(path), mentions("truncated"));
  }
  CHECK_THROWS_WITH(
      readCarriedScene(folder.write("x.png", pngWithChunk("tEXt", std::string("Title\0Gold", 10)))).text,
      mentions("no scene"));
  CHECK_THROWS_WITH(readCarriedScene(folder.write("x.png", "GIF89a")).text, mentions("not a PNG"));
  CHECK_THROWS_WITH(readCarriedScene(folder.write("x.png", "")).text, mentions("empty"));
  CHECK_THROWS_WITH(readCarriedScene(folder / "missing.png").text, mentions("No such file"));
  whole[whole.find("iterations = 2000") + 13] = '3';
  CHECK_THROWS_WITH(readCarriedScene(folder.write("x.png", whole)).text, mentions("damaged"));
}

}  // namespace lyapunov::test
