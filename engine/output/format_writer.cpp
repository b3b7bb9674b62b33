#include "engine/output/format_writer.hpp"

#include "engine/base/error.hpp"

namespace lyapunov {

WholeImageWriter::WholeImageWriter(const PendingFile& file, Size size, int largestSide)
    : image_{.size = size} {
  if (size.pixels() > Size{largestSide, largestSide}.pixels()) {
    throw badInput("-o: {}: {}x{} is past this format's limit, as many pixels as {}x{}; write a .tif instead",
                   file.path().string(), size.width, size.height, largestSide, largestSide);
  }
}

void WholeImageWriter::append(ByteSpan bytes) {
  image_.bytes.reserve(image_.size.pixels() * bytesPerPixel(image_.format));
  appendBytes(image_.bytes, bytes);
}

}  // namespace lyapunov
