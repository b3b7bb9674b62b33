#include "engine/output/outputs.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/input/scene_toml.hpp"
#include "engine/output/format_writer.hpp"

namespace lyapunov {
namespace {

constexpr double minDpi = 1;
constexpr double maxDpi = 1e6;

class SceneWriter final : public FormatWriter {
 public:
  explicit SceneWriter(const WriterContext& context) : context_(context) {}

  EncodedBytes encode(ColouredBand& /*band*/) const override { return {}; }
  void append(ByteSpan /*bytes*/) override {}
  void complete() override { context_.file.write(context_.sceneText); }

 private:
  WriterContext context_;
};

std::unique_ptr<FormatWriter> makeSceneWriter(const WriterContext& context) {
  return std::make_unique<SceneWriter>(context);
}

struct OutputFormat {
  std::string_view extension;
  std::unique_ptr<FormatWriter> (*makeWriter)(const WriterContext&);
};

constexpr std::array<OutputFormat, 6> outputFormats{{{".png", makePngWriter},
                                                     {".tif", makeTiffWriter},
                                                     {".tiff", makeTiffWriter},
                                                     {".svg", makeSvgWriter},
                                                     {".npy", makeNpyWriter},
                                                     {".toml", makeSceneWriter}}};

const OutputFormat& formatOf(const std::filesystem::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  for (const OutputFormat& format : outputFormats) {
    if (format.extension == extension) return format;
  }
  std::error_code ignored;
  throw badInput("-o: '{}' {}; name a file that ends in .png, .tif, .svg, .npy or .toml", path.string(),
                 std::filesystem::is_directory(path, ignored) ? "is a directory" : "has no known extension");
}

void validateOptions(const OutputOptions& options, bool anyTiff) {
  if (options.depth != 8 && options.depth != 16) {
    throw badInput("--depth: {} is not a depth; use 8 or 16 bits per channel", options.depth);
  }
  if (options.depth == 16 && !anyTiff) throw badInput("--depth: only a TIFF holds 16 bits; add -o NAME.tif");
  if (options.dpi && !(*options.dpi >= minDpi && *options.dpi <= maxDpi)) {
    throw badInput("--dpi: {} is out of range; use {} to {}", *options.dpi, minDpi, maxDpi);
  }
}

}  // namespace

struct Outputs::State {
  State(Scene itsScene, const OutputOptions& itsOptions) : scene(std::move(itsScene)), options(itsOptions) {}

  Scene scene;
  OutputOptions options;
  Colourer colourer{scene.palette};
  std::string text = sceneToToml(scene);
  std::deque<PendingFile> files;
  std::vector<std::unique_ptr<FormatWriter>> writers;
  bool needRender = false;
  int rowsAppended = 0;
};

Outputs::Outputs(std::span<const std::filesystem::path> paths, const Scene& scene,
                 const OutputOptions& options) {
  validate(scene);
  validateOptions(options, std::any_of(paths.begin(), paths.end(), [](const std::filesystem::path& path) {
                    return formatOf(path).makeWriter == makeTiffWriter;
                  }));
  state_ = std::make_unique<State>(scene, options);
  for (const std::filesystem::path& path : paths) {
    const OutputFormat& format = formatOf(path);
    state_->writers.push_back(
        format.makeWriter({state_->files.emplace_back(path), state_->scene, state_->text, state_->options}));
    if (format.makeWriter != makeSceneWriter) state_->needRender = true;
  }
}

Outputs::~Outputs() = default;

bool Outputs::needRender() const { return state_->needRender; }

int Outputs::rowMultiple() const {
  int rows = 1;
  for (const auto& writer : state_->writers) rows = std::max(rows, writer->pixelRowMultiple());
  return rows * state_->scene.samples;
}

Sink::Commit Outputs::take(const Band& band) {
  return [this, encoded = encode(band)] { append(encoded); };
}

Outputs::EncodedBand Outputs::encode(const Band& band) const {
  const Size whole = state_->scene.fieldSize();
  const Rect& area = band.area;
  const int bottom = area.top + area.height;
  if (area.width != whole.width || area.top % rowMultiple() != 0 ||
      (bottom != whole.height && bottom % rowMultiple() != 0)) {
    throw failure("a band of {}x{} at row {} does not fit the output", area.width, area.height, area.top);
  }
  ColouredBand coloured(band, state_->colourer, state_->scene.samples);
  EncodedBand encoded{.top = area.top, .height = area.height};
  for (const auto& writer : state_->writers) encoded.files.push_back(writer->encode(coloured));
  return encoded;
}

void Outputs::append(const EncodedBand& band) {
  if (band.top != state_->rowsAppended) {
    throw failure("the output got row {} where row {} was due", band.top, state_->rowsAppended);
  }
  for (std::size_t index = 0; index < state_->writers.size(); ++index) {
    state_->writers[index]->append(band.files.at(index).bytes);
  }
  state_->rowsAppended += band.height;
}

void Outputs::finish(const std::stop_token& stop) {
  const int rows = state_->scene.fieldSize().height;
  if (needRender() && state_->rowsAppended != rows) {
    throw failure("the output got only {} of its {} rows", state_->rowsAppended, rows);
  }
  for (const auto& writer : state_->writers) {
    writer->complete();
    if (stop.stop_requested()) throw interruption();
  }
  for (PendingFile& file : state_->files) file.close();
  for (PendingFile& file : state_->files) file.publish();
}

void writeOutputs(std::span<const std::filesystem::path> paths, const Scene& scene, const Field& field,
                  const OutputOptions& options) {
  Outputs outputs(paths, scene, options);
  outputs.append(outputs.encode({{0, 0, field.size.width, field.size.height}, field.exponents}));
  outputs.finish();
}

}  // namespace lyapunov
