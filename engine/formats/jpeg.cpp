#include "engine/formats/jpeg.hpp"

#include <algorithm>
#include <cmath>

#include "engine/files/deflate.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/srgb_profile.hpp"
#include "engine/toml/toml_table.hpp"

#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__  // It would follow calls into stb and report on that.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

namespace lyapunov {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view jpegSignature = "\xff\xd8\xff";
/// Above 90 stb keeps the colour of every pixel, which hairlines need.
constexpr int jpegQuality = 95;
/// libjpeg, and so most programs, read no more.
constexpr int longestJpegSide = 65'500;
constexpr int mostJpegDpi = 65'535;
/// A segment's length has 16 bits, and counts its own two bytes.
constexpr std::size_t fullSegment = 65'533;
constexpr std::size_t largestJpegScene = 1 << 20;
constexpr int jpegBlockSide = 8;

enum JpegMarker : std::uint8_t {
  StartOfFrame = 0xc0,
  FirstRestart = 0xd0,
  StartOfImage = 0xd8,
  EndOfImage = 0xd9,
  StartOfScan = 0xda,
  RestartInterval = 0xdd,
  JfifSegment = 0xe0,
  IccSegment = 0xe2,
  ChecksumSegment = 0xef,
  CommentSegment = 0xfe,
  Fill = 0xff,
};

void appendSegment(Bytes& to, JpegMarker marker, ByteSpan data) {
  appendBytes(to, Bytes{Fill, marker});
  appendBigEndian(to, static_cast<std::uint32_t>(data.size() + 2), 2);
  appendBytes(to, data);
}

/// All that comes before the picture's own tables and scan, which are its `body`. JPEG has no checksum, so it
/// adds one.
Bytes jpegHead(std::string_view comment, std::optional<double> dpi, ByteSpan body) {
  const std::uint32_t checksum = crcOf(body) ^ crcOf(bytesOf(comment));
  Bytes head{Fill, StartOfImage};
  Bytes jfif;
  appendBytes(jfif, bytesOf("JFIF\0\1\2"sv));
  jfif.push_back(dpi ? 1 : 0);  // Dots per inch, or only the pixels' shape.
  for (int axis = 0; axis < 2; ++axis)
    appendBigEndian(jfif, static_cast<std::uint32_t>(std::lround(dpi.value_or(1))), 2);
  appendBigEndian(jfif, 0, 2);  // No thumbnail.
  appendSegment(head, JfifSegment, jfif);
  // The first of one part.
  appendSegment(head, IccSegment, bytesOf(std::string("ICC_PROFILE\0\1\1"sv).append(srgbProfile())));
  appendSegment(head, ChecksumSegment, bytesOf(fmt::format("Lyapunov{}{:08x}", '\0', checksum)));
  // A full comment runs on into the next.
  for (std::size_t at = 0; at <= comment.size(); at += fullSegment)
    appendSegment(head, CommentSegment, bytesOf(comment.substr(at, fullSegment)));
  return head;
}

int jpegStripRows(int width, int samples) {
  return std::max(jpegBlockSide, stripRowsWithin(1 << 16, width, samples));
}

/// A whole JPEG of its own.
Bytes jpegStrip(const Strip& strip) {
  Bytes file;
  const auto receive = [](void* to, void* data, int size) {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    std::copy_n(bytes, size, std::back_inserter(*static_cast<Bytes*>(to)));
  };
  stbi_write_jpg_to_func(receive, &file, strip.width, strip.height(), bytesPerPixel(strip.format),
                         strip.bytes.data(), jpegQuality);
  return file;
}

/// The strips have the same tables. Each one's scan begins as a scan does after a restart marker, so with
/// those between them they make the picture's.
class JpegWriter final : public FormatWriter {
 public:
  using FormatWriter::FormatWriter;

  void append(ByteSpan bytes) override {
    forEachStrip(bytes, [&](ByteSpan strip) { appendScan(strip); });
  }

  void complete() override {
    appendBytes(body_, Bytes{Fill, EndOfImage});
    context_.file.write(jpegHead(asciiToml(context_.sceneText), context_.options.dpi, body_));
    context_.file.write(body_);
  }

 private:
  void appendScan(ByteSpan strip) {
    ByteSpan rest = strip.subspan(2, strip.size() - 4);  // Without the image's start and end.
    for (auto marker = StartOfImage; marker != StartOfScan;) {
      marker = JpegMarker{rest[1]};
      const std::size_t end = 2 + readBigEndian(rest.subspan(2, 2));
      if (strips_ == 0 && marker != JfifSegment) adoptSegment(marker, rest.subspan(4, end - 4));
      rest = rest.subspan(end);
    }
    constexpr int restartMarkers = 8;
    if (strips_ > 0)
      appendBytes(body_,
                  Bytes{Fill, static_cast<std::uint8_t>(FirstRestart + (strips_ - 1) % restartMarkers)});
    appendBytes(body_, rest);
    ++strips_;
  }

  void adoptSegment(JpegMarker marker, ByteSpan data) {
    const auto [width, height] = context_.scene.size;
    if (marker == StartOfScan) {
      Bytes blocks;
      appendBigEndian(
          blocks,
          divideUp(width, jpegBlockSide) * jpegStripRows(width, context_.scene.samples) / jpegBlockSide, 2);
      appendSegment(body_, RestartInterval, blocks);
    }
    if (marker != StartOfFrame) return appendSegment(body_, marker, data);
    Bytes frame{data[0]};  // The precision, and then the height.
    appendBigEndian(frame, height, 2);
    appendBytes(frame, data.subspan(frame.size()));
    appendSegment(body_, marker, frame);
  }

  Bytes body_;
  int strips_ = 0;
};

std::unique_ptr<FormatWriter> makeJpegWriter(const WriterContext& context) {
  const Size size = context.scene.size;
  if (std::max(size.width, size.height) > longestJpegSide) {
    throw badSetting("output", "{}: {} is past a JPEG's limit of {} pixels a side; write a .tif instead",
                     context.file.path().string(), sizeText(size), longestJpegSide);
  }
  if (context.options.dpi > mostJpegDpi) throw badSetting("dpi", "a JPEG records at most {}", mostJpegDpi);
  requireAtMostSquare(context, largestPngSide);
  return std::make_unique<JpegWriter>(context);
}

std::optional<CarriedScene> sceneInJpeg(InputFile& file) {
  if (!file.startsWith(jpegSignature)) throw file.problem("not a JPEG");
  CarriedScene scene;
  bool runsOn = false;
  for (std::uint64_t offset = 2;;) {
    const std::string start = file.read(offset, 4);
    const auto marker = static_cast<std::uint8_t>(start[1]);
    const std::size_t length = readBigEndian(start.substr(2));
    if (static_cast<std::uint8_t>(start[0]) != Fill || (marker != Fill && length < 2) ||
        scene.text.size() > largestJpegScene)
      throw file.problem("the JPEG is damaged");
    if (marker == StartOfScan) break;
    if (marker == JfifSegment) {
      const std::string data = file.read(offset + 4, length - 2);
      if (data.size() >= 10 && data.starts_with("JFIF\0"sv) && (data[7] == 1 || data[7] == 2))
        scene.options.dpi =
            readBigEndian(data.substr(8, 2)) * (data[7] == 1 ? 1 : 2.54);  // 2 is per centimetre.
    } else if (marker == CommentSegment) {
      const std::string data = file.read(offset + 4, length - 2);
      if (runsOn || (scene.text.empty() && looksLikeScene(data))) {
        scene.text += data;
        runsOn = data.size() == fullSegment;
      }
    }
    offset += marker == Fill ? 1 : length + 2;
  }
  // Some editors end a comment as C does.
  if (scene.text.ends_with('\0')) scene.text.pop_back();
  return scene.text.empty() ? std::nullopt : std::optional(scene);
}

bool isIntactJpeg(InputFile& file, const Scene& /*scene*/, const OutputOptions& options) {
  const std::string text = sceneInJpeg(file).value_or(CarriedScene{}).text;
  const std::string whole = file.read(0, file.size());
  const std::size_t headSize = std::min(whole.size(), jpegHead(text, options.dpi, {}).size());
  return std::ranges::equal(bytesOf(whole).first(headSize),
                            jpegHead(text, options.dpi, bytesOf(whole).subspan(headSize)));
}

}  // namespace

const Format jpegFormat{"JPEG",         {".jpg", ".jpeg"}, {jpegSignature}, BandEncoding::Strips,
                        makeJpegWriter, sceneInJpeg,       isIntactJpeg,    {jpegStripRows, jpegStrip}};

}  // namespace lyapunov
