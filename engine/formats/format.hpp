#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/files/input_file.hpp"
#include "engine/files/pending_file.hpp"
#include "engine/formats/strips.hpp"
#include "engine/scene/scene.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

struct OutputOptions {
  int depth = 8;              ///< Bits per channel of a TIFF: 8 or 16.
  std::optional<double> dpi;  ///< For PNG, TIFF and JPEG.
};

PixelFormat pixelFormatOf(const OutputOptions& options);

/// Throws bad input unless the options are in range.
void validate(const OutputOptions& options);

/// All of it outlives the writer.
struct WriterContext {
  PendingFile& file;
  const Scene& scene;
  const std::string& sceneText;
  const OutputOptions& options;
};

/// Writes one file. By itself it appends the bands as they come.
class FormatWriter {
 public:
  explicit FormatWriter(const WriterContext& context) : context_(context) {}
  virtual ~FormatWriter() = default;

  /// Takes the bands in the format's encoding, from the top down.
  virtual void append(ByteSpan bytes) { context_.file.write(bytes); }
  virtual void complete() {}

 protected:
  WriterContext context_;
};

/// Throws bad input if the picture has more pixels than a square of `largestSide`.
void requireAtMostSquare(const WriterContext& context, int largestSide);

/// Gathers the picture in memory, and calls `write` at the end.
std::unique_ptr<FormatWriter> wholeImageWriter(const WriterContext& context,
                                               void (*write)(const WriterContext&, const Image&));

/// What a format's writer wants of each band. Only `DeepStrips` have the depth that the options give.
enum class BandEncoding { Nothing, Exponents, Rgb8, Strips, DeepStrips };

struct CarriedScene {
  std::string text;
  OutputOptions options;  ///< As the file has them, which is after rounding.
};

/// Tells a scene from the captions that other programs put in the same place.
inline bool looksLikeScene(std::string_view text) {
  return text.find("\nversion = ") != std::string_view::npos;
}

/// Each format defines one of these beside its reader and writer, and formats.cpp lists them.
struct Format {
  std::string_view name;
  std::vector<std::string_view> extensions;
  /// A file of the format begins with one of these, if there are any.
  std::vector<std::string_view> signatures;
  BandEncoding encoding;
  std::unique_ptr<FormatWriter> (*makeWriter)(const WriterContext&);
  /// For pictures that carry their scenes. Empty if this one has none.
  std::optional<CarriedScene> (*readScene)(InputFile&) = nullptr;
  /// Whether all of the file checks out as a picture of the scene's size, written with these options.
  bool (*isIntact)(InputFile&, const Scene&, const OutputOptions&) = nullptr;
  StripCoding strips{};
};

}  // namespace lyapunov
