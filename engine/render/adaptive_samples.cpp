#include "engine/render/adaptive_samples.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "engine/base/parallel.hpp"
#include "engine/numerics/launch.hpp"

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

/// The square of the slope of sRGB levels against light is about this over (light + darkestLight).
constexpr float squaredLevelsPerLight = 2e4F;
constexpr float darkestLight = 0.002F;

/// The light of a pixel's samples so far.
struct PixelSums {
  std::array<Rgba, quarters.size()>
      byQuarter{};  ///< A whole quarter replaces the first samples that lie in it.
  Rgba all{};       ///< These two count such samples twice.
  Rgba squares{};

  void add(std::size_t quarter, Rgba light) {
    byQuarter[quarter] += light;
    all += light;
    squares += light * light;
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
        sums_(reach_.pixels()),
        taken_(reach_.pixels()),
        variances_(reach_.pixels()) {}

  std::vector<float> run() {
    for (const SamplePlace& place : firstSamples) takeEverywhere(place, &place == &firstSamples.back());
    for (int round = 1; round <= rounds; ++round) refine(grownWithin(area_, rounds - round, job_.size()));
    if (options_.progress) options_.progress(1);
    report_.escaped += escaped_;

    std::vector<float> light(4 * area_.pixels());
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
    report_.add(render(job, crew_, std::array<Sink*, 1>{&sink}, options));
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

  void takeEverywhere(SamplePlace place, bool last) {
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
        sums_[index].add(quarter, light);
        if (last) noteVariance(index);
        ++index;
      }
    };
    pass(std::move(picks), Rect{1, 1, reach_.width, reach_.height}, firstSamplesShare / firstSamples.size(),
         take);
  }

  /// For each quarter, the columns of a row's pixels that take it next.
  using Takers = std::array<std::vector<int>, quarters.size()>;

  Takers takersIn(Rect area, int row) const {
    const auto rowAt = [&](int at) {
      return &variances_[indexOf(reach_.left, std::clamp(at, reach_.top, reach_.top + reach_.height - 1))];
    };
    const std::array rows{rowAt(row - 1), rowAt(row), rowAt(row + 1)};
    const auto sumAt = [&](int column) {
      const int at = std::clamp(column - reach_.left, 0, reach_.width - 1);
      return rows[0][at] + rows[1][at] + rows[2][at];
    };
    Takers takers;
    for (int column = area.left; column < area.left + area.width; ++column) {
      const std::size_t index = indexOf(column, row);
      const std::size_t next = taken_[index];
      const float around = (sumAt(column - 1) + sumAt(column) + sumAt(column + 1)) / 9;
      if (next < quarters.size() && (variances_[index] + around) / 2 > quarters[next].variance)
        takers[next].push_back(column);
    }
    return takers;
  }

  /// One round. The pixels of a row that take the same quarter share their rows of samples, so side by side
  /// they make a block that a device can compute.
  void refine(Rect area) {
    std::vector<Takers> takers(area.height);
    parallelFor(area.height, [&](int row) { takers[row] = takersIn(area, area.top + row); });
    Picks picks;
    for (int row = 0; row < area.height; ++row) {
      for (std::size_t quarter = 0; quarter < quarters.size(); ++quarter) {
        const std::vector<int>& columns = takers[row][quarter];
        if (columns.empty()) continue;
        const auto add = [](std::vector<int>& to, int pixel, int first) {
          for (int at = first; at < autoSamplesSide; at += 2) to.push_back(pixel * autoSamplesSide + at);
        };
        picks.columns.resize(roundUp<std::size_t>(picks.columns.size(), STRIP));
        picks.blocks.push_back({static_cast<int>(picks.columns.size()), static_cast<int>(picks.rows.size()),
                                static_cast<int>(columns.size()) * quarterSide, quarterSide});
        add(picks.rows, area.top + row, quarters[quarter].first.row);
        for (const int column : columns) add(picks.columns, column, quarters[quarter].first.column);
      }
    }
    if (picks.blocks.empty()) return;
    pass(picks, {}, (1 - done_) / 2, [&](const Band& band) { addQuarters(picks, band); });
  }

  void addQuarters(const Picks& picks, const Band& block) {
    const std::vector<Rgba> light = colourer_.lightOfSamples(block, quarterSide, true);
    const int row = picks.rows[block.area.top] / autoSamplesSide;
    for (int left = 0; left < block.area.width; left += quarterSide) {
      const std::size_t index = indexOf(picks.columns[block.area.left + left] / autoSamplesSide, row);
      PixelSums& sums = sums_[index];
      const std::size_t quarter = taken_[index]++;
      sums.byQuarter[quarter] = Rgba{};
      for (int at = 0; at < quarterSamples; ++at)
        sums.add(quarter, light[at / quarterSide * block.area.width + left + at % quarterSide]);
      noteVariance(index);
    }
  }

  const Job& job_;
  const Colourer& colourer_;
  const Crew& crew_;
  const RenderOptions& options_;
  RenderReport& report_;
  const Rect area_;
  const Rect reach_;  ///< The pixels that those of the area depend on.
  std::vector<PixelSums> sums_;
  std::vector<std::uint8_t> taken_;  ///< How many quarters.
  std::vector<float> variances_;
  std::atomic<std::int64_t> escaped_ = 0;
  double done_ = 0;
};

}  // namespace

std::vector<float> adaptiveLight(const Job& job, const Colourer& colourer, Rect area, const Crew& crew,
                                 const RenderOptions& options, RenderReport& report) {
  return AdaptiveSampler(job, colourer, area, crew, options, report).run();
}

}  // namespace lyapunov
