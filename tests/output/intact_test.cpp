#include <tiffio.h>

#include "engine/formats/formats.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/scene_toml.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

std::vector<std::uint32_t> shownByLibtiff(const std::filesystem::path& path) {
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(path.string().c_str(), "r"), TIFFClose);
  std::vector<std::uint32_t> pixels(std::size_t{29} * 37);
  REQUIRE((tiff && TIFFReadRGBAImage(tiff.get(), 29, 37, pixels.data(), 1) == 1));
  return pixels;
}

}  // namespace

TEST_CASE("a picture with a flipped bit, a zeroed block or a lost end is not a render of its scene") {
  const std::string name = GENERATE("x.png", "x.tif", "x.jpg");
  const SamplePicture picture({29, 37});
  const TempFolder folder;
  picture.write({folder / name});
  REQUIRE(isRenderOf(folder / name, picture.scene, {}));
  const std::string whole = folder.read(name);
  const auto passes = [&](const std::string& bytes) {
    std::filesystem::remove(folder / name);
    return isRenderOf(folder.write(name, bytes), picture.scene, {});
  };
  const std::vector<std::uint32_t> shown =
      name == "x.tif" ? shownByLibtiff(folder / name) : std::vector<std::uint32_t>{};
  for (std::size_t at = 0; at < whole.size(); at += 3) {
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    CAPTURE(at);
    // No checksum covers a TIFF's padding and remarks, which change nothing that a reader shows.
    CHECK((!passes(flipped) || (name == "x.tif" && shownByLibtiff(folder / name) == shown)));
  }
  for (std::size_t at = 0; at + 512 <= whole.size(); at += 512) {
    CAPTURE(at);
    CHECK_FALSE(passes(std::string(whole).replace(at, 512, 512, '\0')));
    CHECK_FALSE(passes(whole.substr(0, at)));
  }
  CHECK_FALSE(passes(whole.substr(0, whole.size() - 1)));
}

TEST_CASE("a PNG of another size is not a render of the scene that it carries") {
  const SamplePicture picture({6, 4});
  const TempFolder folder;
  const auto passes = [&](Size size) {
    const Bytes file = encodePng(SamplePicture(size).image(), {sceneToToml(picture.scene)});
    return isRenderOf(folder.write("x.png", std::string(file.begin(), file.end())), picture.scene, {});
  };
  CHECK(passes({6, 4}));
  CHECK_FALSE(passes({3, 2}));
  CHECK_FALSE(passes({4, 6}));
}

}  // namespace lyapunov::test
