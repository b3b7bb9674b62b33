#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace lyapunov {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// Bytes on their way to a file. With no owner they lie in memory that someone else keeps.
struct EncodedBytes {
  ByteSpan bytes;
  std::shared_ptr<const Bytes> owner;
};

EncodedBytes owning(Bytes bytes);

ByteSpan bytesOf(std::string_view text);
void appendBytes(Bytes& to, ByteSpan bytes);
void appendBigEndian(Bytes& to, std::uint32_t value, int size = 4);
/// Of at most four bytes.
std::uint32_t readBigEndian(ByteSpan bytes);
inline std::uint32_t readBigEndian(std::string_view bytes) { return readBigEndian(bytesOf(bytes)); }
/// Of at most eight.
std::uint64_t readLittleEndian(std::string_view bytes);

}  // namespace lyapunov
