#include "engine/formats/tiff.hpp"

#include <tiffio.h>

#include <algorithm>
#include <cmath>

#include "engine/formats/formats.hpp"
#include "engine/formats/scene_toml.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

using OpenTiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

OpenTiff openTiff(const std::filesystem::path& path, const char* mode) {
  OpenTiff tiff(TIFFOpen(path.string().c_str(), mode), TIFFClose);
  REQUIRE(tiff);
  return tiff;
}

/// As libtiff's own codec decodes them.
Bytes tiffPixels(TIFF* tiff, int rows) {
  const std::size_t rowBytes = TIFFScanlineSize(tiff);
  Bytes pixels(rowBytes * rows);
  for (int row = 0; row < rows; ++row) REQUIRE(TIFFReadScanline(tiff, &pixels[row * rowBytes], row, 0) == 1);
  return pixels;
}

}  // namespace

TEST_CASE("a TIFF holds its pixels, resolution and scene") {
  const SamplePicture picture(GENERATE(Size{1, 1}, Size{61, 37}, Size{70001, 3}));
  const int depth = GENERATE(8, 16);
  const TempFolder folder;
  picture.write({folder / "x.tif"}, {.depth = depth, .dpi = 720});
  const OpenTiff tiff = openTiff(folder / "x.tif", "r");
  CHECK(TIFFIsBigTIFF(tiff.get()) == 0);
  CHECK((tiffPixels(tiff.get(), picture.scene.size.height) ==
         picture.image(depth == 8 ? PixelFormat::Rgb8 : PixelFormat::Rgb16).bytes));
  float dpi = 0;
  TIFFGetField(tiff.get(), TIFFTAG_YRESOLUTION, &dpi);
  CHECK(dpi == 720);
  CHECK(readCarriedScene(folder / "x.tif").text == sceneToToml(picture.scene));
}

TEST_CASE("a TIFF's resolution is read in its own unit") {
  const TempFolder folder;
  SamplePicture({2, 2}).write({folder / "x.tif"}, {.dpi = 100});
  const auto dpiWithUnit = [&](int unit) {
    {
      const OpenTiff tiff = openTiff(folder / "x.tif", "r+");
      TIFFSetField(tiff.get(), TIFFTAG_RESOLUTIONUNIT, unit);
      REQUIRE(TIFFRewriteDirectory(tiff.get()) == 1);
    }
    return readCarriedScene(folder / "x.tif").options.dpi;
  };
  CHECK_THAT(dpiWithUnit(RESUNIT_CENTIMETER).value_or(0), WithinAbs(254, 1e-9));
  CHECK(dpiWithUnit(RESUNIT_INCH) == 100);
  CHECK_FALSE(dpiWithUnit(RESUNIT_NONE));
}

TEST_CASE("a TIFF's description is ASCII, whatever the formula") {
  SamplePicture picture({2, 2});
  picture.scene.formula = "r·sin(π×x) − 1";
  const TempFolder folder;
  picture.write({folder / "x.tif"});
  const std::string text = readCarriedScene(folder / "x.tif").text;
  CHECK(std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; }));
  CHECK(sceneFromToml(text, "x.tif") == picture.scene);
}

TEST_CASE("BigTIFF is chosen when the pixels could pass 4 GiB") {
  CHECK(!needsBigTiff({37000, 37000}, PixelFormat::Rgb8));
  CHECK(needsBigTiff({37838, 37838}, PixelFormat::Rgb8));
  CHECK(needsBigTiff({26755, 26755}, PixelFormat::Rgb16));
}

TEST_CASE("a TIFF's profile has sRGB's primaries and curve") {
  const TempFolder folder;
  SamplePicture({2, 2}).write({folder / "x.tif"});
  const OpenTiff tiff = openTiff(folder / "x.tif", "r");
  std::uint32_t length = 0;
  const char* bytes = nullptr;
  REQUIRE(TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &length, &bytes) == 1);
  const std::string profile(bytes, length);
  const auto word = [&](std::size_t at, std::size_t size = 4) {
    return readBigEndian(profile.substr(at, size));
  };
  const auto element = [&](const char* tag) { return word(profile.find(tag, 128) + 4); };
  CHECK(word(0) == profile.size());
  CHECK(profile.substr(36, 4) == "acsp");
  // The luminances of the primaries under D50.
  CHECK_THAT(word(element("rXYZ") + 12) / 65536.0, WithinAbs(0.2225, 1e-4));
  CHECK_THAT(word(element("gXYZ") + 12) / 65536.0, WithinAbs(0.7169, 1e-4));
  for (const std::size_t axis : {8, 12, 16}) {
    CHECK(word(element("rXYZ") + axis) + word(element("gXYZ") + axis) + word(element("bXYZ") + axis) ==
          word(60 + axis));
  }
  CHECK_THAT(word(element("gTRC") + 12 + 2 * 341, 2) / 65535.0,
             WithinAbs(std::pow((1 / 3.0 + 0.055) / 1.055, 2.4), 1e-5));
}

TEST_CASE("a TIFF that cannot give a scene says why") {
  const TempFolder folder;
  SamplePicture().write({folder / "whole.tif"});
  const std::string whole = folder.read("whole.tif");
  for (std::size_t size = whole.size() - 1; size > 97; size -= 97) {
    CAPTURE(size);
    CHECK_THROWS_WITH(readCarriedScene(folder.write("cut.tif", whole.substr(0, size))).text,
                      mentions("truncated"));
  }
  TIFFSetField(openTiff(folder / "whole.tif", "r+").get(), TIFFTAG_IMAGEDESCRIPTION, "A caption");
  CHECK_THROWS_WITH(readCarriedScene(folder / "whole.tif").text, mentions("no scene"));
}

}  // namespace lyapunov::test
