#include "engine/formats/png.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "engine/base/version.hpp"
#include "engine/files/deflate.hpp"
#include "engine/toml/toml_table.hpp"

#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__  // It would follow calls into stb and report on that.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

namespace lyapunov {
namespace {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";
/// A PNG's resolution is a whole number of pixels per metre.
constexpr double metresPerInch = 0.0254;
/// Many times the size of the largest scene.
constexpr std::size_t largestTextChunk = 1 << 20;

void appendChunk(Bytes& to, std::string_view type, ByteSpan data) {
  appendBigEndian(to, static_cast<std::uint32_t>(data.size()));
  const std::size_t start = to.size();
  appendBytes(to, bytesOf(type));
  appendBytes(to, data);
  appendBigEndian(to, crcOf(ByteSpan(to).subspan(start)));
}

Bytes bigEndianWords(std::initializer_list<std::uint32_t> words) {
  Bytes bytes;
  for (const std::uint32_t word : words) appendBigEndian(bytes, word);
  return bytes;
}

Bytes noteChunks(const PngNotes& notes) {
  Bytes chunks;
  // Perceptual intent, and the gamma and primaries that the specification pairs with it for older readers.
  appendChunk(chunks, "sRGB", Bytes{0});
  appendChunk(chunks, "gAMA", bigEndianWords({45455}));
  appendChunk(chunks, "cHRM", bigEndianWords({31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000}));
  if (notes.dpi) {
    constexpr std::uint8_t inMetres = 1;
    const auto perMetre = static_cast<std::uint32_t>(std::lround(*notes.dpi / metresPerInch));
    Bytes density = bigEndianWords({perMetre, perMetre});
    density.push_back(inMetres);
    appendChunk(chunks, "pHYs", density);
  }
  if (!notes.sceneText.empty()) {
    appendChunk(chunks, "tEXt", bytesOf(fmt::format("Software{}Lyapunov {}", '\0', version())));
    // ImageMagick keeps tEXt, which cannot hold UTF-8, and drops iTXt, which can.
    appendChunk(chunks, "tEXt",
                bytesOf(fmt::format("{}{}{}", pngSceneKeyword, '\0', asciiToml(notes.sceneText))));
  }
  return chunks;
}

Bytes headerData(Size size, PixelFormat format) {
  Bytes header =
      bigEndianWords({static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)});
  const std::uint8_t colourType = format == PixelFormat::Rgba8 ? 6 : 2;
  appendBytes(header, Bytes{8, colourType, 0, 0, 0});  // Eight bits a channel, and no interlacing.
  return header;
}

int pngStripRows(int width, int samples) {
  constexpr unsigned leastPixels = 1024;  // Each strip has its own codes.
  return std::max(stripRowsWithin(1 << 19, width, samples),
                  static_cast<int>(std::bit_floor(leastPixels / width)));
}

Bytes pngStrip(const Strip& strip) {
  // The other filters gain nothing on these pictures, and this one needs no row of the strip above.
  constexpr std::uint8_t subFilter = 1;
  return deflatedPiece(leftDifferences(strip, {&subFilter, 1}));
}

constexpr StripCoding pngStrips{pngStripRows, pngStrip};

/// Makes a file of encoded strips, and hands it to `emit` in parts.
class PngStream {
 public:
  PngStream(Size size, PixelFormat format, const PngNotes& notes, std::function<void(ByteSpan)> emit)
      : emit_(std::move(emit)) {
    appendBytes(chunks_, bytesOf(pngSignature));
    appendChunk(chunks_, "IHDR", headerData(size, format));
    appendBytes(chunks_, noteChunks(notes));
  }

  void append(ByteSpan strips) {
    forEachStrip(strips, [&](ByteSpan strip) {
      pixels_.add(strip);
      if (pixels_.stream.size() >= leastDataChunk) emitPixels(false);
    });
  }

  void complete() {
    pixels_.finish();
    emitPixels(true);
  }

 private:
  static constexpr std::size_t leastDataChunk = 64 << 10;

  void emitPixels(bool last) {
    appendChunk(chunks_, "IDAT", pixels_.stream);
    if (last) appendChunk(chunks_, "IEND", {});
    emit_(chunks_);
    pixels_.stream.clear();
    chunks_.clear();
  }

  std::function<void(ByteSpan)> emit_;
  DeflateJoiner pixels_;
  Bytes chunks_;
};

class PngWriter final : public FormatWriter {
 public:
  using FormatWriter::FormatWriter;

  void append(ByteSpan bytes) override { stream_.append(bytes); }
  void complete() override { stream_.complete(); }

 private:
  PngStream stream_{context_.scene.size,
                    PixelFormat::Rgb8,
                    {context_.sceneText, context_.options.dpi},
                    [this](ByteSpan bytes) { context_.file.write(bytes); }};
};

std::unique_ptr<FormatWriter> makePngWriter(const WriterContext& context) {
  requireAtMostSquare(context, largestPngSide);
  return std::make_unique<PngWriter>(context);
}

/// The text in what follows a chunk's keyword. Editors that keep the text may store it in any of three types.
std::optional<std::string> textOfChunk(std::string_view type, std::string_view rest) {
  if (type == "tEXt") return std::string(rest);
  if (rest.size() < 2) return std::nullopt;
  if (type == "zTXt") return inflated(rest.substr(1), largestTextChunk);
  const bool compressed = rest[0] != 0;
  const std::size_t endOfLanguage = rest.find('\0', 2);
  if (endOfLanguage == std::string_view::npos) return std::nullopt;
  const std::size_t endOfTranslation = rest.find('\0', endOfLanguage + 1);
  if (endOfTranslation == std::string_view::npos) return std::nullopt;
  rest.remove_prefix(endOfTranslation + 1);
  return compressed ? inflated(rest, largestTextChunk) : std::string(rest);
}

/// In a file: its data's length, its type, the data, and a checksum of the type and the data.
struct PngChunk {
  std::string type;
  std::uint64_t dataAt = 0;
  std::size_t length = 0;

  std::uint64_t end() const { return dataAt + length + 4; }
  std::string checkedData(InputFile& file) const {
    std::string bytes = file.read(dataAt - 4, length + 4);
    if (crcOf(bytesOf(bytes)) != readBigEndian(file.read(dataAt + length, 4)))
      throw file.problem("the PNG is damaged");
    return bytes.erase(0, 4);
  }
};

/// Ends with IEND.
std::vector<PngChunk> chunksOf(InputFile& file) {
  if (!file.startsWith(pngSignature)) throw file.problem("not a PNG");
  std::vector<PngChunk> chunks;
  for (std::uint64_t offset = pngSignature.size(); chunks.empty() || chunks.back().type != "IEND";
       offset = chunks.back().end()) {
    const std::string start = file.read(offset, 8);
    chunks.push_back({start.substr(4), offset + 8, readBigEndian(start.substr(0, 4))});
  }
  file.requireBytes(0, chunks.back().end());
  return chunks;
}

std::optional<double> dpiOf(InputFile& file, const std::vector<PngChunk>& chunks) {
  const auto chunk = std::ranges::find(chunks, std::string_view("pHYs"), &PngChunk::type);
  // With any unit but the metre, it gives only the pixels' shape.
  if (chunk == chunks.end() || chunk->length != 9 || file.read(chunk->dataAt + 8, 1)[0] != 1)
    return std::nullopt;
  return readBigEndian(file.read(chunk->dataAt, 4)) * metresPerInch;
}

std::optional<CarriedScene> sceneInPng(InputFile& file) {
  const std::string keyword = std::string(pngSceneKeyword) + '\0';
  const std::vector<PngChunk> chunks = chunksOf(file);
  std::optional<CarriedScene> scene;
  for (const PngChunk& chunk : chunks) {
    if ((chunk.type == "iTXt" || chunk.type == "tEXt" || chunk.type == "zTXt") &&
        chunk.length >= keyword.size() && chunk.length <= largestTextChunk &&
        file.read(chunk.dataAt, keyword.size()) == keyword) {
      const auto text = textOfChunk(chunk.type, chunk.checkedData(file).substr(keyword.size()));
      if (!text) throw file.problem("the scene in this PNG is damaged");
      scene = {*text};
    }
  }
  if (scene) scene->options.dpi = dpiOf(file, chunks);
  return scene;
}

bool isIntactPng(InputFile& file, const Scene& scene, const OutputOptions& options) {
  const std::vector<PngChunk> chunks = chunksOf(file);
  const Bytes header = headerData(scene.size, PixelFormat::Rgb8);
  const auto perMetre = [](std::optional<double> dpi) { return std::round(dpi.value_or(0) / metresPerInch); };
  if (!std::ranges::equal(bytesOf(chunks.front().checkedData(file)), header) ||
      chunks.back().end() != file.size() || perMetre(dpiOf(file, chunks)) != perMetre(options.dpi))
    return false;
  std::string stream;
  for (const PngChunk& chunk : chunks) {
    const std::string data = chunk.checkedData(file);
    if (chunk.type == "IDAT") stream += data;
  }
  // Each row begins with its filter's number.
  return inflatesTo(stream, scene.size.pixels() * bytesPerPixel(PixelFormat::Rgb8) + scene.size.height);
}

}  // namespace

const Format pngFormat{"PNG",         {".png"},   {pngSignature}, BandEncoding::Strips,
                       makePngWriter, sceneInPng, isIntactPng,    pngStrips};

Bytes encodePng(const Image& image, const PngNotes& notes) {
  if (image.format == PixelFormat::Rgb16 || image.size.pixels() < 1 ||
      image.size.pixels() > Size{largestPngSide, largestPngSide}.pixels() ||
      std::ssize(image.bytes) != image.size.pixels() * bytesPerPixel(image.format)) {
    throw failure("a PNG cannot hold this {}x{} image", image.size.width, image.size.height);
  }
  Bytes file;
  PngStream stream(image.size, image.format, notes, [&](ByteSpan bytes) { appendBytes(file, bytes); });
  stream.append(encodeStrips(pngStrips, {image.bytes, image.size.width, image.format}, 1));
  stream.complete();
  return file;
}

void writePng(const std::filesystem::path& path, const Image& image) {
  PendingFile file(path);
  file.write(encodePng(image));
  file.publish();
}

Image readPng(const std::filesystem::path& path) {
  InputFile file(path);
  for (const PngChunk& chunk : chunksOf(file)) chunk.checkedData(file);  // stb checks nothing.
  Image image;
  constexpr int channels = bytesPerPixel(PixelFormat::Rgb8);
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_file(file.rewound(), &image.size.width, &image.size.height, nullptr, channels),
      stbi_image_free);
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    throw file.problem(
        fmt::format("its pixels cannot be read: {}", reason != nullptr ? reason : "Corrupt PNG"));
  }
  image.bytes.assign(pixels.get(), pixels.get() + image.size.pixels() * channels);
  return image;
}

}  // namespace lyapunov
