#include "app/explorer/model/comparison.hpp"

#include <algorithm>

#include "app/explorer/model/wording.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/measure/difference.hpp"
#include "engine/render/render.hpp"

namespace lyapunov::explorer {
namespace {

/// A quick render is repeated, and its best time taken, since the first also pays for starting up.
constexpr int mostTimedRuns = 4;
constexpr double secondsPerDevice = 0.5;

Comparison::Difference differenceOf(const Field& first, const Field& second, const Palette& palette) {
  const Colourer colourer(palette);
  const Image one = colourer.colour(first);
  Image other = colourer.colour(second);
  // A difference too fine to change a colour is to show all the same.
  for (std::size_t pixel = 0; pixel < first.exponents.size(); ++pixel) {
    std::uint8_t& red = other.bytes[3 * pixel];
    if (first.exponents[pixel] != second.exponents[pixel] && red == one.bytes[3 * pixel]) red ^= 1U;
  }
  return {identicalShare(first, second), compareImages(one, other).picture};
}

}  // namespace

void Comparison::start(const Scene& scene, bool cycleExit, const std::vector<DeviceInfo>& devices) {
  const Job job = makeJob(scene, cycleExit);
  scene_ = scene;
  cycleExit_ = cycleExit;
  rows_.clear();
  for (const DeviceInfo& device : devices) rows_.push_back({device});
  running_ = true;
  timings_.submit([this, job, devices](const std::stop_token& stop) {
    for (std::size_t index = 0; index < devices.size(); ++index) {
      mailbox_.post([this, index, row = time(job, devices[index], stop)] { rows_[index] = row; }, stop);
    }
    mailbox_.post([this] { running_ = false; }, stop);
  });
}

void Comparison::cancel() {
  timings_.cancel();
  running_ = false;
}

Comparison::Row Comparison::time(const Job& job, const DeviceInfo& device, const std::stop_token& stop) {
  Row row{device};
  try {
    const Crew crew = crews_.get(device.id(), job.precision);
    renderField(job, crew, {.region = Rect{0, 0, 1, 1}, .stop = stop});  // Builds the kernel.
    const Stopwatch watch;
    for (int run = 0; run < mostTimedRuns && (run == 0 || watch.seconds() < secondsPerDevice); ++run) {
      RenderedField rendered = renderField(job, crew, {.stop = stop});
      if (rendered.report.mis < row.mis) continue;
      row = {device, std::make_shared<Field>(std::move(rendered.field)), rendered.report.mis,
             rendered.report.seconds.compute};
    }
  } catch (const std::exception& error) {
    if (stop.stop_requested()) throw interruption();
    row = {.device = device, .problem = plainMessage(error)};
  }
  return row;
}

std::shared_ptr<const Comparison::Difference> Comparison::difference(std::size_t first, std::size_t second) {
  const FieldPair pair{rows_.at(first).field, rows_.at(second).field};
  if (!pair.first || !pair.second) return nullptr;
  if (pair != compared_) {
    compared_ = pair;
    difference_.reset();
    differences_.submit([this, pair, palette = scene_.palette](const std::stop_token& stop) {
      auto found = std::make_shared<Difference>(differenceOf(*pair.first, *pair.second, palette));
      mailbox_.post([this, found] { difference_ = found; }, stop);
    });
  }
  return difference_;
}

}  // namespace lyapunov::explorer
