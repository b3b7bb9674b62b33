#include "engine/files/deflate.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <new>

#include "engine/base/geometry.hpp"
#include "engine/base/parallel.hpp"
#include "engine/files/deflate_splice.hpp"

namespace lyapunov {
namespace {

/// Pieces are compressed apart. Deflate looks back only 32 KiB, so little is lost at their edges.
constexpr std::size_t deflatePieceSize = 384 << 10;
/// A header and a checksum.
constexpr std::size_t zlibFrameBytes = 6;

Bytes deflatedPiece(ByteSpan bytes) {
  // Any higher level takes longer than the fractal, and saves little on its noise.
  constexpr int level = 1;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t bound = libdeflate_deflate_compress_bound(compressor.get(), bytes.size());
  const std::unique_ptr<std::uint8_t[]> room(new std::uint8_t[bound]);
  const std::size_t size =
      libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), room.get(), bound);
  Bytes stream;
  stream.reserve(size + spliceBytes);
  appendBytes(stream, {room.get(), size});
  return stream;
}

}  // namespace

Bytes deflated(ByteSpan bytes) {
  std::vector<Bytes> pieces(std::max<std::size_t>(1, divideUp(bytes.size(), deflatePieceSize)));
  parallelFor(static_cast<int>(pieces.size()), [&](int index) {
    const ByteSpan rest = bytes.subspan(index * deflatePieceSize);
    pieces[index] = deflatedPiece(rest.first(std::min(rest.size(), deflatePieceSize)));
    if (rest.size() > deflatePieceSize) leaveOpen(pieces[index]);
  });
  Bytes stream;
  std::size_t size = zlibFrameBytes;
  for (const Bytes& piece : pieces) size += piece.size();
  stream.reserve(size);
  constexpr std::uint32_t fastestWith32KiBWindow = 0x7801;
  appendBigEndian(stream, fastestWith32KiBWindow, 2);
  for (const Bytes& piece : pieces) appendBytes(stream, piece);
  appendBigEndian(stream, libdeflate_adler32(1, bytes.data(), bytes.size()));
  return stream;
}

std::size_t deflateBound(std::size_t size) {
  const auto ofPiece = [](std::size_t piece) {
    return libdeflate_deflate_compress_bound(nullptr, piece) + spliceBytes;
  };
  return zlibFrameBytes + size / deflatePieceSize * ofPiece(deflatePieceSize) +
         ofPiece(size % deflatePieceSize);
}

std::optional<std::string> inflateText(std::string_view stream, std::size_t limit) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  std::string text(limit, '\0');
  std::size_t size = 0;
  if (libdeflate_zlib_decompress(decompressor.get(), stream.data(), stream.size(), text.data(), limit,
                                 &size) != LIBDEFLATE_SUCCESS) {
    return std::nullopt;
  }
  text.resize(size);
  return text;
}

std::uint32_t crcOf(ByteSpan bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

}  // namespace lyapunov
