#include "engine/files/deflate.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <memory>

#include "engine/base/error.hpp"
#include "engine/base/geometry.hpp"
#include "engine/base/parallel.hpp"

namespace lyapunov {
namespace {

/// Pieces are compressed apart. Deflate looks back only 32 KiB, so little is lost at their edges.
constexpr std::size_t deflatePieceSize = 384 << 10;

/// A piece that is not the last ends on a byte's edge with no final block, so that the next can follow it.
Bytes deflatedPiece(ByteSpan bytes, bool last) {
  const std::size_t bound = deflateBound(bytes.size());
  const std::unique_ptr<std::uint8_t[]> room(new std::uint8_t[ISAL_DEF_LVL2_DEFAULT + bound]);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 2;  // As quick as 1. Level 3 takes a third longer, and loses on smooth pictures.
  stream->level_buf = room.get();
  stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
  stream->flush = last ? NO_FLUSH : FULL_FLUSH;
  stream->next_in = const_cast<std::uint8_t*>(bytes.data());  // ISA-L only reads it.
  stream->avail_in = static_cast<std::uint32_t>(bytes.size());
  stream->next_out = room.get() + ISAL_DEF_LVL2_DEFAULT;
  stream->avail_out = static_cast<std::uint32_t>(bound);
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw failure("the pixels could not be compressed");
  return {room.get() + ISAL_DEF_LVL2_DEFAULT, stream->next_out};
}

}  // namespace

Bytes deflated(ByteSpan bytes) {
  std::vector<Bytes> pieces(std::max<std::size_t>(1, divideUp(bytes.size(), deflatePieceSize)));
  parallelFor(static_cast<int>(pieces.size()), [&](int index) {
    const ByteSpan rest = bytes.subspan(index * deflatePieceSize);
    pieces[index] =
        deflatedPiece(rest.first(std::min(rest.size(), deflatePieceSize)), rest.size() <= deflatePieceSize);
  });
  Bytes stream;
  std::size_t size = deflateBound(0);
  for (const Bytes& piece : pieces) size += piece.size();
  stream.reserve(size);
  constexpr std::uint32_t fastestWith32KiBWindow = 0x7801;
  appendBigEndian(stream, fastestWith32KiBWindow, 2);
  for (const Bytes& piece : pieces) appendBytes(stream, piece);
  appendBigEndian(stream, isal_adler32(1, bytes.data(), bytes.size()));
  return stream;
}

std::size_t deflateBound(std::size_t size) {
  // At worst the bytes are stored as they are, with 5 more for each 64 KiB or part of it in a piece. The
  // stream's header and checksum take 6.
  return size + 5 * (size / (32 << 10) + 1) + 6;
}

std::optional<std::string> inflated(std::string_view stream, std::size_t limit, Wrapping wrapping) {
  // ISA-L counts in 32 bits.
  if (std::max(stream.size(), limit) > UINT32_MAX) return std::nullopt;
  std::string bytes(limit, '\0');
  const auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = wrapping == Wrapping::Zlib ? ISAL_ZLIB : ISAL_DEFLATE;
  state->next_in = const_cast<std::uint8_t*>(bytesOf(stream).data());  // ISA-L only reads it.
  state->avail_in = static_cast<std::uint32_t>(stream.size());
  state->next_out = reinterpret_cast<std::uint8_t*>(bytes.data());
  state->avail_out = static_cast<std::uint32_t>(limit);
  if (isal_inflate_stateless(state.get()) != ISAL_DECOMP_OK) return std::nullopt;
  bytes.resize(state->total_out);
  return bytes;
}

bool inflatesTo(std::string_view stream, std::size_t size) {
  const std::optional<std::string> bytes = inflated(stream, size);
  return bytes && bytes->size() == size;
}

std::uint32_t crcOf(ByteSpan bytes, std::uint32_t before) {
  return crc32_gzip_refl(before, bytes.data(), bytes.size());
}

}  // namespace lyapunov
