#pragma once

#include <memory>
#include <string>

#include "engine/colour/colourer.hpp"
#include "engine/output/bytes.hpp"
#include "engine/output/outputs.hpp"
#include "engine/output/pending_file.hpp"

namespace lyapunov {

/// A band, coloured when a format first asks and then shared with the others.
class ColouredBand {
 public:
  ColouredBand(const Band& band, const Colourer& colourer, int samples)
      : band_(band), colourer_(colourer), samples_(samples) {}

  std::span<const float> exponents() const { return band_.exponents; }
  /// In Rgb8 or Rgb16.
  const EncodedBytes& pixels(PixelFormat format);

 private:
  const Band& band_;
  const Colourer& colourer_;
  int samples_;
  EncodedBytes rgb8_;
  EncodedBytes rgb16_;
};

/// One file of one format. A format is a writer and a line in the table in outputs.cpp.
class FormatWriter {
 public:
  virtual ~FormatWriter() = default;

  /// Every band but the last must have a multiple of this many rows of pixels, a power of two.
  virtual int pixelRowMultiple() const { return 1; }
  /// Runs on any thread and touches no file.
  virtual EncodedBytes encode(ColouredBand& band) const = 0;
  /// Takes what `encode` gave, from the top band down.
  virtual void append(ByteSpan bytes) = 0;
  virtual void complete() = 0;
};

/// A format that is written at the end, from the whole picture in memory.
class WholeImageWriter : public FormatWriter {
 public:
  /// Throws bad input if the picture has more pixels than a square of `largestSide`.
  WholeImageWriter(const PendingFile& file, Size size, int largestSide);

  EncodedBytes encode(ColouredBand& band) const final { return band.pixels(PixelFormat::Rgb8); }
  void append(ByteSpan bytes) final;

 protected:
  Image takeImage() { return std::move(image_); }

 private:
  Image image_;
};

/// All of it outlives the writer.
struct WriterContext {
  PendingFile& file;
  const Scene& scene;
  const std::string& sceneText;
  const OutputOptions& options;
};

std::unique_ptr<FormatWriter> makePngWriter(const WriterContext& context);
std::unique_ptr<FormatWriter> makeTiffWriter(const WriterContext& context);
std::unique_ptr<FormatWriter> makeSvgWriter(const WriterContext& context);
std::unique_ptr<FormatWriter> makeNpyWriter(const WriterContext& context);

}  // namespace lyapunov
