#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace lyapunov {

class FormatWriter;
struct WriterContext;

struct OutputOptions {
  int depth = 8;              ///< Bits per channel of a TIFF: 8 or 16.
  std::optional<double> dpi;  ///< For PNG and TIFF.
};

/// Throws bad input unless the options are in range.
void validate(const OutputOptions& options);

/// What a format's writer wants of each band.
enum class BandEncoding { Nothing, Exponents, Rgb8, TiffStrips };

struct OutputFormat {
  std::string_view extension;
  BandEncoding encoding;
  std::unique_ptr<FormatWriter> (*makeWriter)(const WriterContext&);
};

/// By the extension, in any case. Throws bad input if it is unknown.
const OutputFormat& outputFormatOf(const std::filesystem::path& path);

}  // namespace lyapunov
