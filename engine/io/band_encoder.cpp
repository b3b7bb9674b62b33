#include "engine/io/band_encoder.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/scene/look.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {

BandEncoder::BandEncoder(std::span<const std::filesystem::path> paths, const Scene& scene,
                         const OutputOptions& options, const std::optional<Colourer>& colourer)
    : scene_(scene), colourer_(colourerOf(scene, colourer)), deepFormat_(pixelFormatOf(options)) {
  validate(scene);
  for (const std::filesystem::path& path : paths) formats_.push_back(&outputFormatOf(path));
  validate(options);
  if (wantsColours()) requirePixels(scene);
  if (wantsExponents()) requireExponents(scene);
  if (options.depth == 16 && !uses(BandEncoding::DeepStrips)) {
    throw badSetting("depth", "only a TIFF holds 16 bits").advise("use {}", {{"output", "NAME.tif"}});
  }
}

bool BandEncoder::uses(BandEncoding encoding) const {
  return std::ranges::count(formats_, encoding, &Format::encoding) > 0;
}

bool BandEncoder::needRender() const { return wantsColours() || wantsExponents(); }

bool BandEncoder::wantsColours() const {
  return uses(BandEncoding::Rgb8) || uses(BandEncoding::Strips) || uses(BandEncoding::DeepStrips);
}

int BandEncoder::rowMultiple() const {
  int rows = 1;
  for (const Format* format : formats_) {
    if (format->strips.rows != nullptr)
      rows = std::max(rows, format->strips.rows(scene_.size.width, scene_.samples));
  }
  return scene_.samples * rows;
}

EncodedBand BandEncoder::encode(const Band& band) const {
  const Size whole = scene_.fieldSize();
  const Rect& area = band.area;
  const int bottom = area.top + area.height;
  if (area.width != whole.width || area.top % rowMultiple() != 0 ||
      (bottom != whole.height && bottom % rowMultiple() != 0)) {
    throw failure("a band of {}x{} at row {} does not fit the output", area.width, area.height, area.top);
  }

  EncodedBytes rgb8;
  EncodedBytes rgb16;
  const auto pixels = [&](PixelFormat format) {
    EncodedBytes& kept = format == PixelFormat::Rgb16 ? rgb16 : rgb8;
    if (!kept.owner) {
      Bytes bytes(area.pixels() / scene_.samples / scene_.samples * bytesPerPixel(format));
      colourer_.colour(band, scene_.samples, format, bytes);
      kept = owning(std::move(bytes));
    }
    return kept;
  };
  const auto strips = [&](const StripCoding& coding, PixelFormat format) {
    return owning(encodeStrips(coding, {pixels(format).bytes, scene_.size.width, format}, scene_.samples));
  };

  EncodedBand encoded{.top = area.top, .height = area.height};
  for (const Format* format : formats_) {
    EncodedBytes& file = encoded.files.emplace_back();
    switch (format->encoding) {
      case BandEncoding::Nothing:
        break;
      case BandEncoding::Exponents:
        file.bytes = {reinterpret_cast<const std::uint8_t*>(band.exponents.data()),
                      band.exponents.size_bytes()};
        break;
      case BandEncoding::Rgb8:
        file = pixels(PixelFormat::Rgb8);
        break;
      case BandEncoding::Strips:
        file = strips(format->strips, PixelFormat::Rgb8);
        break;
      case BandEncoding::DeepStrips:
        file = strips(format->strips, deepFormat_);
        break;
    }
  }
  return encoded;
}

}  // namespace lyapunov
