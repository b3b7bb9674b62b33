#include "engine/formats/svg/svg.hpp"

#include <expat.h>

#include <algorithm>

#include "engine/formats/svg/figure.hpp"

namespace lyapunov {
namespace {

/// A figure is for a page. Past this its embedded picture is more than viewers open.
constexpr int largestSvgSide = 8192;
/// The scene comes before the picture, which may be hundreds of megabytes.
constexpr std::uint64_t svgHeadBytes = 1 << 20;

std::optional<CarriedScene> sceneInSvg(InputFile& file) {
  struct Search {
    std::string text;  ///< Since the last start tag.
    std::optional<CarriedScene> scene;
  } search;
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreateNS(nullptr, ' '),
                                                                            XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  XML_SetUserData(parser.get(), &search);
  XML_SetCharacterDataHandler(parser.get(), [](void* data, const char* text, int size) {
    static_cast<Search*>(data)->text.append(text, size);
  });
  XML_SetStartElementHandler(parser.get(), [](void* data, const char* /*name*/, const char** /*attributes*/) {
    static_cast<Search*>(data)->text.clear();
  });
  XML_SetEndElementHandler(parser.get(), [](void* data, const char* name) {
    auto& [text, scene] = *static_cast<Search*>(data);
    if (!scene && name == std::string_view("http://www.w3.org/2000/svg desc") && looksLikeScene(text))
      scene = {text};
  });
  const std::string head = file.read(0, std::min(file.size(), svgHeadBytes));
  const XML_Status status =
      XML_Parse(parser.get(), head.data(), static_cast<int>(head.size()), head.size() == file.size() ? 1 : 0);
  if (!search.scene && status != XML_STATUS_OK) {
    throw file.problem(fmt::format("not an SVG, or a damaged one: line {}: {}",
                                   XML_GetCurrentLineNumber(parser.get()),
                                   XML_ErrorString(XML_GetErrorCode(parser.get()))));
  }
  return search.scene;
}

std::unique_ptr<FormatWriter> makeSvgWriter(const WriterContext& context) {
  requireAtMostSquare(context, largestSvgSide);
  return wholeImageWriter(context, writeFigure);
}

}  // namespace

const Format svgFormat{"SVG", {".svg"}, {}, BandEncoding::Rgb8, makeSvgWriter, sceneInSvg};

}  // namespace lyapunov
