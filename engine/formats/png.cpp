#include "engine/formats/png.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <functional>
#include <new>

#include "engine/base/version.hpp"
#include "engine/files/deflate.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {
namespace {

/// stb frees the result, and takes null for a lack of memory.
[[maybe_unused]] unsigned char* deflateForStb(const unsigned char* bytes, int size, int* deflatedSize,
                                              int /*quality*/) {
  try {
    const Bytes stream = deflated({bytes, bytes + size});
    auto* copy = static_cast<unsigned char*>(std::malloc(stream.size()));
    if (copy != nullptr) std::copy(stream.begin(), stream.end(), copy);
    *deflatedSize = static_cast<int>(stream.size());
    return copy;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

}  // namespace
}  // namespace lyapunov

#define STBIW_ZLIB_COMPRESS lyapunov::deflateForStb
#define STBIW_CRC32(bytes, size) lyapunov::crcOf({(bytes), (bytes) + (size)})
#define STBI_WRITE_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__  // It would follow calls into stb and report on that.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stb_image_write.h>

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

/// Hands the file to `emit` in pieces.
void emitPng(const Image& image, const PngNotes& notes, const std::function<void(ByteSpan)>& emit) {
  if (image.format == PixelFormat::Rgb16 || image.size.pixels() < 1 ||
      image.size.pixels() > Size{largestPngSide, largestPngSide}.pixels() ||
      std::ssize(image.bytes) != image.size.pixels() * bytesPerPixel(image.format)) {
    throw failure("a PNG cannot hold this {}x{} image", image.size.width, image.size.height);
  }
  // Trying all five filters on each row, as stb would, takes several times longer and gains nothing here.
  constexpr int subFilter = 1;
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = subFilter;

  struct Receiver {
    const Bytes chunks;
    const std::function<void(ByteSpan)>& emit;
    std::exception_ptr error;
  } receiver{noteChunks(notes), emit};
  // stb gives the whole file in one call, and would leak it if that threw.
  const auto receive = [](void* context, void* data, int size) {
    constexpr std::size_t endOfHeaderChunk = 33;
    Receiver& to = *static_cast<Receiver*>(context);
    const ByteSpan file(static_cast<const std::uint8_t*>(data), size);
    try {
      to.emit(file.first(endOfHeaderChunk));
      to.emit(to.chunks);
      to.emit(file.subspan(endOfHeaderChunk));
    } catch (...) {
      to.error = std::current_exception();
    }
  };
  if (stbi_write_png_to_func(receive, &receiver, image.size.width, image.size.height,
                             bytesPerPixel(image.format), image.bytes.data(), 0) == 0) {
    throw std::bad_alloc();
  }
  if (receiver.error) std::rethrow_exception(receiver.error);
}

void writeRender(const WriterContext& context, const Image& image) {
  emitPng(image, {context.sceneText, context.options.dpi},
          [&](ByteSpan bytes) { context.file.write(bytes); });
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
  Bytes header = bigEndianWords(
      {static_cast<std::uint32_t>(scene.size.width), static_cast<std::uint32_t>(scene.size.height)});
  appendBytes(header, Bytes{8, 2, 0, 0, 0});  // Eight bits of each of R, G and B, and no interlacing.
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

const Format pngFormat{
    "PNG",
    {".png"},
    {pngSignature},
    BandEncoding::Rgb8,
    [](const WriterContext& context) { return wholeImageWriter(context, largestPngSide, writeRender); },
    sceneInPng,
    isIntactPng};

Bytes encodePng(const Image& image, const PngNotes& notes) {
  Bytes file;
  emitPng(image, notes, [&](ByteSpan bytes) { appendBytes(file, bytes); });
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
