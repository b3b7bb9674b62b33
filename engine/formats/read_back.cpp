#include "engine/formats/read_back.hpp"

#include <cmath>

#include "engine/base/text.hpp"
#include "engine/formats/carried_scene.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/formats/tiff.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {
namespace {

CarriedScene readCarriedScene(InputFile& file) {
  const bool png = file.startsWith(pngSignature);
  if (!png && !file.startsWith("II") && !file.startsWith("MM")) throw file.problem("not a PNG or a TIFF");
  std::optional<CarriedScene> scene = png ? sceneInPng(file) : sceneInTiff(file);
  if (!scene) {
    throw file.problem(
        fmt::format("this {} has no scene in it; another program made it, or saved it without one",
                    png ? "PNG" : "TIFF"));
  }
  return std::move(*scene);
}

}  // namespace

bool carriesScene(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".png" || extension == ".tif" || extension == ".tiff";
}

std::string readSceneText(const std::filesystem::path& path) {
  InputFile file(path);
  return readCarriedScene(file).text;
}

OutputOptions readOutputOptions(const std::filesystem::path& path) {
  InputFile file(path);
  return readCarriedScene(file).options;
}

bool isRenderOf(const std::filesystem::path& path, const Scene& scene, const OutputOptions& options) {
  InputFile file(path);
  const CarriedScene found = readCarriedScene(file);
  const std::string text = sceneToToml(scene);
  const double dpi = found.options.dpi.value_or(0);
  if (file.startsWith(pngSignature)) {
    return found.text == text &&
           std::round(dpi / metresPerInch) == std::round(options.dpi.value_or(0) / metresPerInch);
  }
  // libtiff holds the resolution as a float, and writes a fraction near that.
  constexpr double rounding = 1e-6;
  return found.text == asciiToml(text) && found.options.depth == options.depth &&
         std::abs(dpi / options.dpi.value_or(defaultTiffDpi) - 1) < rounding;
}

}  // namespace lyapunov
