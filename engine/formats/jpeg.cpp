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

enum JpegMarker : std::uint8_t {
  StartOfImage = 0xd8,
  StartOfScan = 0xda,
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

void writeJpeg(const WriterContext& context, const Image& image) {
  Bytes file;
  const auto receive = [](void* to, void* data, int size) {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    std::copy_n(bytes, size, std::back_inserter(*static_cast<Bytes*>(to)));
  };
  if (stbi_write_jpg_to_func(receive, &file, image.size.width, image.size.height, bytesPerPixel(image.format),
                             image.bytes.data(), jpegQuality) == 0) {
    throw failure("a JPEG cannot hold this {} image", sizeText(image.size));
  }
  constexpr std::size_t endOfStbJfif = 20;
  const ByteSpan body = ByteSpan(file).subspan(endOfStbJfif);
  context.file.write(jpegHead(asciiToml(context.sceneText), context.options.dpi, body));
  context.file.write(body);
}

std::unique_ptr<FormatWriter> makeJpegWriter(const WriterContext& context) {
  const Size size = context.scene.size;
  if (std::max(size.width, size.height) > longestJpegSide) {
    throw badSetting("output", "{}: {} is past a JPEG's limit of {} pixels a side; write a .tif instead",
                     context.file.path().string(), sizeText(size), longestJpegSide);
  }
  if (context.options.dpi > mostJpegDpi) throw badSetting("dpi", "a JPEG records at most {}", mostJpegDpi);
  return wholeImageWriter(context, largestPngSide, writeJpeg);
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

const Format jpegFormat{"JPEG",         {".jpg", ".jpeg"}, {jpegSignature}, BandEncoding::Rgb8,
                        makeJpegWriter, sceneInJpeg,       isIntactJpeg};

}  // namespace lyapunov
