#include "engine/io/curve_outputs.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/formats/csv.hpp"
#include "engine/formats/npz.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/formats/svg/curve_figure.hpp"

namespace lyapunov {
namespace {

using CurveWriter = void (*)(PendingFile& file, const CurveValues& curve);

CurveWriter curveWriterFor(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".svg") return writeCurveFigure;
  if (extension == ".npz") return writeCurveNpz;
  if (extension == ".csv")
    return [](PendingFile& file, const CurveValues& curve) { file.write(curveToCsv(curve)); };
  if (extension == ".toml")
    return [](PendingFile& file, const CurveValues& curve) { file.write(sceneToToml(curve.scene)); };
  throw badSetting("output",
                   "'{}' is not a file for a curve; name one that ends in .csv, .svg, .npz or .toml",
                   path.string());
}

}  // namespace

CurveOutputs::CurveOutputs(std::span<const std::filesystem::path> paths) {
  for (const std::filesystem::path& path : paths) {
    curveWriterFor(path);
    files_.push_back(std::make_unique<PendingFile>(path));
  }
}

bool CurveOutputs::has(std::string_view extension) const {
  return std::ranges::any_of(files_,
                             [&](const auto& file) { return extensionOf(file->path()) == extension; });
}

void CurveOutputs::finish(const CurveValues& curve, const std::stop_token& stop) {
  for (const auto& file : files_) curveWriterFor(file->path())(*file, curve);
  for (const auto& file : files_) file->close();
  if (stop.stop_requested()) throw interruption();
  PendingFile::publishAll(files_);
}

}  // namespace lyapunov
