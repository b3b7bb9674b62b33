#include "engine/files/deflate.hpp"
#include "engine/formats/carried_scene.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/read_back.hpp"

#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__  // It would follow calls into stb and report on that.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

namespace lyapunov {
namespace {

/// Many times the size of the largest scene.
constexpr std::size_t largestTextChunk = 1 << 20;

/// The text in what follows a chunk's keyword. Editors that keep the text may store it in any of three types.
std::optional<std::string> textOfChunk(std::string_view type, std::string_view rest) {
  if (type == "tEXt") return std::string(rest);
  if (rest.size() < 2) return std::nullopt;
  if (type == "zTXt") return inflated(rest.substr(1), largestTextChunk);
  const bool compressed = rest[0] != 0;
  const std::size_t endOfLanguage = rest.find('\0', 2);
  if (endOfLanguage == std::string_view::npos) return std::nullopt;
  const std::size_t endOfTranslation = rest.find('\0', endOfLanguage + 1);
  if (endOfTranslation == std::string_view::npos) return std::nullopt;
  rest.remove_prefix(endOfTranslation + 1);
  return compressed ? inflated(rest, largestTextChunk) : std::string(rest);
}

}  // namespace

std::optional<CarriedScene> sceneInPng(InputFile& file) {
  const std::string keyword = std::string(pngSceneKeyword) + '\0';
  std::optional<std::string> scene;
  OutputOptions options;
  // A chunk is its data's length, its type, the data, and a checksum of the type and the data.
  for (std::uint64_t offset = pngSignature.size();;) {
    const std::size_t length = readBigEndian(file.read(offset, 4));
    const std::string type = file.read(offset + 4, 4);
    file.requireBytes(offset, length + 12);
    if (type == "IEND") return scene ? std::optional(CarriedScene{*scene, options}) : std::nullopt;
    // With any unit but the metre, pHYs gives only the pixels' shape.
    if (type == "pHYs" && length == 9 && file.read(offset + 16, 1)[0] == 1)
      options.dpi = readBigEndian(file.read(offset + 8, 4)) * metresPerInch;
    if ((type == "iTXt" || type == "tEXt" || type == "zTXt") && length >= keyword.size() &&
        length <= largestTextChunk && file.read(offset + 8, keyword.size()) == keyword) {
      const std::string chunk = file.read(offset + 4, length + 4);
      scene = textOfChunk(type, std::string_view(chunk).substr(4 + keyword.size()));
      if (!scene || crcOf(bytesOf(chunk)) != readBigEndian(file.read(offset + 8 + length, 4))) {
        throw file.problem("the scene in this PNG is damaged");
      }
    }
    offset += length + 12;
  }
}

Image readPng(const std::filesystem::path& path) {
  InputFile file(path);
  if (!file.startsWith(pngSignature)) throw file.problem("not a PNG");
  sceneInPng(file);
  Image image;
  constexpr int channels = bytesPerPixel(PixelFormat::Rgb8);
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_file(file.rewound(), &image.size.width, &image.size.height, nullptr, channels),
      stbi_image_free);
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    throw file.problem(
        fmt::format("its pixels cannot be read: {}", reason != nullptr ? reason : "Corrupt PNG"));
  }
  image.bytes.assign(pixels.get(), pixels.get() + image.size.pixels() * channels);
  return image;
}

}  // namespace lyapunov
