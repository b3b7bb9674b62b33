#include <array>
#include <cmath>

#include "app/explorer/model/bookmarks.hpp"
#include "app/explorer/model/settings.hpp"
#include "engine/base/embedded.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/npy.hpp"
#include "engine/formats/npz.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/formats/tiff.hpp"
#include "engine/io/curve_outputs.hpp"
#include "engine/io/open.hpp"
#include "engine/io/palette_library.hpp"
#include "engine/scores/baseline.hpp"
#include "engine/scores/speed_chart.hpp"
#include "tests/fuzz/readers.hpp"
#include "tests/support/write_outputs.hpp"

namespace lyapunov::embedded {
std::span<const EmbeddedFile> benchResults();
}

namespace lyapunov::test {
namespace {

Scene tinyScene() {
  Scene scene{.size = {2, 2}};
  scene.figure.title = "λ <&> \"A\"";
  return scene;
}

std::string pictureAs(const char* name, const OutputOptions& options = {}) {
  const std::array paths{scratch() / name};
  writeOutputs(paths, tinyScene(), {tinyScene().size, {-1, 0, 0.5, 1}}, options);
  return readBytes(paths[0]);
}

std::string curveAs(const char* name) {
  const std::array paths{scratch() / name};
  CurveOutputs(paths).finish({sceneFromToml("version = 2\npattern = 'A'\na = [3, 4]\n", "curve"),
                              NumberName::rate('A'),
                              {3, 4},
                              {3.25, 3.75},
                              {{Show::Exponent, {-1, 0.5}}}});
  return readBytes(paths[0]);
}

/// Also asks what a film that resumes would.
void readCarrier(const std::filesystem::path& file) {
  const Scene scene = sceneFromToml(readCarriedScene(file).text, "carried");
  expectStorable(scene);
  expectNoRefusal([&] { isRenderOf(file, scene, {}); });
}

void expectWhole(const Field& field) {
  expect(std::ssize(field.exponents) == field.size.pixels(), "a field has an exponent for each sample");
}

void expectWhole(const Image& image) {
  expect(std::ssize(image.bytes) == image.size.pixels() * bytesPerPixel(image.format),
         "an image has the bytes of all its pixels");
}

/// The chunks of a PNG or, by its signature, the header of a NumPy array.
void readBinary(std::string_view bytes) {
  const auto file = scratch().write("binary.png", bytes);
  bytes.starts_with('\x93') ? expectWhole(readNpy(file)) : readCarrier(file);
}

Samples binarySamples() {
  const std::string png = pictureAs("sample.png");
  const Bytes unicode =
      encodePng(readPng(scratch() / "sample.png"), {"version = 1\nformula = \"r*sin(π*x)\"", 300});
  return {png,
          pictureAs("sample.npy"),
          {unicode.begin(), unicode.end()},
          npyHeader("f4", {2, 1, 2}) + std::string(4 * sizeof(float), '\0')};
}

void readJpeg(std::string_view bytes) { readCarrier(scratch().write("picture.jpg", bytes)); }
Samples jpegSamples() { return {pictureAs("sample.jpg"), pictureAs("sample.jpg", {.dpi = 300})}; }

void readSvg(std::string_view bytes) { readCarrier(scratch().write("figure.svg", bytes)); }
Samples svgSamples() { return {pictureAs("sample.svg"), curveAs("sample.svg")}; }

void readTiffFile(std::string_view bytes) {
  const auto file = scratch().write("picture.tif", bytes);
  readCarrier(file);
  expectWhole(readTiff(file));
}

Samples tiffSamples() { return {pictureAs("sample.tif"), pictureAs("sample.tif", {16, 300})}; }

void readNpz(std::string_view bytes) {
  const auto file = scratch().write("arrays.npz", bytes);
  readCarrier(file);
  try {
    for (const auto& channel : readNpzChannels(file)) expectWhole(channel.second);
  } catch (const Error& error) {
    expect(error.kind() == Error::Kind::BadInput, "an archive with no field, as a curve's, is bad input");
  }
}

Samples npzSamples() { return {pictureAs("sample.npz"), curveAs("sample.npz")}; }

/// A name on the first line, and then the palette to save under it.
void readSavedPalette(std::string_view bytes) {
  const std::string_view name = split(bytes, '\n').front();
  const Palette palette = paletteFromToml(bytes.substr(name.size()), "palette.toml");
  const TempFolder folder;
  const PaletteLibrary library(folder.path());
  library.save(name, palette);
  expectNoRefusal([&] {
    expect(library.names().size() == 1 && library.find(name) &&
               openPalette(library.find(name)->string()) == palette,
           "a saved palette is listed, and opens as itself");
  });
}

Samples savedPaletteSamples() {
  Samples samples;
  for (const NamedPalette& each : namedPalettes())
    samples.push_back(fmt::format("my {}\n{}", each.name, paletteToToml(each.palette)));
  return samples;
}

void readBench(std::string_view bytes) {
  const std::array runs{parseBenchRun(bytes, "run.json")};
  for (const SpeedRow& row : runs[0].rows) {
    const std::optional<SpeedChange> change = changeSince(runs[0], row, 0.05);
    expect(row.failed || (change && std::isnormal(change->mis)), "a run is a baseline for its own rows");
  }
  const SpeedChart chart = speedChart(runs);
  for (const SpeedChart::Group& group : chart.groups) {
    for (const SpeedChart::Bar& bar : group.bars)
      expect(bar.length >= 0 && bar.length <= 1, "a bar ends within the chart");
  }
  expect(speedChartSvg(chart).find("<script") == std::string::npos, "a run's text stays text");
}

Samples benchSamples() {
  Samples samples{R"({"rows": [{"id": "cpu", "backend": "cpu", "device": "<script>", "precision": "f64",
      "threads": 2, "scene": "lyapunov render --iterations 2000 --range -2:1 --pattern AB", "failed": false,
      "mis": 900, "mis_spread": 0.01, "effective_mis": 2e3, "floor_mis": 1200, "busy": 0.1}]})"};
  for (const EmbeddedFile& file : embedded::benchResults()) samples.emplace_back(file.bytes);
  return samples;
}

/// The comments that head a bookmark, which hold its times as a keyframe.
void readKeyframe(std::string_view bytes) {
  static const std::string scene = sceneToToml(tinyScene());
  const TempFolder folder;
  folder.write("0001 a.toml", fmt::format("{}\n{}", bytes, scene));
  explorer::Notices notices;
  explorer::Bookmarks bookmarks(folder.path(), notices);
  expect(folder.names().size() == 1, "a damaged bookmark is kept");
  if (bookmarks.all().empty()) throw badInput("it is set aside");
  const explorer::Bookmark before = bookmarks.all().front();
  expectNoRefusal([&] { bookmarks.setStay(0, before.stay); });
  const std::vector<explorer::Bookmark> after = explorer::Bookmarks(folder.path(), notices).all();
  expect(after.size() == 1 && after[0].scene == before.scene && after[0].stay == before.stay &&
             after[0].keyframe == before.keyframe,
         "a bookmark outlasts the rewriting of its times");
}

Samples keyframeSamples() {
  return {"# Not a keyframe.\n# Hold: 1.5 s\n# Duration: 20 s", "# Duration: 1e-3 s\n# A note of my own",
          "#hold 2 seconds.\r\n\r\n# Hold: 3 min\r\n"};
}

void readExplorerPreferences(std::string_view bytes) {
  const TempFolder folder;
  folder.write("preferences.toml", bytes);
  explorer::Mailbox mailbox([] {});
  explorer::Notices notices;
  const explorer::Preferences chosen = explorer::Settings(folder.path(), mailbox, notices).preferences;
  expect(folder.names().size() == 1, "damaged preferences are kept");
  if (!notices.all().empty()) throw badInput("they are set aside");
  const auto isWithin = [](double value, Range range) { return value >= range.from && value <= range.to; };
  expect(isWithin(chosen.samples, {1, explorer::mostRestingSamples}) &&
             isWithin(chosen.film.seconds, explorer::filmSeconds) &&
             isWithin(chosen.film.fps, explorer::filmRates),
         "preferences are within their limits");
}

Samples preferenceSamples() {
  const TempFolder folder;
  explorer::Mailbox mailbox([] {});
  explorer::Notices notices;
  {
    explorer::Settings settings(folder.path(), mailbox, notices);
    settings.preferences.film.loop = true;
    settings.update({});
  }
  return {folder.read("preferences.toml")};
}

}  // namespace

std::span<const Reader> fileReaders() {
  static constexpr std::array<Reader, 9> all{{{"binary", readBinary, binarySamples},
                                              {"jpeg", readJpeg, jpegSamples},
                                              {"svg", readSvg, svgSamples},
                                              {"tiff", readTiffFile, tiffSamples},
                                              {"npz", readNpz, npzSamples},
                                              {"palette", readSavedPalette, savedPaletteSamples},
                                              {"bench", readBench, benchSamples},
                                              {"keyframe", readKeyframe, keyframeSamples},
                                              {"preferences", readExplorerPreferences, preferenceSamples}}};
  return all;
}

}  // namespace lyapunov::test
