#include "engine/files/deflate.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <memory>

#include "engine/base/error.hpp"

namespace lyapunov {
namespace {

constexpr std::uint32_t fastestWith32KiBWindow = 0x7801;
constexpr std::uint32_t adlerOfNothing = 1;
/// A piece ends with the checksum and the number of the bytes that it holds.
constexpr std::size_t pieceTrailerBytes = 8;

void appendStoredBlocks(Bytes& to, ByteSpan bytes, bool last) {
  do {
    const auto length = static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), 0xffff));
    const std::uint32_t isLast = last && length == bytes.size() ? 1 : 0;
    for (const std::uint32_t byte : {isLast, length, length >> 8, ~length, ~length >> 8})
      to.push_back(static_cast<std::uint8_t>(byte));
    appendBytes(to, bytes.first(length));
    bytes = bytes.subspan(length);
  } while (!bytes.empty());
}

/// Deflate's blocks. Unless they are the last, they end on a byte's edge, so that others can follow.
void appendBlocks(Bytes& to, ByteSpan bytes, bool last) {
  const auto room = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL2_DEFAULT + bytes.size());
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_init(stream.get());
  stream->level = 2;  // As quick as 1. Level 3 takes a third longer, and loses on smooth pictures.
  stream->level_buf = room.get();
  stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
  stream->next_out = room.get() + ISAL_DEF_LVL2_DEFAULT;
  stream->avail_out = static_cast<std::uint32_t>(bytes.size());
  const auto compress = [&](ByteSpan part, std::uint16_t flush) {
    stream->flush = flush;
    stream->end_of_stream = flush == NO_FLUSH ? 1 : 0;
    stream->next_in = const_cast<std::uint8_t*>(part.data());  // ISA-L only reads it.
    stream->avail_in = static_cast<std::uint32_t>(part.size());
    if (isal_deflate(stream.get()) != COMP_OK) throw failure("the pixels could not be compressed");
    return stream->avail_in == 0 && stream->avail_out > 0 &&
           stream->internal_state.state == (flush == NO_FLUSH ? ZSTATE_END : ZSTATE_NEW_HDR);
  };
  // Where ISA-L's main loop starts a stream, it hashes the stream's address in place of the third byte, so
  // that equal pictures can give other files. An opening too short for that loop gives it a history.
  constexpr std::size_t opening = 8;
  if (bytes.size() > opening && compress(bytes.first(opening), SYNC_FLUSH) &&
      compress(bytes.subspan(opening), last ? NO_FLUSH : SYNC_FLUSH)) {
    to.reserve(to.size() + stream->total_out + pieceTrailerBytes);
    appendBytes(to, {room.get() + ISAL_DEF_LVL2_DEFAULT, stream->next_out});
  } else {
    appendStoredBlocks(to, bytes, last);
  }
}

std::uint32_t adlerOf(ByteSpan bytes) { return isal_adler32(adlerOfNothing, bytes.data(), bytes.size()); }

/// Of two runs of bytes, one after the other. Its low half is 1 plus the sum of the bytes, and its high half
/// sums the low one after each byte.
std::uint32_t joinedAdler(std::uint32_t first, std::uint32_t second, std::uint64_t secondSize) {
  constexpr std::uint64_t modulus = 65521;
  const std::uint64_t sumOfFirst = (first & 0xffff) + modulus - 1;
  const std::uint64_t low = (second & 0xffff) + sumOfFirst;
  const std::uint64_t high = (first >> 16) + (second >> 16) + secondSize * sumOfFirst;
  return static_cast<std::uint32_t>(high % modulus << 16 | low % modulus);
}

}  // namespace

Bytes deflated(ByteSpan bytes) {
  Bytes stream;
  appendBigEndian(stream, fastestWith32KiBWindow, 2);
  appendBlocks(stream, bytes, true);
  appendBigEndian(stream, adlerOf(bytes));
  return stream;
}

Bytes deflatedPiece(ByteSpan bytes) {
  Bytes piece;
  appendBlocks(piece, bytes, false);
  appendBigEndian(piece, adlerOf(bytes));
  appendBigEndian(piece, static_cast<std::uint32_t>(bytes.size()));
  return piece;
}

DeflateJoiner::DeflateJoiner() : checksum_(adlerOfNothing) {
  appendBigEndian(stream, fastestWith32KiBWindow, 2);
}

void DeflateJoiner::add(ByteSpan piece) {
  const ByteSpan trailer = piece.last(pieceTrailerBytes);
  appendBytes(stream, piece.first(piece.size() - pieceTrailerBytes));
  checksum_ = joinedAdler(checksum_, readBigEndian(trailer.first(4)), readBigEndian(trailer.last(4)));
}

void DeflateJoiner::finish() {
  constexpr std::uint32_t emptyLastBlock = 0x0300;
  appendBigEndian(stream, emptyLastBlock, 2);
  appendBigEndian(stream, checksum_);
}

std::size_t deflateBound(std::size_t size) {
  // At worst the bytes are stored as they are, with 5 more for each 64 KiB or part of it. The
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
