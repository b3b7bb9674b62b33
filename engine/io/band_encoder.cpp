#include "engine/io/band_encoder.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/formats/tiff_strips.hpp"
#include "engine/scene/look.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {

BandEncoder::BandEncoder(std::span<const std::filesystem::path> paths, const Scene& scene,
                         const OutputOptions& options, const std::optional<Colourer>& colourer)
    : scene_(scene), colourer_(colourerOf(scene, colourer)), tiffFormat_(tiffPixelFormat(options.depth)) {
  validate(scene);
  for (const std::filesystem::path& path : paths) encodings_.push_back(outputFormatOf(path).encoding);
  validate(options);
  if (scene.volume.layers != 0 && wantsColours()) {
    throw badSetting("size", "three sides are for voxels, which only a .npy or .npz holds")
        .advise("use {}, or a picture's size, as in {}", {{"output", "NAME.npy"}, {"size", "1920x1080"}});
  }
  if (scene.volume.layers == 0 && wantsExponents() && isVolume(scene)) {
    throw badSetting("output", "a volume's .npy holds its voxels")
        .advise("say how many, as in {}", {{"size", "256x256x256"}});
  }
  if (options.depth == 16 && !uses(BandEncoding::TiffStrips)) {
    throw badSetting("depth", "only a TIFF holds 16 bits").advise("use {}", {{"output", "NAME.tif"}});
  }
}

bool BandEncoder::uses(BandEncoding encoding) const {
  return std::find(encodings_.begin(), encodings_.end(), encoding) != encodings_.end();
}

bool BandEncoder::needRender() const {
  return std::count(encodings_.begin(), encodings_.end(), BandEncoding::Nothing) < std::ssize(encodings_);
}

bool BandEncoder::wantsColours() const { return uses(BandEncoding::Rgb8) || uses(BandEncoding::TiffStrips); }

int BandEncoder::rowMultiple() const {
  return scene_.samples * (uses(BandEncoding::TiffStrips) ? tiffRowsPerStrip(scene_) : 1);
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

  EncodedBand encoded{.top = area.top, .height = area.height};
  for (const BandEncoding encoding : encodings_) {
    EncodedBytes& file = encoded.files.emplace_back();
    switch (encoding) {
      case BandEncoding::Nothing:
        break;
      case BandEncoding::Exponents:
        file.bytes = {reinterpret_cast<const std::uint8_t*>(band.exponents.data()),
                      band.exponents.size_bytes()};
        break;
      case BandEncoding::Rgb8:
        file = pixels(PixelFormat::Rgb8);
        break;
      case BandEncoding::TiffStrips:
        file = owning(encodeTiffStrips(pixels(tiffFormat_).bytes, tiffFormat_, scene_));
        break;
    }
  }
  return encoded;
}

}  // namespace lyapunov
