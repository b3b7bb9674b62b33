#include "engine/output/deflate.hpp"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace lyapunov {

std::size_t deflateBound(std::size_t size) { return libdeflate_zlib_compress_bound(nullptr, size); }

std::size_t deflateInto(ByteSpan bytes, std::uint8_t* to) {
  // Any higher level takes longer than the fractal, and saves little on its noise.
  constexpr int level = 1;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  return libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), to,
                                  deflateBound(bytes.size()));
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
