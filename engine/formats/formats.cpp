#include "engine/formats/formats.hpp"

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/formats/film_marks.hpp"
#include "engine/formats/jpeg.hpp"
#include "engine/formats/npy.hpp"
#include "engine/formats/npz.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/formats/svg/svg.hpp"
#include "engine/formats/tiff.hpp"

namespace lyapunov {
namespace {

/// Those of the file that is there, which keeps its part in a film as it keeps its permissions.
FilmMarks marksToKeep(const std::filesystem::path& path) try {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return {};
  return readFilmMarks(readTextFile(path, maxSceneBytes)).marks;
} catch (const Error&) {
  return {};
}

const Format sceneFormat{
    "scene", {".toml"}, {}, BandEncoding::Nothing, [](const WriterContext& context) {
      context.file.write(withFilmMarks("", marksToKeep(context.file.path())) + context.sceneText);
      return std::make_unique<FormatWriter>(context);
    }};

constexpr std::array formats{&pngFormat, &tiffFormat, &jpegFormat, &svgFormat,
                             &npyFormat, &npzFormat,  &sceneFormat};

const Format* formatNamed(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  for (const Format* format : formats) {
    if (std::ranges::count(format->extensions, extension) > 0) return format;
  }
  return nullptr;
}

/// A picture may have been given another format's extension.
const Format& pictureFormatOf(InputFile& file) {
  const auto isThere = [&](std::string_view signature) { return file.startsWith(signature); };
  for (const Format* format : formats) {
    if (format->readScene != nullptr && std::ranges::any_of(format->signatures, isThere)) return *format;
  }
  const Format* named = formatNamed(file.path());
  if (named != nullptr && named->readScene != nullptr && named->signatures.empty()) return *named;
  throw file.problem(fmt::format("not a {}", named != nullptr ? named->name : "picture"));
}

}  // namespace

const Format& outputFormatOf(const std::filesystem::path& path) {
  if (const Format* format = formatNamed(path)) return *format;
  std::string known;
  for (const Format* format : formats) {
    known += known.empty() ? "" : format == formats.back() ? " or " : ", ";
    known += format->extensions.front();
  }
  std::error_code ignored;
  throw badSetting("output", "'{}' {}; name a file that ends in {}", path.string(),
                   std::filesystem::is_directory(path, ignored) ? "is a directory" : "has no known extension",
                   known);
}

bool carriesScene(const std::filesystem::path& path) {
  const Format* format = formatNamed(path);
  return format != nullptr && format->readScene != nullptr;
}

CarriedScene readCarriedScene(const std::filesystem::path& path) {
  InputFile file(path);
  const Format& format = pictureFormatOf(file);
  if (std::optional<CarriedScene> scene = format.readScene(file)) return std::move(*scene);
  throw badInput(
      "this {} has no scene in it; it is a contact sheet, or another program made it or saved it without one",
      format.name)
      .at(path.string());
}

OutputOptions withOptionsOf(const std::filesystem::path& path, OutputOptions options) {
  if (!carriesScene(path)) return options;
  const OutputOptions own = readCarriedScene(path).options;
  if (outputFormatOf(path).encoding == BandEncoding::DeepStrips) options.depth = own.depth;
  // A PNG rounds the least resolution, 1, down a little.
  if (own.dpi) options.dpi = std::max(1.0, *own.dpi);
  return options;
}

bool isRenderOf(const std::filesystem::path& path, const Scene& scene, const OutputOptions& options) {
  const Format& format = outputFormatOf(path);
  if (std::error_code absent; format.isIntact == nullptr || !std::filesystem::is_regular_file(path, absent))
    return false;
  try {
    InputFile file(path);
    const std::optional<CarriedScene> found = format.readScene(file);
    const std::string wanted = sceneToToml(scene);
    // Escapes or another release may spell the same scene otherwise.
    return found &&
           (found->text == wanted || sceneToToml(sceneFromToml(found->text, path.string())) == wanted) &&
           format.isIntact(file, scene, options);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace lyapunov
