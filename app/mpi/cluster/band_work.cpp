#include "app/mpi/cluster/band_work.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/parallel.hpp"
#include "engine/io/band_encoder.hpp"
#include "engine/render/adaptive_samples.hpp"
#include "engine/render/device.hpp"
#include "engine/render/picture.hpp"

namespace lyapunov {
namespace {

/// The processor computes blocks of about this many rows, whose orbits tend to finish together.
constexpr int leastUnitRows = 8;
/// Enough to fill a GPU several times over.
constexpr std::int64_t mostStretchSamples = 1 << 23;
/// The samples that are handed out and not yet written. They bound rank 0's memory.
constexpr std::int64_t windowSamplesPerLane = 4 * mostStretchSamples;
constexpr std::int64_t mostWindowSamples = 1 << 30;

int unitRowsFor(const Scene& scene, int rowMultiple) {
  return roundUp(scene.autoSamples ? leastAdaptiveRows : leastUnitRows, rowMultiple);
}

int unitsWithin(std::int64_t samples, Size field, int unitRows) {
  return static_cast<int>(std::max<std::int64_t>(1, samples / field.width / unitRows));
}

/// Each band adds a part that holds its height, and then one for each file.
class PartsSink final : public Sink {
 public:
  explicit PartsSink(const BandEncoder& encoder) : encoder_(encoder) {}

  int rowMultiple() const override { return encoder_.rowMultiple(); }
  bool wantsColours() const override { return encoder_.wantsColours(); }
  bool wantsExponents() const override { return encoder_.wantsExponents(); }

  Commit take(const Band& band) override {
    return [this, encoded = encoder_.encode(band)] {
      Bytes height;
      appendBigEndian(height, encoded.height);
      parts_.push_back(owning(std::move(height)));
      for (const EncodedBytes& file : encoded.files) {
        parts_.push_back(file.owner ? file : owning({file.bytes.begin(), file.bytes.end()}));
      }
    };
  }

  Parts takeParts() { return std::move(parts_); }

 private:
  const BandEncoder& encoder_;
  Parts parts_;
};

void appendParts(Outputs& outputs, int top, const Parts& parts, std::ptrdiff_t files) {
  for (auto part = parts.begin(); part != parts.end(); part += 1 + files) {
    const auto height = static_cast<int>(readBigEndian(part->bytes));
    outputs.append({top, height, {part + 1, part + 1 + files}});
    top += height;
  }
}

}  // namespace

LaneWork bandWork(const Picture& picture, const Crew& crew) {
  const Job job = makeJob(picture.scene, picture.cycleExit);
  const Size field = picture.scene.fieldSize();
  const auto encoder = std::make_shared<const BandEncoder>(picture.paths, picture.scene, picture.options);
  const int unitRows = unitRowsFor(picture.scene, encoder->rowMultiple());
  // A second lane fills the gaps at the start and the end of the first one's stretches.
  const bool gaps = usableThreads(crew.threads) > 1 || crew.devices.front()->info().isGpu();
  return {.threads = usableThreads(crew.threads),
          .lanes = gaps ? 2 : 1,
          .longestStretch = unitsWithin(mostStretchSamples, field, unitRows),
          .perform = [=, scene = picture.scene](const Stretch& stretch, RenderOptions options) {
            const int top = stretch.first * unitRows;
            const Rect region{0, top, field.width, std::min(stretch.count * unitRows, field.height - top)};
            options.region = region;
            PartsSink sink(*encoder);
            RenderReport report = renderPicture(scene, job, crew, std::array<Sink*, 1>{&sink}, options);
            const double steps = static_cast<double>(report.orbits()) * job.iterations;
            return StretchOutcome{sink.takeParts(), std::move(report), steps};
          }};
}

StretchQueue bandQueue(const Picture& picture, Outputs& outputs, int lanes, const RenderOptions& options) {
  const Size field = picture.scene.fieldSize();
  const int unitRows = unitRowsFor(picture.scene, outputs.rowMultiple());
  return {divideUp(field.height, unitRows), lanes,
          unitsWithin(std::min(lanes * windowSamplesPerLane, mostWindowSamples), field, unitRows),
          [&outputs, unitRows, files = std::ssize(picture.paths)](const Stretch& stretch, const Parts& parts,
                                                                  const std::stop_token& /*stop*/) {
            appendParts(outputs, stretch.first * unitRows, parts, files);
          },
          options};
}

}  // namespace lyapunov
