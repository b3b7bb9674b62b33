#include "engine/files/deflate_splice.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// Steps over the blocks of RFC 1951 without decoding them, which takes a fraction of the time of compressing.
namespace lyapunov {
namespace {

constexpr int endOfBlock = 256;
constexpr int longestCode = 15;

/// Reads bits from the lowest of each byte. The stream is followed by eight spare bytes.
struct BitCursor {
  const std::uint8_t* bytes;
  std::size_t position = 0;

  /// At least the next 57 bits.
  std::uint64_t peek() const {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + position / 8, sizeof word);
    if constexpr (std::endian::native == std::endian::big) word = __builtin_bswap64(word);
    return word >> position % 8;
  }

  int take(int count) {
    const auto value = static_cast<int>(peek() & ((1U << count) - 1));
    position += count;
    return value;
  }
};

class HuffmanTable {
 public:
  struct Entry {
    std::uint8_t bits;  ///< The code's length, and the extra bits that follow it.
    std::uint16_t symbol;
  };

  /// Canonical codes count upwards in order of length and then of symbol, and are sent highest bit first.
  void build(ByteSpan lengths, int (*extraBits)(int symbol)) {
    const int longest = *std::max_element(lengths.begin(), lengths.end());
    mask_ = (1U << longest) - 1;
    entries_.resize(mask_ + 1);
    unsigned reversedCode = 0;
    for (int length = 1; length <= longest; ++length) {
      // What the shorter codes filled repeats, whatever the next bit is.
      const unsigned half = 1U << (length - 1);
      std::copy_n(entries_.begin(), half, entries_.begin() + half);
      for (int symbol = 0; symbol < std::ssize(lengths); ++symbol) {
        if (lengths[symbol] != length) continue;
        entries_[reversedCode] = {static_cast<std::uint8_t>(length + extraBits(symbol)),
                                  static_cast<std::uint16_t>(symbol)};
        unsigned carry = half;
        for (; (reversedCode & carry) != 0; carry >>= 1) reversedCode ^= carry;
        reversedCode |= carry;
      }
    }
  }

  Entry at(std::uint64_t bits) const { return entries_[bits & mask_]; }

 private:
  std::vector<Entry> entries_;
  unsigned mask_ = 0;
};

/// The code lengths of a block: first for literals and match lengths, then for distances.
struct CodeLengths {
  Bytes lengths;
  std::size_t literalCount;
};

CodeLengths fixedCodeLengths() {
  Bytes lengths(288 + 32, 5);
  for (int symbol = 0; symbol < 288; ++symbol)
    lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7;
  return {lengths, 288};
}

CodeLengths readCodeLengths(BitCursor& cursor) {
  constexpr std::array<int, 19> order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  const std::size_t literalCount = 257 + cursor.take(5);
  const std::size_t total = literalCount + 1 + cursor.take(5);
  const int sent = 4 + cursor.take(4);
  std::array<std::uint8_t, order.size()> lengthsOfLengths{};
  for (int index = 0; index < sent; ++index)
    lengthsOfLengths[order[index]] = static_cast<std::uint8_t>(cursor.take(3));
  HuffmanTable table;
  table.build(lengthsOfLengths, [](int) { return 0; });

  Bytes lengths;
  while (lengths.size() < total) {
    const auto [bits, symbol] = table.at(cursor.peek());
    cursor.position += bits;
    if (symbol <= longestCode) {
      lengths.push_back(static_cast<std::uint8_t>(symbol));
    } else {
      // A run of the last length, a short run of zeros, or a long one.
      const std::uint8_t repeated = symbol == 16 ? lengths.back() : 0;
      const int count = symbol == 18 ? 11 + cursor.take(7) : 3 + cursor.take(symbol == 16 ? 2 : 3);
      lengths.resize(lengths.size() + count, repeated);
    }
  }
  return {lengths, literalCount};
}

void skipSymbols(BitCursor& cursor, const CodeLengths& codes) {
  HuffmanTable literals;
  HuffmanTable distances;
  literals.build(ByteSpan(codes.lengths).first(codes.literalCount),
                 [](int symbol) { return symbol >= 265 && symbol < 285 ? (symbol - 261) / 4 : 0; });
  distances.build(ByteSpan(codes.lengths).subspan(codes.literalCount),
                  [](int symbol) { return std::max(0, symbol / 2 - 1); });
  for (BitCursor local = cursor;;) {
    const std::uint64_t ahead = local.peek();
    const auto [bits, symbol] = literals.at(ahead);
    // Literals and matches alternate at random, so a branch here would be mispredicted.
    local.position += bits + (distances.at(ahead >> bits).bits & -static_cast<unsigned>(symbol > endOfBlock));
    if (symbol == endOfBlock) {
      cursor = local;
      return;
    }
  }
}

/// From just after the block's first bit.
void skipBlock(BitCursor& cursor) {
  constexpr int stored = 0;
  constexpr int fixed = 1;
  const int type = cursor.take(2);
  if (type != stored)
    return skipSymbols(cursor, type == fixed ? fixedCodeLengths() : readCodeLengths(cursor));
  cursor.position = (cursor.position + 7) / 8 * 8;
  const std::size_t size = cursor.take(16);
  cursor.position += 16 + 8 * size;
}

}  // namespace

void leaveOpen(Bytes& stream) {
  stream.resize(stream.size() + spliceBytes);
  BitCursor cursor{stream.data()};
  std::size_t start = 0;
  for (bool last = false; !last; skipBlock(cursor)) {
    start = cursor.position;
    last = cursor.take(1) == 1;
  }
  stream[start / 8] ^= static_cast<std::uint8_t>(1 << start % 8);

  // An empty stored block brings the stream to a byte's edge: three zero bits, padding, and a length of zero
  // with its complement.
  const std::size_t end = cursor.position;
  stream[end / 8] &= static_cast<std::uint8_t>((1 << end % 8) - 1);
  stream.resize((end + 3 + 7) / 8);
  appendBigEndian(stream, 0x0000ffff);
}

}  // namespace lyapunov
