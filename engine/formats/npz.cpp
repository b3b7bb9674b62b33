#include "engine/formats/npz.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "engine/base/text.hpp"
#include "engine/files/zip.hpp"
#include "engine/formats/npy.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/axis_values.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

constexpr std::string_view zipSignature = "PK\3\4";

class ArrayArchive : public ZipWriter {
 public:
  ArrayArchive(PendingFile& file, std::string_view sceneText, const std::vector<std::string>& axes)
      : ZipWriter(file) {
    addTexts("scene", {std::string(sceneText)}, {});
    addTexts("axes", axes, {std::ssize(axes)});
  }

  void beginArray(std::string_view name, std::string_view type, const NpyShape& shape) {
    begin(fmt::format("{}.npy", name));
    write(bytesOf(npyHeader(type, shape)));
  }

  template <class Values>
  void writeValues(const Values& values) {
    write({reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(values.front())});
  }

  void addDoubles(std::string_view name, const std::vector<double>& values) {
    beginArray(name, "f8", {std::ssize(values)});
    writeValues(values);
  }

 private:
  /// NumPy's strings are in UTF-32, all padded to one length.
  void addTexts(std::string_view name, const std::vector<std::string>& texts, const NpyShape& shape) {
    std::size_t length = 1;
    for (const std::string& text : texts) length = std::max(length, codePointsOf(text).size());
    beginArray(name, fmt::format("U{}", length), shape);
    for (const std::string& text : texts) {
      std::u32string padded = codePointsOf(text);
      padded.resize(length);
      writeValues(padded);
    }
  }
};

std::vector<std::string> axisNames(const Scene& scene) {
  std::vector<std::string> names{acrossOf(scene).text(), upOf(scene).text()};
  if (const std::optional<NumberName> depth = depthOf(scene)) names.push_back(depth->text());
  return names;
}

class NpzWriter final : public FormatWriter {
 public:
  explicit NpzWriter(const WriterContext& context)
      : FormatWriter(context), archive_(context.file, context.sceneText, axisNames(context.scene)) {
    const Scene& scene = context.scene;
    const Size size = scene.fieldSize();
    context.file.requireRoom(size.pixels() * sizeof(float) +
                             sizeof(double) * (axisShape(scene, Way::Across).size.pixels() +
                                               axisShape(scene, Way::Up).size.pixels()));
    archive_.beginArray(showNames.at(static_cast<std::size_t>(scene.show)), "f4", shapeOf(scene));
  }

  void append(ByteSpan bytes) override { archive_.write(bytes); }

  void complete() override {
    const Scene& scene = context_.scene;
    const bool upright =
        axisShape(scene, Way::Across).size.height == 1 && axisShape(scene, Way::Up).size.width == 1;
    for (const auto& [name, way] : {std::pair("across", Way::Across), std::pair("up", Way::Up)}) {
      if (upright) {
        archive_.addDoubles(name, axisValues(scene, way).values);
        continue;
      }
      const Size size = axisShape(scene, way).size;
      archive_.beginArray(name, "f8", {size.height, size.width});
      for (int row = 0; row < size.height; ++row) archive_.writeValues(axisRow(scene, way, row));
    }
    if (scene.volume.layers != 0) archive_.addDoubles("depth", depthValues(scene));
    archive_.finish();
  }

 private:
  ArrayArchive archive_;
};

std::optional<CarriedScene> sceneInNpz(InputFile& file) {
  ZipReader archive(file);
  if (!archive.has("scene.npy")) return std::nullopt;
  const std::string array = archive.read("scene.npy", sizeof(char32_t) * 2 * maxSceneBytes);
  const NpyHeader header(file, array);
  std::string text = array.substr(header.size);
  if (header.type.starts_with(std::string{npyByteOrder, 'U'})) {
    std::u32string wide(text.size() / sizeof(char32_t), 0);
    std::memcpy(wide.data(), text.data(), wide.size() * sizeof(char32_t));
    try {
      text = utf8Of(wide);
    } catch (const Error& error) {
      throw error.at(file.path().string());
    }
  } else if (!header.type.starts_with("|S")) {
    throw file.problem(fmt::format("its array 'scene' has the type '{}', which is not text", header.type));
  }
  return CarriedScene{text.substr(0, text.find('\0'))};
}

std::unique_ptr<FormatWriter> makeNpzWriter(const WriterContext& context) {
  return std::make_unique<NpzWriter>(context);
}

}  // namespace

const Format npzFormat{"NumPy archive",         {".npz"},      {zipSignature},
                       BandEncoding::Exponents, makeNpzWriter, sceneInNpz};

void writeCurveNpz(PendingFile& file, const CurveValues& curve) {
  ArrayArchive archive(file, sceneToToml(curve.scene), {curve.axis.text()});
  archive.addDoubles("across", curve.at);
  for (const auto& [show, values] : curve.channels)
    archive.addDoubles(showNames.at(static_cast<std::size_t>(show)), values);
  if (!curve.settled.empty()) {
    const auto longest = std::ssize(std::ranges::max(curve.settled, {}, &std::vector<double>::size));
    archive.beginArray("diagram", "f8", {std::ssize(curve.settled), longest});
    for (std::vector<double> values : curve.settled) {
      values.resize(longest, NAN);
      archive.writeValues(values);
    }
  }
  archive.finish();
}

std::map<Show, Field> readNpzChannels(const std::filesystem::path& path) {
  InputFile file(path);
  if (!file.startsWith(zipSignature)) throw file.problem("not a NumPy .npz file");
  ZipReader archive(file);
  std::map<Show, Field> channels;
  for (std::size_t index = 0; index < showNames.size(); ++index) {
    const std::string name = fmt::format("{}.npy", showNames[index]);
    if (archive.has(name)) channels[static_cast<Show>(index)] = fieldInNpy(file, archive.read(name));
  }
  if (channels.empty()) throw file.problem("it has no array named exponent, nor any other channel");
  return channels;
}

}  // namespace lyapunov
