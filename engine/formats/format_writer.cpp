#include "engine/formats/format_writer.hpp"

#include <new>

#include "engine/base/error.hpp"

namespace lyapunov {

WholeImageWriter::WholeImageWriter(const PendingFile& file, Size size, int largestSide)
    : image_{.size = size} {
  if (size.pixels() > Size{largestSide, largestSide}.pixels()) {
    throw badSetting("output",
                     "{}: {}x{} is past this format's limit, as many pixels as {}x{}; write a .tif instead",
                     file.path().string(), size.width, size.height, largestSide, largestSide);
  }
  // Compressing takes a second copy. Asking for both, and touching neither, fails before the render, not
  // after.
  const std::size_t bytes = 2 * size.pixels() * bytesPerPixel(image_.format);
  void* room = ::operator new(bytes, std::nothrow);
  if (room == nullptr) {
    throw failure("{}: out of memory, as this format needs over {} MB at {}x{}; write a .tif instead",
                  file.path().string(), bytes / 1'000'000, size.width, size.height);
  }
  ::operator delete(room);
}

void WholeImageWriter::append(ByteSpan bytes) {
  image_.bytes.reserve(image_.size.pixels() * bytesPerPixel(image_.format));
  appendBytes(image_.bytes, bytes);
}

}  // namespace lyapunov
