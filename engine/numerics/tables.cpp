#include "engine/numerics/tables.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <new>

#include "engine/base/parallel.hpp"
#include "engine/numerics/marching.hpp"

namespace lyapunov {
namespace {

static_assert(LETTERS == maxMorphPairs);
static_assert(SCALAR_UNIFORMS + maxUniforms + 2 <= SCALAR_VOLUME);

/// Each step of the scale's recurrence halves its error, so this many leave none in a double.
constexpr int scaleLeadIn = 64;
/// A column table up to this size is made once for all tiles. It holds 1,024 letters at a width of 8K.
constexpr std::size_t mostSharedBytes = std::size_t{64} << 20;
/// One that is made for a tile costs least if it is read back from the second cache, and its memory used
/// again.
constexpr std::size_t mostCachedBytes = std::size_t{1} << 20;
/// About a tenth of a millisecond of square roots.
constexpr int entriesPerTask = 8192;

std::shared_ptr<std::byte[]> allocateAligned(std::size_t size) {
  constexpr std::align_val_t cacheLine{64};
  return {static_cast<std::byte*>(::operator new(size, cacheLine)),
          [](std::byte* bytes) { ::operator delete(bytes, cacheLine); }};
}

void pack(std::span<const double> values, Precision precision, std::byte* bytes) {
  if (precision == Precision::F64) {
    std::ranges::copy(values, reinterpret_cast<double*>(bytes));
  } else {
    std::ranges::transform(values, reinterpret_cast<float*>(bytes),
                           [](double x) { return static_cast<float>(x); });
  }
}

/// A mantissa's length and a margin, in either precision.
constexpr double lostBits = 60;

/// Within the range of an f32.
double tabledExponent(const formula::Scaled& number) {
  return number.mantissa == 0 ? 0 : std::max(number.exponent, -0x1p100);
}

}  // namespace

Table packTable(std::span<const double> values, Precision precision) {
  const std::size_t size = values.size() * bytesOf(precision);
  const auto bytes = allocateAligned(size);
  pack(values, precision, bytes.get());
  return {bytes, {bytes.get(), size}};
}

Tables::Tables(const Job& job, Rect region) : job_(job), region_(region) {
  const auto period = static_cast<int>(job.pattern.size());
  const int summed = job.iterations - job.warmup;
  std::array<int, LETTERS> counts{};
  for (int step = 0; step < period; ++step) {
    const int letter = job.pattern[((job.forcing == Forcing::Cyclic ? job.warmup : 0) + step) % period] - 'A';
    letters_.push_back(letter);
    used_[letter] = true;
    ++scalars_[SCALAR_COUNTS + letter];
    counts[letter] += summed / period + (step < summed % period ? 1 : 0);
  }
  for (int step = 0; step < scaleLeadIn; ++step) leadIn_.push_back(letters_[step % period]);
  scalars_[SCALAR_PER_STEP] = 1.0 / summed;
  for (int letter = 0; letter < LETTERS; ++letter) {
    scalars_[SCALAR_SHARES + letter] = static_cast<double>(counts[letter]) / summed;
  }
  const formula::Scaled start = formula::scaledOf(job.start());
  scalars_[SCALAR_START] = start.mantissa;
  scalars_[SCALAR_START + 1] = start.mantissa == 0 ? 0 : start.exponent;
  scalars_[SCALAR_QUIET] = -WIDE_SMALL_BITS;
  if (job.formula) takeFormula();

  const Rates across = job.grid.perColumn();
  const Rates down = job.points.empty() ? job.grid.perRow() : Rates();
  bool separable = true;
  for (int letter = 0; letter < LETTERS; ++letter) {
    if (!used_[letter]) continue;
    alongColumns_[letter] = !job.points.empty() || job.letters[letter].varying(across) != 0;
    separable = separable && (!alongColumns_[letter] || job.letters[letter].varying(down) == 0);
  }
  fastPossible_ = separable && job.start() >= leastFastStart;
}

void Tables::takeFormula() {
  const int leastExponent = job_.precision == Precision::F64 ? -1022 : -126;
  faint_ = !job_.system && formula::scaledOf(job_.x0).isFainterThan(leastExponent);
  int at = SCALAR_UNIFORMS;
  for (const formula::Scaled& uniform : job_.formula->uniforms(job_.arguments)) {
    scalars_[at++] = uniform.value();
    faint_ = faint_ || uniform.isFainterThan(leastExponent);
    scalars_[SCALAR_QUIET] = std::min(scalars_[SCALAR_QUIET], tabledExponent(uniform) - lostBits);
  }
}

const std::vector<double>& Tables::codeWords(Form form) const {
  SharedCode& shared = code_[form == Form::UnboundedSystem ? 1 : 0];
  std::call_once(shared.once, [&] {
    const auto add = [&](auto... words) { (shared.words.push_back(static_cast<double>(words)), ...); };
    const Formula& formula = formulaFor(job_, form);
    const formula::Code& code = formula.code();
    add(code.uniforms, code.warmup.instructions, code.warmup.next, code.warmup.watched,
        code.summed.instructions, code.summed.next, code.summed.watched, code.slope, code.firstUniform);
    for (const int start : code.parts) add(start);
    for (const formula::Scaled& uniform : formula.uniforms(job_.arguments))
      add(uniform.mantissa, tabledExponent(uniform));
    for (const auto& [op, result, operands] : code.instructions) {
      add(static_cast<int>(op), result, operands[0], operands[1], operands[2], operands[3]);
    }
  });
  return shared.words;
}

bool Tables::carries(Axis axis, int letter) const {
  return used_[letter] && alongColumns_[letter] == (axis == Axis::Columns);
}

double Tables::term(Axis axis, int position, const Blend& rate) const {
  if (!job_.points.empty()) return axis == Axis::Rows ? rate.constant : rate.varying(job_.points[position]);
  return axis == Axis::Rows ? rate.at(job_.grid.rowTerm(job_.gridRow(position) + 0.5))
                            : rate.varying(job_.grid.columnTerm(job_.gridColumn(position) + 0.5));
}

double Tables::rate(Axis axis, int position, int letter) const {
  const Blend& blend = job_.letters[letter];
  return term(axis, position, blend) + term(axis == Axis::Rows ? Axis::Columns : Axis::Rows, 0, blend);
}

bool Tables::allowsFast(Axis axis, int position) const {
  const auto [least, most] = fastRates(job_.precision);
  for (int letter = 0; letter < LETTERS; ++letter) {
    if (!carries(axis, letter)) continue;
    const double value = rate(axis, position, letter);
    if (value < least || value > most) return false;
  }
  return true;
}

Form Tables::firstForm(Rect tile) const {
  if (job_.formula) return faint_ ? formAfter(usualForm(job_)) : usualForm(job_);
  if (job_.volume) return Form::Fast;
  const auto anyAllows = [this](Axis axis, int first, int count) {
    for (int position = first; position < first + count; ++position) {
      if (allowsFast(axis, position)) return true;
    }
    return false;
  };
  const bool fast = fastPossible_ && anyAllows(Axis::Rows, tile.top, tile.height) &&
                    anyAllows(Axis::Columns, tile.left, tile.width);
  return fast ? Form::Fast : Form::Plain;
}

// With z(n) = s(n) * (1/2 - x(n)) and s(n)^2 = r(n) * s(n+1), a step is z * z + s(n+1) * (1/2 - r(n)/4).
// The scale s is a product of powers of the rates, so it splits into a row's factor and a column's.
void Tables::fillFast(Axis axis, std::span<const int, STRIP> positions, std::span<Lanes> entries) const {
  LetterFactors factors;
  auto& [rates, offsets] = factors;
  Lanes allowed;
  for (int lane = 0; lane < STRIP; ++lane) {
    allowed[lane] = allowsFast(axis, positions[lane]) ? 1 : 0;
    for (int letter = 0; letter < LETTERS; ++letter) {
      const bool ours = allowed[lane] != 0 && carries(axis, letter);
      rates[letter][lane] = ours ? rate(axis, positions[lane], letter) : 1;
      offsets[letter][lane] = ours ? 0.5 - rates[letter][lane] / 4 : allowed[lane];
    }
  }

  const auto period = static_cast<int>(letters_.size());
  const int firstStep = (period - job_.warmup % period) % period;
  const int endStep = (job_.iterations - job_.warmup) % period;
  Lanes scale;
  scale.fill(1);
  stepScaleBack(leadIn_, factors, scale, nullptr);
  int reached = period;
  const auto scaleAt = [&](int step) {
    stepScaleBack(std::span(letters_).subspan(step, reached - step), factors, scale, &entries[step]);
    reached = step;
    return scale;
  };
  const Lanes later = scaleAt(std::max(firstStep, endStep));
  const Lanes earlier = scaleAt(std::min(firstStep, endStep));
  const Lanes& firstScale = firstStep < endStep ? earlier : later;
  const Lanes& endScale = firstStep < endStep ? later : earlier;
  scaleAt(0);
  const double start = axis == Axis::Rows ? 0.5 - job_.start() : 1;
  for (int lane = 0; lane < STRIP; ++lane) {
    entries[period + ENTRY_START][lane] = allowed[lane] * firstScale[lane] * start;
    entries[period + ENTRY_SCALE][lane] = allowed[lane] * scale[lane] / endScale[lane];
  }
}

void Tables::fillSums(Form form, Axis axis, std::span<const int, STRIP> positions,
                      std::span<Lanes> entries) const {
  const std::size_t period = letters_.size();
  const auto terms = entries.subspan(period + ENTRY_RATES);
  for (int letter = 0; letter < LETTERS; ++letter) {
    if (!used_[letter]) continue;
    for (int lane = 0; lane < STRIP; ++lane)
      terms[letter][lane] = term(axis, positions[lane], job_.letters[letter]);
  }
  for (std::size_t step = 0; step < period; ++step) entries[step] = terms[letters_[step]];
  if (job_.system) {
    for (int lane = 0; lane < STRIP; ++lane) {
      entries[period + ENTRY_UP][lane] = term(axis, positions[lane], {.a = 1});
      entries[period + ENTRY_ACROSS][lane] = term(axis, positions[lane], {.b = 1});
    }
    return;
  }
  const double start = form == Form::Plain ? -job_.start() : job_.start();
  entries[period + ENTRY_START].fill(axis == Axis::Rows ? start : 0);
}

void Tables::fillRays(Axis axis, std::span<const int, STRIP> positions, std::span<Lanes> entries) const {
  for (int lane = 0; lane < STRIP; ++lane) {
    for (int entry = 0; const double term : rayTerms(job_, axis == Axis::Rows, positions[lane]))
      entries[entry++][lane] = term;
  }
}

std::size_t Tables::stripBytes() const {
  return (letters_.size() + EXTRA_ENTRIES) * STRIP * bytesOf(job_.precision);
}

Table Tables::build(Form form, Axis axis, int first, int count) const {
  const int strips = divideUp(count, STRIP);
  const std::size_t numberBytes = bytesOf(job_.precision);
  const std::size_t headerBytes = axis == Axis::Rows ? SCALARS * numberBytes : 0;
  const std::size_t lettersAt = (headerBytes + strips * stripBytes()) / numberBytes;
  const auto letters = axis == Axis::Rows && isPrinted(form)
                           ? std::vector<double>(letters_.begin(), letters_.end())
                           : std::vector<double>();
  const std::size_t codeAt = lettersAt + letters.size();
  const auto code =
      axis == Axis::Rows && readsCode(form) ? std::span(codeWords(form)) : std::span<const double>();
  std::array scalars = scalars_;
  const std::size_t volumeAt = codeAt + code.size();
  std::vector<double> volume;
  if (axis == Axis::Rows && job_.volume)
    volume = marchingTables(job_, letters_, programFor(job_, form).stateWords - RAY_WORDS, volumeAt, scalars);
  const std::size_t size = roundUp<std::size_t>(volumeAt + volume.size(), STRIP) * numberBytes;
  const auto bytes = allocateAligned(size);
  if (axis == Axis::Rows) {
    pack(volume, job_.precision, bytes.get() + volumeAt * numberBytes);
    scalars[SCALAR_CODE] = static_cast<double>(codeAt);
    pack(scalars, job_.precision, bytes.get());
    pack(letters, job_.precision, bytes.get() + lettersAt * numberBytes);
    pack(code, job_.precision, bytes.get() + codeAt * numberBytes);
  }

  const int stripsPerTask = divideUp(entriesPerTask, static_cast<int>(letters_.size()) + scaleLeadIn);
  parallelFor(divideUp(strips, stripsPerTask), [&](int task) {
    const bool wide = job_.precision == Precision::F64;
    const std::size_t entryCount = letters_.size() + EXTRA_ENTRIES;
    const auto unrounded = std::make_unique_for_overwrite<Lanes[]>(wide ? 0 : entryCount);
    for (int strip = task * stripsPerTask; strip < std::min(strips, (task + 1) * stripsPerTask); ++strip) {
      // Lanes past the end repeat the last one, so they never keep a block running.
      std::array<int, STRIP> positions{};
      for (int lane = 0; lane < STRIP; ++lane)
        positions[lane] = first + std::min(strip * STRIP + lane, count - 1);
      std::byte* target = bytes.get() + headerBytes + strip * stripBytes();
      const std::span entries(wide ? reinterpret_cast<Lanes*>(target) : unrounded.get(), entryCount);
      std::ranges::fill(entries.last(EXTRA_ENTRIES), Lanes{});
      if (job_.volume) {
        fillRays(axis, positions, entries);
      } else if (form == Form::Fast) {
        fillFast(axis, positions, entries);
      } else {
        fillSums(form, axis, positions, entries);
      }
      for (std::size_t entry = 0; !wide && entry < entryCount; ++entry)
        pack(entries[entry], job_.precision, target + entry * STRIP * numberBytes);
    }
  });
  return {bytes, {bytes.get(), size}};
}

Table Tables::rows(Form form, Rect tile) const { return build(form, Axis::Rows, tile.top, tile.height); }

bool Tables::sharesColumns() const {
  return job_.blocks().empty() && job_.points.empty() &&
         divideUp(region_.width, STRIP) * stripBytes() <= mostSharedBytes;
}

int Tables::cachedColumns() const {
  return sharesColumns() ? std::numeric_limits<int>::max()
                         : static_cast<int>(mostCachedBytes / stripBytes()) * STRIP;
}

Table Tables::columns(Form form, Rect tile) const {
  if (!sharesColumns()) return build(form, Axis::Columns, tile.left, tile.width);
  Shared& shared = regionColumns_[form == Form::Fast ? 0 : 1];
  std::call_once(shared.once,
                 [&] { shared.table = build(form, Axis::Columns, region_.left, region_.width); });
  return {shared.table.owner, shared.table.bytes.subspan((tile.left - region_.left) / STRIP * stripBytes(),
                                                         divideUp(tile.width, STRIP) * stripBytes())};
}

}  // namespace lyapunov
