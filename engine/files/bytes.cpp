#include "engine/files/bytes.hpp"

namespace lyapunov {

EncodedBytes owning(Bytes bytes) {
  auto owner = std::make_shared<const Bytes>(std::move(bytes));
  return {*owner, owner};
}

ByteSpan bytesOf(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

void appendBytes(Bytes& to, ByteSpan bytes) { to.insert(to.end(), bytes.begin(), bytes.end()); }

void appendBigEndian(Bytes& to, std::uint32_t value, int size) {
  for (int place = size - 1; place >= 0; --place) to.push_back(static_cast<std::uint8_t>(value >> 8 * place));
}

std::uint32_t readBigEndian(ByteSpan bytes) {
  std::uint32_t value = 0;
  for (const std::uint8_t byte : bytes) value = value << 8 | byte;
  return value;
}

std::uint64_t readLittleEndian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (int shift = 0; const std::uint64_t byte : bytesOf(bytes)) value |= byte << 8 * shift++;
  return value;
}

}  // namespace lyapunov
