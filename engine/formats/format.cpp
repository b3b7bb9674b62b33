#include "engine/formats/format.hpp"

#include <new>

namespace lyapunov {
namespace {

class WholeImageWriter final : public FormatWriter {
 public:
  WholeImageWriter(const WriterContext& context, void (*write)(const WriterContext&, const Image&))
      : FormatWriter(context), write_(write), image_{.size = context.scene.size} {}

  void append(ByteSpan bytes) override {
    image_.bytes.reserve(image_.size.pixels() * bytesPerPixel(image_.format));
    appendBytes(image_.bytes, bytes);
  }
  void complete() override { write_(context_, Image(std::move(image_))); }

 private:
  void (*write_)(const WriterContext&, const Image&);
  Image image_;
};

}  // namespace

PixelFormat pixelFormatOf(const OutputOptions& options) {
  return options.depth == 16 ? PixelFormat::Rgb16 : PixelFormat::Rgb8;
}

void validate(const OutputOptions& options) {
  constexpr double minDpi = 1;
  constexpr double maxDpi = 1e6;
  if (options.depth != 8 && options.depth != 16) {
    throw badSetting("depth", "{} is not a depth; use 8 or 16 bits per channel", options.depth);
  }
  if (options.dpi) requireWithin("dpi", *options.dpi, minDpi, maxDpi);
}

void requireAtMostSquare(const WriterContext& context, int largestSide) {
  const Size size = context.scene.size;
  if (size.pixels() > Size{largestSide, largestSide}.pixels()) {
    throw badSetting("output",
                     "{}: {}x{} is past this format's limit, as many pixels as {}x{}; write a .tif instead",
                     context.file.path().string(), size.width, size.height, largestSide, largestSide);
  }
}

std::unique_ptr<FormatWriter> wholeImageWriter(const WriterContext& context,
                                               void (*write)(const WriterContext&, const Image&)) {
  const Size size = context.scene.size;
  // Compressing takes a second copy. Asking for both, and touching neither, fails before the render, not
  // after.
  const std::size_t bytes = 2 * size.pixels() * bytesPerPixel(PixelFormat::Rgb8);
  void* room = ::operator new(bytes, std::nothrow);
  if (room == nullptr) {
    throw failure("{}: out of memory, as this format needs over {} MB at {}x{}; write a .tif instead",
                  context.file.path().string(), bytes / 1'000'000, size.width, size.height);
  }
  ::operator delete(room);
  return std::make_unique<WholeImageWriter>(context, write);
}

}  // namespace lyapunov
