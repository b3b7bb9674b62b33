#include "engine/render/adaptive_samples.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "engine/base/large_array.hpp"
#include "engine/base/parallel.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/render/device.hpp"
#include "engine/render/row_groups.hpp"

namespace lyapunov {
namespace {

/// Among a pixel's 8 × 8 samples.
struct SamplePlace {
  int row;
  int column;
};

/// Every pixel gets these. They are the fewest with one in each row, each column and each diagonal of the
/// tiling, so that no level, upright or diagonal hairline slips between them.
constexpr std::array<SamplePlace, 10> firstSamples{
    {{0, 1}, {1, 4}, {1, 6}, {2, 2}, {3, 0}, {4, 6}, {5, 1}, {5, 3}, {6, 5}, {7, 7}}};

/// Every other row and column, from `first`. A pixel takes the quarters in turn, each if the variance of its
/// samples and its neighbours' is above `variance`, in squared sRGB levels.
struct Quarter {
  SamplePlace first;
  float variance;
};

/// These leave a root-mean-square error of about 2 levels on the presets. Chaos's grain has a variance of
/// about 10. The first two quarters make a chequerboard.
constexpr std::array<Quarter, 4> quarters{{{{0, 0}, 210}, {{1, 1}, 680}, {{0, 1}, 1400}, {{1, 0}, 1400}}};
constexpr int quarterSide = autoSamplesSide / 2;
constexpr int quarterSamples = quarterSide * quarterSide;

constexpr std::size_t quarterOf(SamplePlace place) {
  std::size_t index = 0;
  while (quarters[index].first.row != place.row % 2 || quarters[index].first.column != place.column % 2)
    ++index;
  return index;
}

/// How many different samples a pixel has, by the quarters that it has taken.
constexpr auto sampleCounts = [] {
  std::array<float, quarters.size() + 1> counts{};
  for (std::size_t taken = 0; taken < counts.size(); ++taken) {
    counts[taken] = static_cast<float>(taken * quarterSamples);
    for (const SamplePlace place : firstSamples) counts[taken] += quarterOf(place) >= taken ? 1.0F : 0.0F;
  }
  return counts;
}();

/// Highlights make hairlines brighter, and a crest varies more than slopes taken from a pixel away suggest.
constexpr float litCaution = 2.7F;

/// In each, a pixel takes at most one quarter. What it finds alerts its neighbours, so that a hairline is
/// followed from wherever it was hit, a pixel further each round.
constexpr int rounds = 5;
/// Of the time, roughly, for the progress bar.
constexpr double firstSamplesShare = 0.5;

/// A launch on a driver's device takes as long as this share of the samples that fill the device.
constexpr double launchShareOfFill = 0.25;

/// The square of the slope of sRGB levels against light is about this over (light + darkestLight).
constexpr float squaredLevelsPerLight = 2e4F;
constexpr float darkestLight = 0.002F;

/// The light of a pixel's samples so far.
struct PixelSums {
  std::array<Rgba, quarters.size()>
      byQuarter;  ///< A whole quarter replaces the first samples that lie in it.
  Rgba all;       ///< These two count such samples twice.
  Rgba squares;

  void add(std::size_t quarter, Rgba light) {
    byQuarter[quarter] += light;
    all += light;
    squares += light * light;
  }
};

/// A row of pixels in a block.
struct TakingRow {
  int row;
  std::span<const int> takers;
  std::span<const int> blockColumns;  ///< The takers are among them.

  /// From the samples of all the block's columns.
  std::vector<float> takersSamples(std::span<const float> all, std::size_t channels) const {
    const std::size_t side = quarterSide * channels;
    std::vector<float> samples(takers.size() * quarterSide * side);
    std::size_t from = 0;
    for (std::size_t to = 0; to < takers.size(); ++to) {
      while (blockColumns[from] != takers[to]) ++from;
      for (std::size_t line = 0; line < quarterSide; ++line) {
        std::copy_n(&all[(line * blockColumns.size() + from) * side], side,
                    &samples[(line * takers.size() + to) * side]);
      }
    }
    return samples;
  }
};

Rect grownWithin(Rect area, int by, Size size) {
  const int left = std::max(0, area.left - by);
  const int top = std::max(0, area.top - by);
  return {left, top, std::min(size.width, area.left + area.width + by) - left,
          std::min(size.height, area.top + area.height + by) - top};
}

class CallingSink final : public Sink {
 public:
  explicit CallingSink(std::function<void(const Band&)> call) : call_(std::move(call)) {}

  Commit take(const Band& band) override {
    call_(band);
    return {};
  }

 private:
  std::function<void(const Band&)> call_;
};

class AdaptiveSampler {
 public:
  AdaptiveSampler(const Job& job, const Colourer& colourer, Rect area, const Crew& crew,
                  const RenderOptions& options, RenderReport& report)
      : job_(job),
        colourer_(colourer),
        crew_(crew),
        options_(options),
        report_(report),
        area_(area),
        reach_(grownWithin(area, rounds, job.size())),
        sums_(largeArray<PixelSums>(reach_.pixels())),
        taken_(reach_.pixels()),
        variances_(reach_.pixels()) {}

  std::unique_ptr<float[]> run() {
    for (const SamplePlace& place : firstSamples)
      takeEverywhere(place, &place == &firstSamples.front(), &place == &firstSamples.back());
    for (int round = 1; round <= rounds; ++round) refine(grownWithin(area_, rounds - round, job_.size()));
    if (options_.progress) options_.progress(1);
    report_.escaped += escaped_;

    auto light = largeArray<float>(4 * area_.pixels());
    parallelFor(area_.height, [&](int row) {
      for (int column = 0; column < area_.width; ++column) {
        const Rgba mean = meanAt(indexOf(area_.left + column, area_.top + row));
        std::memcpy(&light[4 * (Size{area_.width, row}.pixels() + column)], &mean, sizeof mean);
      }
    });
    return light;
  }

 private:
  bool isLit() const { return job_.rimmed; }

  std::size_t indexOf(int column, int row) const {
    return Size{reach_.width, row - reach_.top}.pixels() + (column - reach_.left);
  }

  Rgba meanAt(std::size_t index) const {
    const auto& parts = sums_[index].byQuarter;
    const std::size_t taken = taken_[index];
    if (!isLit() || taken == 0) return (parts[0] + parts[1] + parts[2] + parts[3]) / sampleCounts[taken];
    // The first samples took their slopes from a pixel away, which a quarter does better.
    Rgba sum{};
    for (std::size_t quarter = 0; quarter < taken; ++quarter) sum += parts[quarter];
    return sum / static_cast<float>(taken * quarterSamples);
  }

  void noteVariance(std::size_t index) {
    const PixelSums& sums = sums_[index];
    const auto count = static_cast<float>(firstSamples.size() + std::size_t{taken_[index]} * quarterSamples);
    const Rgba mean = sums.all / count;
    const Rgba spread = (sums.squares / count - mean * mean) / (mean + darkestLight);
    variances_[index] =
        (spread[0] + spread[1] + spread[2]) * (squaredLevelsPerLight / 3) * (isLit() ? litCaution : 1);
  }

  /// Renders one of the passes, which is this share of them all.
  void pass(Picks picks, std::optional<Rect> region, double share, std::function<void(const Band&)> take) {
    Job job = job_;
    job.grid = job.grid.withSize({job_.size().width * autoSamplesSide, job_.size().height * autoSamplesSide});
    job.rimmed = job.rimmed && picks.blocks.empty();
    job.samples = picks.blocks.empty() ? 1 : quarterSide;
    job.picks = std::make_shared<Picks>(std::move(picks));
    RenderOptions options = options_;
    options.region = region;
    options.rendersAfter = std::max(0.0, (1 + options_.rendersAfter - done_) / share - 1);
    options.progress = [&](double done) {
      if (options_.progress) options_.progress(std::min(1.0, done_ + done * share));
    };
    CallingSink sink(std::move(take));
    const RenderReport report = render(job, crew_, std::array<Sink*, 1>{&sink}, options);
    report_.add(report);
    busiest_ = report.contributions.front().device.id();
    done_ += share;
  }

  /// Of a band of the reach, which begins at 1, 1.
  void countEscapes(const Band& band) {
    for (int row = 0; row < band.area.height; ++row) {
      const int inArea = reach_.top + band.area.top - 1 + row - area_.top;
      if (inArea < 0 || inArea >= area_.height) continue;
      const std::size_t first = Size{reach_.width, row}.pixels() + (area_.left - reach_.left);
      escaped_ += std::ranges::count(band.exponents.subspan(first, area_.width), INFINITY);
    }
  }

  void takeEverywhere(SamplePlace place, bool first, bool last) {
    // The picks begin a pixel early and end one late, for the rim.
    Picks picks;
    for (int column = reach_.left - 1; column <= reach_.left + reach_.width; ++column)
      picks.columns.push_back(column * autoSamplesSide + place.column);
    for (int row = reach_.top - 1; row <= reach_.top + reach_.height; ++row)
      picks.rows.push_back(row * autoSamplesSide + place.row);
    const auto take = [&, quarter = quarterOf(place)](const Band& band) {
      if (last && !job_.volume) countEscapes(band);
      std::size_t index = indexOf(reach_.left, reach_.top + band.area.top - 1);
      for (const Rgba light : colourer_.lightOfSamples(band, 1, false)) {
        if (first) sums_[index] = PixelSums();
        sums_[index].add(quarter, light);
        if (last) noteVariance(index);
        ++index;
      }
    };
    pass(std::move(picks), Rect{1, 1, reach_.width, reach_.height}, firstSamplesShare / firstSamples.size(),
         take);
  }

  /// For each quarter and each row of an area, the columns of the pixels that take it next.
  using Takers = std::array<std::vector<std::vector<int>>, quarters.size()>;

  void findTakers(Rect area, int row, Takers& takers) const {
    const auto rowAt = [&](int at) {
      return &variances_[indexOf(reach_.left, std::clamp(at, reach_.top, reach_.top + reach_.height - 1))];
    };
    const std::array rows{rowAt(row - 1), rowAt(row), rowAt(row + 1)};
    const auto sumAt = [&](int column) {
      const int at = std::clamp(column - reach_.left, 0, reach_.width - 1);
      return rows[0][at] + rows[1][at] + rows[2][at];
    };
    for (int column = area.left; column < area.left + area.width; ++column) {
      const std::size_t index = indexOf(column, row);
      const std::size_t next = taken_[index];
      const float around = (sumAt(column - 1) + sumAt(column) + sumAt(column + 1)) / 9;
      if (next < quarters.size() && (variances_[index] + around) / 2 > quarters[next].variance)
        takers[next][row - area.top].push_back(column);
    }
  }

  /// How many pixels that do not take a quarter are worth computing to save a launch, on the device that has
  /// done the most.
  std::int64_t pixelsPerLaunch() const {
    Devices devices = crew_.reserve ? crew_.reserve->ready(job_) : Devices{};
    devices.insert(devices.end(), crew_.devices.begin(), crew_.devices.end());
    for (const auto& device : devices) {
      const Appetite appetite = device->appetite();
      if (device->info().id() == busiest_ && appetite.tilesInFlight > 0)
        return static_cast<std::int64_t>(static_cast<double>(appetite.fillPixels) * launchShareOfFill /
                                         quarterSamples);
    }
    return 0;
  }

  /// One round. The pixels of a row that take the same quarter share their rows of samples, so side by side
  /// they make a block that a device can compute. For a GPU, a block has several such rows.
  void refine(Rect area) {
    Takers takers;
    for (auto& rows : takers) rows.resize(area.height);
    parallelFor(area.height, [&](int row) { findTakers(area, area.top + row, takers); });
    std::array<std::vector<RowGroup>, quarters.size()> groups;
    parallelFor(quarters.size(), [&, mostWaste = pixelsPerLaunch()](int quarter) {
      groups[quarter] = groupRows(takers[quarter], mostWaste);
    });

    Picks picks;
    std::vector<TakingRow> rows;
    const auto add = [](std::vector<int>& to, int pixel, int first) {
      for (int at = first; at < autoSamplesSide; at += 2) to.push_back(pixel * autoSamplesSide + at);
    };
    for (std::size_t quarter = 0; quarter < quarters.size(); ++quarter) {
      for (const RowGroup& group : groups[quarter]) {
        picks.columns.resize(roundUp<std::size_t>(picks.columns.size(), STRIP));
        picks.blocks.push_back({static_cast<int>(picks.columns.size()), static_cast<int>(picks.rows.size()),
                                static_cast<int>(group.columns.size()) * quarterSide,
                                static_cast<int>(group.rows.size()) * quarterSide});
        for (const int column : group.columns) add(picks.columns, column, quarters[quarter].first.column);
        for (const int row : group.rows) {
          add(picks.rows, area.top + row, quarters[quarter].first.row);
          rows.push_back({area.top + row, takers[quarter][row], group.columns});
        }
      }
    }
    if (picks.blocks.empty()) return;
    pass(std::move(picks), {}, (1 - done_) / 2, [&](const Band& band) {
      const std::size_t rowSamples = Size{band.area.width, quarterSide}.pixels() * job_.channels();
      for (int row = 0; row < band.area.height / quarterSide; ++row)
        addQuarters(rows[band.area.top / quarterSide + row],
                    (job_.volume ? band.light : band.exponents).subspan(row * rowSamples, rowSamples));
    });
  }

  void addQuarters(const TakingRow& row, std::span<const float> computed) {
    const int width = static_cast<int>(row.takers.size()) * quarterSide;
    const std::vector<float> samples = row.takersSamples(computed, job_.channels());
    Band band{{0, 0, width, quarterSide}, {}};
    (job_.volume ? band.light : band.exponents) = samples;
    const std::vector<Rgba> light = colourer_.lightOfSamples(band, quarterSide, true);
    for (int left = 0; left < width; left += quarterSide) {
      const std::size_t index = indexOf(row.takers[left / quarterSide], row.row);
      PixelSums& sums = sums_[index];
      const std::size_t quarter = taken_[index]++;
      sums.byQuarter[quarter] = Rgba{};
      for (int at = 0; at < quarterSamples; ++at)
        sums.add(quarter, light[at / quarterSide * width + left + at % quarterSide]);
      noteVariance(index);
    }
  }

  const Job& job_;
  const Colourer& colourer_;
  const Crew& crew_;
  const RenderOptions& options_;
  RenderReport& report_;
  const Rect area_;
  const Rect reach_;                   ///< The pixels that those of the area depend on.
  std::unique_ptr<PixelSums[]> sums_;  ///< The first pass clears them, on all its threads.
  std::vector<std::uint8_t> taken_;    ///< How many quarters.
  std::vector<float> variances_;
  std::atomic<std::int64_t> escaped_ = 0;
  double done_ = 0;
  std::string busiest_;  ///< The device that did most of the last pass.
};

}  // namespace

std::unique_ptr<float[]> adaptiveLight(const Job& job, const Colourer& colourer, Rect area, const Crew& crew,
                                       const RenderOptions& options, RenderReport& report) {
  return AdaptiveSampler(job, colourer, area, crew, options, report).run();
}

}  // namespace lyapunov
