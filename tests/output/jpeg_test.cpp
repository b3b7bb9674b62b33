#include <algorithm>
#include <cmath>

#include "engine/formats/formats.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/toml/toml_table.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

TEST_CASE("another decoder finds a JPEG's pixels and its profile", "[linux]") {
  // The second has more strips than there are restart markers.
  const SamplePicture picture(GENERATE(Size{61, 37}, Size{17, 301}), 2);
  const TempFolder folder;
  picture.write({folder / "x.JPEG"});
  const Finished decoded = run(
      {"ffmpeg", "-v", "error", "-i", "x.JPEG", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"}, folder.path());
  const Image wanted = picture.image();
  REQUIRE(decoded.out.size() == wanted.bytes.size());
  double squares = 0;
  for (std::size_t at = 0; at < wanted.bytes.size(); ++at)
    squares += std::pow(static_cast<std::uint8_t>(decoded.out[at]) - wanted.bytes[at], 2);
  // At quality 95 no quantiser's step passes 12, which leaves an error of 12 / √12 in each of Y, Cb and Cr.
  CHECK(std::sqrt(squares / static_cast<double>(wanted.bytes.size())) < 6);
  CHECK_THAT(run({"ffprobe", "-v", "error", "-show_frames", "x.JPEG"}, folder.path()).out,
             mentions("ICC profile"));
}

TEST_CASE("a JPEG carries its resolution and its scene, however long, past an editor's comment") {
  SamplePicture picture;
  picture.scene.formula = "r*sin(π*x)";
  std::string text = asciiToml(sceneToToml(picture.scene));
  // The last two just fill a comment and just overflow it.
  text.resize(GENERATE(10'000, 65'533, 65'534), '#');
  const TempFolder folder;
  const OutputOptions options{.dpi = 239.6};
  PendingFile file(folder / "x.jpg");
  const auto writer = outputFormatOf(file.path()).makeWriter({file, picture.scene, text, options});
  writer->append(
      BandEncoder(Paths{file.path()}, picture.scene).encode(picture.band(0, 37)).files.front().bytes);
  writer->complete();
  file.publish();
  CHECK(isRenderOf(folder / "x.jpg", picture.scene, {.dpi = 239.6}));
  CHECK_FALSE(isRenderOf(folder / "x.jpg", picture.scene, {.dpi = 300}));

  folder.write("edited.png", folder.read("x.jpg").insert(20, std::string("\xff\xff\xfe\0\4hi", 7)));
  const CarriedScene carried = readCarriedScene(folder / "edited.png");
  CHECK(std::ranges::count(carried.text, '#') == std::ranges::count(text, '#'));
  CHECK((sceneFromToml(carried.text, "x.jpg") == picture.scene));
  CHECK(carried.options.dpi == 240);
}

TEST_CASE("what a JPEG cannot hold, or does not, is named") {
  const TempFolder folder;
  const Paths paths{folder / "x.jpg"};
  CHECK_THROWS_WITH(Outputs(paths, {.size = {65'501, 1}}), mentions("65500"));
  CHECK_THROWS_WITH(Outputs(paths, {}, {.dpi = 70'000}), mentions("65535"));
  SamplePicture().write(paths);
  std::string bytes = folder.read("x.jpg");
  CHECK_THROWS_WITH(readCarriedScene(folder.write("cut.jpg", bytes.substr(0, 100))), mentions("cut.jpg"));
  bytes.replace(bytes.find("version"), 7, "caption");
  CHECK_THROWS_WITH(readCarriedScene(folder.write("bare.jpg", bytes)), mentions("no scene"));
}

}  // namespace lyapunov::test
