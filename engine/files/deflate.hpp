#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "engine/files/bytes.hpp"

// zlib streams, which PNG and TIFF both hold.
namespace lyapunov {

Bytes deflated(ByteSpan bytes);

/// A part of a stream that is compressed apart from the rest, for a DeflateJoiner. Deflate looks back only
/// 32 KiB, so little is lost at the edges of long ones.
Bytes deflatedPiece(ByteSpan bytes);

/// Makes one stream of pieces.
class DeflateJoiner {
 public:
  DeflateJoiner();

  void add(ByteSpan piece);
  void finish();

  /// What the caller has not removed yet.
  Bytes stream;

 private:
  std::uint32_t checksum_;
};

/// The most that `size` bytes can deflate to.
std::size_t deflateBound(std::size_t size);

/// A ZIP archive's streams have no header or checksum of their own.
enum class Wrapping { Zlib, None };

/// Empty if the stream is damaged or holds more than `limit` bytes.
std::optional<std::string> inflated(std::string_view stream, std::size_t limit,
                                    Wrapping wrapping = Wrapping::Zlib);

/// Whether the stream holds just this many bytes, which match its checksum.
bool inflatesTo(std::string_view stream, std::size_t size);

/// `before` is that of the bytes which come before these.
std::uint32_t crcOf(ByteSpan bytes, std::uint32_t before = 0);

}  // namespace lyapunov
