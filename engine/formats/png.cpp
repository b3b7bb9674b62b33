#include "engine/formats/png.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <functional>
#include <new>

#include "engine/base/version.hpp"
#include "engine/files/deflate.hpp"
#include "engine/formats/format_writer.hpp"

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
#ifndef __clang_analyzer__  // It would follow calls into stb and report on that.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

namespace lyapunov {
namespace {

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
    // More editors keep tEXt than iTXt, but only iTXt holds UTF-8. Its four further zeros after the keyword's
    // end say: not compressed, no method, no language and no translated keyword.
    const bool ascii = std::all_of(notes.sceneText.begin(), notes.sceneText.end(),
                                   [](unsigned char byte) { return byte < 0x80; });
    appendChunk(
        chunks, ascii ? "tEXt" : "iTXt",
        bytesOf(fmt::format("{}{}{}", pngSceneKeyword, std::string(ascii ? 1 : 5, '\0'), notes.sceneText)));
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

class PngWriter final : public WholeImageWriter {
 public:
  explicit PngWriter(const WriterContext& context)
      : WholeImageWriter(context.file, context.scene.size, largestPngSide), context_(context) {}

  void complete() override {
    emitPng(takeImage(), {context_.sceneText, context_.options.dpi},
            [&](ByteSpan bytes) { context_.file.write(bytes); });
  }

 private:
  WriterContext context_;
};

}  // namespace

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

std::unique_ptr<FormatWriter> makePngWriter(const WriterContext& context) {
  return std::make_unique<PngWriter>(context);
}

}  // namespace lyapunov
