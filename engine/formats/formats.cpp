#include "engine/formats/formats.hpp"

#include <array>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/format_writer.hpp"

namespace lyapunov {
namespace {

class SceneWriter final : public FormatWriter {
 public:
  explicit SceneWriter(const WriterContext& context) : context_(context) {}

  void append(ByteSpan /*bytes*/) override {}
  void complete() override { context_.file.write(context_.sceneText); }

 private:
  WriterContext context_;
};

std::unique_ptr<FormatWriter> makeSceneWriter(const WriterContext& context) {
  return std::make_unique<SceneWriter>(context);
}

constexpr std::array<OutputFormat, 6> outputFormats{{{".png", BandEncoding::Rgb8, makePngWriter},
                                                     {".tif", BandEncoding::TiffStrips, makeTiffWriter},
                                                     {".tiff", BandEncoding::TiffStrips, makeTiffWriter},
                                                     {".svg", BandEncoding::Rgb8, makeSvgWriter},
                                                     {".npy", BandEncoding::Exponents, makeNpyWriter},
                                                     {".toml", BandEncoding::Nothing, makeSceneWriter}}};

}  // namespace

void validate(const OutputOptions& options) {
  constexpr double minDpi = 1;
  constexpr double maxDpi = 1e6;
  if (options.depth != 8 && options.depth != 16) {
    throw badSetting("depth", "{} is not a depth; use 8 or 16 bits per channel", options.depth);
  }
  if (options.dpi && !(*options.dpi >= minDpi && *options.dpi <= maxDpi)) {
    throw badSetting("dpi", "{} is out of range; use {} to {}", *options.dpi, minDpi, maxDpi);
  }
}

const OutputFormat& outputFormatOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  for (const OutputFormat& format : outputFormats) {
    if (format.extension == extension) return format;
  }
  std::error_code ignored;
  throw badSetting(
      "output", "'{}' {}; name a file that ends in .png, .tif, .svg, .npy or .toml", path.string(),
      std::filesystem::is_directory(path, ignored) ? "is a directory" : "has no known extension");
}

}  // namespace lyapunov
