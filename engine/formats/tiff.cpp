#include "engine/formats/tiff.hpp"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/version.hpp"
#include "engine/files/deflate.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/srgb_profile.hpp"
#include "engine/formats/tiff_handle.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {
namespace {

/// Baseline TIFF needs a resolution, and this is what printers expect.
constexpr double defaultTiffDpi = 300;

/// Short strips keep the bands of a wide picture short.
int tiffStripRows(int width, int samples) { return stripRowsWithin(1 << 16, width, samples); }

/// libtiff compresses on one thread, so it is given strips that are compressed already.
Bytes tiffStrip(const Strip& strip) { return deflated(leftDifferences(strip)); }

template <class Value>
using TiffTags = std::vector<std::pair<std::uint32_t, Value>>;

TiffTags<std::uint32_t> longTiffTags(const Scene& scene) {
  return {{TIFFTAG_IMAGEWIDTH, scene.size.width},
          {TIFFTAG_IMAGELENGTH, scene.size.height},
          {TIFFTAG_ROWSPERSTRIP, tiffStripRows(scene.size.width, scene.samples)}};
}

/// libtiff knows the predictor's tag only once it has the compression.
TiffTags<std::uint16_t> shortTiffTags(const OutputOptions& options) {
  return {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},     {TIFFTAG_SAMPLESPERPIXEL, 3},
          {TIFFTAG_BITSPERSAMPLE, options.depth},     {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
          {TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT}, {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
          {TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL},  {TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH}};
}

class TiffWriter final : public FormatWriter {
 public:
  explicit TiffWriter(const WriterContext& context)
      : FormatWriter(context),
        tiff_(context.file, needsBigTiff(context.scene.size, pixelFormatOf(context.options)) ? "w8" : "w") {
    check(tiff_.get() != nullptr);
    const double dpi = context.options.dpi.value_or(defaultTiffDpi);
    const std::string_view profile = srgbProfile();
    for (const auto& [tag, value] : longTiffTags(context.scene)) set(tag, value);
    for (const auto& [tag, value] : shortTiffTags(context.options)) set(tag, value);
    set(TIFFTAG_XRESOLUTION, dpi);
    set(TIFFTAG_YRESOLUTION, dpi);
    set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());
    set(TIFFTAG_SOFTWARE, fmt::format("Lyapunov {}", version()).c_str());
    set(TIFFTAG_IMAGEDESCRIPTION, asciiToml(context.sceneText).c_str());  // Its type allows only 7 bits.
  }

  void append(ByteSpan bytes) override {
    forEachStrip(bytes, [&](ByteSpan strip) {
      // libtiff only reads the strip, though it asks for a mutable one.
      auto* data = const_cast<std::uint8_t*>(strip.data());
      check(TIFFWriteRawStrip(tiff_.get(), nextStrip_++, data, std::ssize(strip)) == std::ssize(strip));
    });
  }

  void complete() override {
    check(TIFFWriteDirectory(tiff_.get()) == 1);
    tiff_.release();
  }

 private:
  template <class... Values>
  void set(std::uint32_t tag, Values... values) {
    check(TIFFSetField(tiff_.get(), tag, values...) == 1);
  }

  void check(bool done) const {
    tiff_.rethrow();
    if (!done) throw failure("cannot write '{}': {}", context_.file.path().string(), tiff_.cause());
  }

  TiffHandle tiff_;
  std::uint32_t nextStrip_ = 0;
};

/// With no unit, the resolution gives only the pixels' shape.
std::optional<double> dpiOf(TIFF* tiff) {
  float perUnit = 0;
  std::uint16_t unit = 0;
  TIFFGetFieldDefaulted(tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
  if (TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &perUnit) != 1 || unit == RESUNIT_NONE) return std::nullopt;
  constexpr double centimetresPerInch = 2.54;
  return perUnit * (unit == RESUNIT_CENTIMETER ? centimetresPerInch : 1);
}

std::unique_ptr<FormatWriter> makeTiffWriter(const WriterContext& context) {
  return std::make_unique<TiffWriter>(context);
}

std::optional<CarriedScene> sceneInTiff(InputFile& file) {
  const TiffHandle handle(file);
  TIFF* tiff = handle.get();
  if (tiff == nullptr)
    throw file.problem(fmt::format("the TIFF is truncated or damaged: {}", handle.cause()));
  const std::uint32_t pieces = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  file.requireBytes(TIFFGetStrileOffset(tiff, pieces - 1), TIFFGetStrileByteCount(tiff, pieces - 1));
  if (handle.lostTag()) throw file.problem("the TIFF is truncated: some of its tags are missing");

  const char* description = nullptr;
  if (TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &description) != 1 || !looksLikeScene(description))
    return std::nullopt;
  std::uint16_t depth = 0;
  TIFFGetField(tiff, TIFFTAG_BITSPERSAMPLE, &depth);
  return CarriedScene{description, {depth, dpiOf(tiff)}};
}

template <class Value>
bool hasTags(TIFF* tiff, const TiffTags<Value>& tags) {
  return std::ranges::all_of(tags, [&](const auto& tag) {
    Value value = 0;
    return TIFFGetField(tiff, tag.first, &value) == 1 && value == tag.second;
  });
}

/// The directory has no checksum, so its tags are held to those that would be written.
bool hasOurDirectory(TIFF* tiff, const Scene& scene, const OutputOptions& options) {
  const auto hasResolution = [&](std::uint32_t tag) {
    constexpr double rounding = 1e-6;  // libtiff holds it as a float, and writes a fraction near that.
    float dpi = 0;
    return TIFFGetField(tiff, tag, &dpi) == 1 &&
           std::abs(dpi / options.dpi.value_or(defaultTiffDpi) - 1) < rounding;
  };
  std::uint32_t size = 0;
  const char* profile = nullptr;
  return TIFFLastDirectory(tiff) != 0 && hasTags(tiff, longTiffTags(scene)) &&
         hasTags(tiff, shortTiffTags(options)) && hasResolution(TIFFTAG_XRESOLUTION) &&
         hasResolution(TIFFTAG_YRESOLUTION) && TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &profile) == 1 &&
         std::string_view(profile, size) == srgbProfile();
}

/// libtiff's own decoder stops once it has its pixels, and may never reach a strip's checksum.
bool isIntactTiff(InputFile& file, const Scene& scene, const OutputOptions& options) {
  const TiffHandle handle(file);
  TIFF* tiff = handle.get();
  if (tiff == nullptr || handle.complained() || !hasOurDirectory(tiff, scene, options)) return false;
  const std::size_t rowBytes =
      static_cast<std::size_t>(scene.size.width) * bytesPerPixel(pixelFormatOf(options));
  const int rows = tiffStripRows(scene.size.width, scene.samples);
  for (int top = 0; top < scene.size.height; top += rows) {
    const std::size_t bytes = rowBytes * std::min(rows, scene.size.height - top);
    const std::uint64_t length = TIFFGetStrileByteCount(tiff, top / rows);
    file.requireBytes(TIFFGetStrileOffset(tiff, top / rows), length);
    std::string strip(length, '\0');
    if (TIFFReadRawStrip(tiff, top / rows, strip.data(), std::ssize(strip)) != std::ssize(strip) ||
        !inflatesTo(strip, bytes))
      return false;
  }
  return true;
}

}  // namespace

const Format tiffFormat{"TIFF",         {".tif", ".tiff"}, {"II", "MM"}, BandEncoding::DeepStrips,
                        makeTiffWriter, sceneInTiff,       isIntactTiff, {tiffStripRows, tiffStrip}};

Image readTiff(const std::filesystem::path& path) {
  InputFile file(path);
  const TiffHandle handle(file);
  TIFF* tiff = handle.get();
  const auto check = [&](bool done) {
    if (!done) throw file.problem(fmt::format("the TIFF is truncated or damaged: {}", handle.cause()));
  };
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  check(tiff != nullptr && TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width) == 1 &&
        TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height) == 1);
  if (std::uint64_t{width} * height > std::uint64_t{largestPngSide} * largestPngSide)
    throw file.problem(
        fmt::format("it has more than {0}x{0} pixels, which is too many to read", largestPngSide));
  Image image{.size = {static_cast<int>(width), static_cast<int>(height)}};

  const TiffTags<std::uint16_t> deep{{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
                                     {TIFFTAG_SAMPLESPERPIXEL, 3},
                                     {TIFFTAG_BITSPERSAMPLE, 16},
                                     {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG}};
  if (TIFFIsTiled(tiff) == 0 && hasTags(tiff, deep)) {
    image.format = PixelFormat::Rgb16;
    const std::size_t rowBytes = std::size_t{width} * bytesPerPixel(image.format);
    image.bytes.resize(rowBytes * height);
    for (std::uint32_t row = 0; row < height; ++row)
      check(TIFFReadScanline(tiff, &image.bytes[row * rowBytes], row, 0) == 1);
    return image;
  }
  std::vector<std::uint32_t> pixels(image.size.pixels());
  check(TIFFReadRGBAImageOriented(tiff, width, height, pixels.data(), ORIENTATION_TOPLEFT, 1) == 1);
  image.bytes.reserve(3 * pixels.size());
  for (const std::uint32_t pixel : pixels) {
    for (const std::uint32_t channel : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)})
      image.bytes.push_back(static_cast<std::uint8_t>(channel));
  }
  return image;
}

bool needsBigTiff(Size size, PixelFormat format) {
  // A strip has an offset and a length in the directory, and a strip of one row has the most overhead.
  constexpr std::uint64_t placeBytes = 8;
  constexpr std::uint64_t tagBytes = 1 << 20;
  const std::uint64_t row = deflateBound(static_cast<std::size_t>(size.width) * bytesPerPixel(format));
  return (row + placeBytes) * size.height + tagBytes >= std::uint64_t{1} << 32;
}

}  // namespace lyapunov
