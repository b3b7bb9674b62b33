#include "engine/output/read_back.hpp"

#include "engine/base/text.hpp"
#include "engine/output/carried_scene.hpp"

namespace lyapunov {

bool carriesScene(const std::filesystem::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  return extension == ".png" || extension == ".tif" || extension == ".tiff";
}

std::string readSceneText(const std::filesystem::path& path) {
  InputFile file(path);
  const bool png = file.startsWith(pngSignature);
  if (!png && !file.startsWith("II") && !file.startsWith("MM")) throw file.problem("not a PNG or a TIFF");
  std::optional<std::string> text = png ? sceneInPng(file) : sceneInTiff(file);
  if (!text) {
    throw file.problem(
        fmt::format("this {} has no scene in it; another program made it, or saved it without one",
                    png ? "PNG" : "TIFF"));
  }
  return std::move(*text);
}

}  // namespace lyapunov
