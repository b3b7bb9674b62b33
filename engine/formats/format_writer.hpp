#pragma once

#include <memory>
#include <string>

#include "engine/files/bytes.hpp"
#include "engine/files/pending_file.hpp"
#include "engine/formats/formats.hpp"
#include "engine/scene/scene.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

/// One file of one format. A format is a writer and a line in the table in formats.cpp.
class FormatWriter {
 public:
  virtual ~FormatWriter() = default;

  /// Takes the bands in the format's encoding, from the top down.
  virtual void append(ByteSpan bytes) = 0;
  virtual void complete() = 0;
};

/// A format that is written at the end, from the whole picture in memory.
class WholeImageWriter : public FormatWriter {
 public:
  /// Throws bad input if the picture has more pixels than a square of `largestSide`.
  WholeImageWriter(const PendingFile& file, Size size, int largestSide);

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
