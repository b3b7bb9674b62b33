#include "backends/cpu/regrouping.hpp"

#include <algorithm>
#include <cstdint>

namespace lyapunov::cpu {
namespace {

/// Moving a number takes about as long as this many of a pixel's steps of the logistic map, and of a formula.
constexpr std::int64_t lapStepsPerNumber = 24;
constexpr std::int64_t formulaStepsPerNumber = 8;
/// Bounds a worker's memory.
constexpr std::size_t mostPackedBytes = std::size_t{4} << 20;

template <class Scalar>
Scalar* numbersOf(std::vector<Register>& buffer, std::size_t count) {
  buffer.resize(std::max(buffer.size(), divideUp(count * sizeof(Scalar), sizeof(Register))));
  return reinterpret_cast<Scalar*>(buffer.data());
}

template <class Scalar>
const Scalar* fatesOf(const Work& work) {
  return reinterpret_cast<const Scalar*>(work.state) + FATE_WORD * work.wordPitch();
}

/// Whether packing the running pixels would save more in the rest of the phase than it costs.
template <class Scalar>
bool packingPays(const Work& work, int lanes, int blockRows) {
  const Launch& launch = work.launch;
  // Such a form multiplies its tables out at every step, and needs the rows to share them.
  if (launch.period > mostStoredCoefficients) return false;
  const int rows = std::min(blockRows, launch.height);
  const int columns = lanes * (blockRows / rows);
  const int width = roundUp(launch.width, lanes);
  std::int64_t running = 0;
  std::int64_t computed = 0;
  for (int top = 0; top < launch.height; top += rows) {
    const int bottom = std::min(top + rows, launch.height);
    for (int left = 0; left < width; left += columns) {
      const int count = std::min(columns, width - left);
      const std::int64_t before = running;
      for (std::ptrdiff_t row = top; row < bottom; ++row) {
        const Scalar* fates = fatesOf<Scalar>(work) + row * work.pitch + left;
        running += std::count(fates, fates + count, Scalar{0});
      }
      if (running > before) computed += std::int64_t{count} * (bottom - top);
    }
  }
  const int sumStart = launch.head + launch.warmupLaps * launch.lap;
  const int stepsLeft = (launch.firstStep < sumStart ? sumStart : totalSteps(launch)) - launch.firstStep;
  const std::int64_t saved =
      (computed - roundUp<std::int64_t>(running, std::int64_t{lanes} * blockRows)) * stepsLeft;
  const std::int64_t numbers = running * (launch.period + EXTRA_ENTRIES + work.program.stateWords);
  return numbers * sizeof(Scalar) <= mostPackedBytes &&
         saved >= numbers * (goesByLaps(work.program.form) ? lapStepsPerNumber : formulaStepsPerNumber);
}

}  // namespace

Work Regrouping::current(const Work& tile) {
  Work work = tile;
  if (!packed_) return work;
  const auto bytes = [](Buffer& buffer) { return reinterpret_cast<std::byte*>(buffer.data()); };
  work.launch.width = work.pitch = static_cast<int>(pixels_.size());
  work.launch.height = 1;
  work.rows = bytes(row_);
  work.columns = bytes(columns_);
  work.state = bytes(state_);
  work.exponents = bytes(exponents_);
  return work;
}

template <class Scalar>
void Regrouping::pack(const Work& tile, int width) {
  pixels_.clear();
  for (int row = 0; row < tile.launch.height; ++row) {
    const Scalar* fates = fatesOf<Scalar>(tile) + std::ptrdiff_t{row} * tile.pitch;
    for (int column = 0; column < width; ++column) {
      if (fates[column] == 0) pixels_.push_back({row, column});
    }
  }
  while (pixels_.size() % STRIP != 0) pixels_.push_back(pixels_.back());
  packed_ = true;

  // The columns hold each pixel's whole value, and the row leaves its bits as they are.
  const bool multiplies = tile.program.form == Form::Fast;
  const std::ptrdiff_t entries = tile.launch.period + EXTRA_ENTRIES;
  const std::ptrdiff_t read = multiplies ? tile.launch.period : entries;
  const std::ptrdiff_t count = std::ssize(pixels_);
  std::fill_n(numbersOf<Scalar>(row_, entries * STRIP), entries * STRIP, multiplies ? Scalar{1} : -Scalar{0});
  auto* columns = numbersOf<Scalar>(columns_, count * entries);
  auto* state = numbersOf<Scalar>(state_, count * tile.program.stateWords);
  numbersOf<Scalar>(exponents_, count);
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    const auto [row, column] = pixels_[index];
    const Scalar* down = reinterpret_cast<const Scalar*>(tile.rows) + STRIP_INDEX(row, entries);
    const Scalar* across = reinterpret_cast<const Scalar*>(tile.columns) + STRIP_INDEX(column, entries);
    Scalar* whole = columns + STRIP_INDEX(index, entries);
    for (std::ptrdiff_t at = 0; at < read * STRIP; at += STRIP)
      whole[at] = multiplies ? down[at] * across[at] : down[at] + across[at];
    const Scalar* words =
        reinterpret_cast<const Scalar*>(tile.state) + std::ptrdiff_t{row} * tile.pitch + column;
    for (int word = 0; word < tile.program.stateWords; ++word)
      state[word * count + index] = words[word * tile.wordPitch()];
  }
}

template <class Scalar>
void Regrouping::unpack(const Work& tile, bool withState) {
  if (!packed_) return;
  packed_ = false;
  const auto restore = [&](const Scalar* from, Scalar* to) {
    for (const auto [row, column] : pixels_) to[std::ptrdiff_t{row} * tile.pitch + column] = *from++;
  };
  restore(reinterpret_cast<const Scalar*>(exponents_.data()), reinterpret_cast<Scalar*>(tile.exponents));
  for (int word = 0; withState && word < tile.program.stateWords; ++word) {
    restore(reinterpret_cast<const Scalar*>(state_.data()) + word * pixels_.size(),
            reinterpret_cast<Scalar*>(tile.state) + word * tile.wordPitch());
  }
}

template <class Scalar>
bool Regrouping::runIn(const Kernel& kernel, const Work& tile) {
  const Launch& launch = tile.launch;
  const int lanes = kernel.lanes(tile.program.precision);
  const auto isIdle = [this] { return packed_ && pixels_.empty(); };
  if (launch.firstStep == 0) packed_ = false;
  if (needsEveryPixel(launch, tile.program.form)) {
    unpack<Scalar>(tile, true);
  } else if (!isIdle() && beginsSegment(launch) &&
             packingPays<Scalar>(current(tile), lanes, kernel.blockRows)) {
    unpack<Scalar>(tile, true);
    pack<Scalar>(tile, roundUp(launch.width, lanes));
  }
  const bool refused = !isIdle() && kernel.run(current(tile));
  if (launch.endStep == totalSteps(launch)) unpack<Scalar>(tile, false);
  return refused;
}

bool Regrouping::run(const Kernel& kernel, const Work& tile) {
  return tile.program.precision == Precision::F64 ? runIn<double>(kernel, tile) : runIn<float>(kernel, tile);
}

}  // namespace lyapunov::cpu
