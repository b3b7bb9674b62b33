#include "engine/formats/strips.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/base/parallel.hpp"

namespace lyapunov {
namespace {

/// A cluster shares a picture out by strips, so they are kept short.
constexpr int mostStripRows = 16;
constexpr std::size_t stripLengthBytes = 4;

template <class Channel>
void subtractLeft(ByteSpan row, std::size_t pixelBytes, std::uint8_t* to) {
  std::memcpy(to, row.data(), pixelBytes);
  for (std::size_t at = pixelBytes; at < row.size(); at += sizeof(Channel)) {
    Channel here;
    Channel left;
    std::memcpy(&here, &row[at], sizeof here);
    std::memcpy(&left, &row[at - pixelBytes], sizeof left);
    const auto difference = static_cast<Channel>(here - left);
    std::memcpy(to + at, &difference, sizeof difference);
  }
}

}  // namespace

int stripRowsWithin(int mostSamples, int width, int samples) {
  const int rows = std::clamp(mostSamples / width / samples / samples, 1, mostStripRows);
  return static_cast<int>(std::bit_floor<unsigned>(rows));
}

Bytes encodeStrips(const StripCoding& coding, const Strip& rows, int samples) {
  const std::size_t stripBytes = rows.rowBytes() * coding.rows(rows.width, samples);
  std::vector<Bytes> strips(divideUp(rows.bytes.size(), stripBytes));
  parallelFor(static_cast<int>(strips.size()), [&](int index) {
    const ByteSpan rest = rows.bytes.subspan(index * stripBytes);
    strips[index] = coding.compress({rest.first(std::min(stripBytes, rest.size())), rows.width, rows.format});
  });
  std::size_t total = 0;
  for (const Bytes& strip : strips) total += stripLengthBytes + strip.size();
  Bytes encoded;
  encoded.reserve(total);
  for (const Bytes& strip : strips) {
    appendBigEndian(encoded, static_cast<std::uint32_t>(strip.size()), stripLengthBytes);
    appendBytes(encoded, strip);
  }
  return encoded;
}

void forEachStrip(ByteSpan encoded, const std::function<void(ByteSpan)>& use) {
  while (!encoded.empty()) {
    const std::size_t size = readBigEndian(encoded.first(stripLengthBytes));
    use(encoded.subspan(stripLengthBytes, size));
    encoded = encoded.subspan(stripLengthBytes + size);
  }
}

Bytes leftDifferences(const Strip& strip, ByteSpan rowHead) {
  const auto subtract =
      strip.format == PixelFormat::Rgb16 ? subtractLeft<std::uint16_t> : subtractLeft<std::uint8_t>;
  const std::size_t rowBytes = strip.rowBytes();
  Bytes differences(strip.bytes.size() + rowHead.size() * strip.height());
  std::uint8_t* to = differences.data();
  for (std::size_t at = 0; at < strip.bytes.size(); at += rowBytes, to += rowBytes) {
    to = std::ranges::copy(rowHead, to).out;
    subtract(strip.bytes.subspan(at, rowBytes), bytesPerPixel(strip.format), to);
  }
  return differences;
}

}  // namespace lyapunov
