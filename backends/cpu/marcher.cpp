// The processor's entry point for volumes. The marcher works on one vector of rays at a time, and the orbits
// on a block of whichever vectors still march.
#include <algorithm>
#include <array>
#include <vector>

#include "backends/cpu/kernel.hpp"
#include "backends/cpu/targets.hpp"
#include "kernels/volume_layout.h"

#define HWY_TARGET_INCLUDE "backends/cpu/marcher.cpp"
#include <hwy/foreach_target.h>

#include "backends/cpu/prelude-inl.hpp"

#define LAUNCH block->launch
#define UNROLLED false
#define FIXED_PERIOD LAUNCH.period
#define FIXED_LAP 1
#define FIXED_CHUNK 1
#define COEFFICIENTS block->coefficients

HWY_BEFORE_NAMESPACE();
namespace lyapunov::cpu::HWY_NAMESPACE {

/// Places in the box, and the exponents there, for a block.
template <class Scalar>
struct Probes {
  static constexpr int count = mostVectors * Prelude<Scalar>::lanes;
  alignas(64) std::array<Scalar, count> x{}, y{}, z{}, found{};
};

template <class Scalar>
struct PointOrbits : Prelude<Scalar> {
  using Base = Prelude<Scalar>;
  using Base::anyOf, Base::both, Base::exponentIn, Base::flipBits, Base::fma, Base::greater, Base::highBits,
      Base::isBelow, Base::isLess, Base::lanes, Base::lesser, Base::magnitudeOf, Base::opposite, Base::pick,
      Base::splat, Base::splatMagnitude, Base::toReal, Base::vectors, Base::withMagnitude;
  using D = typename Base::D;
  using Int = typename Base::Int;
  using Mask = typename Base::Mask;
  using Real = typename Base::Real;
  static constexpr int WIDE = Base::wide ? 1 : 0;

  struct Block {
    const Launch& launch;
    const Scalar* scalars;
    Real* coefficients;
    Real* registers;
    Real x, y, z, found;
  };

  FN Scalar scalarEntry(Block* block, int index) { return block->scalars[index]; }
  FN Real loaded(const Scalar* from) { BUILD_PACK(Real, hn::Load(D(), from + i * lanes)); }

  // clang-format off
#include "kernels/format.h"
#include "kernels/logarithm.h"
#include "kernels/segments.h"
#include "kernels/point_orbit.h"
  // clang-format on

  FN Block blockOf(const Work& work, const Probes<Scalar>& probes, Real* coefficients, Real* registers) {
    return {work.launch,
            reinterpret_cast<const Scalar*>(work.scalars),
            coefficients,
            registers,
            loaded(probes.x.data()),
            loaded(probes.y.data()),
            loaded(probes.z.data()),
            splat(0)};
  }

  static HWY_NOINLINE void ofLogisticMap(const Work& work, Probes<Scalar>& probes) {
    Real coefficients[longestMarchedPattern];
    Real offsets[longestMarchedPattern];
    Block block = blockOf(work, probes, coefficients, offsets);
    findExponent(&block);
    EACH_VECTOR(hn::Store(block.found.vector[i], D(), &probes.found[i * lanes]));
  }

  /// To the flat picture's kernel, the probes are a row of pixels whose entries are all in the column table.
  static HWY_NOINLINE void ofSystem(const Work& work, Probes<Scalar>& probes, int used, std::byte* state,
                                    RunKernel run) {
    const std::ptrdiff_t entries = work.launch.period + EXTRA_ENTRIES;
    thread_local std::vector<Register> room;
    room.resize(divideUp((mostBlockPixels + STRIP) * entries * sizeof(Scalar), sizeof(Register)));
    auto* row = reinterpret_cast<Scalar*>(room.data());
    Scalar* columns = row + STRIP * entries;
    Block block = blockOf(work, probes, nullptr, nullptr);
    for (int entry = 0; entry <= work.launch.period + ENTRY_DEPTH; ++entry) {
      row[std::ptrdiff_t{entry} * STRIP] = 0;
      const Real value = pointEntry(&block, entry);
      EACH_VECTOR(hn::Store(value.vector[i], D(), columns + STRIP_INDEX(i * lanes, entries) + entry * STRIP));
    }
    Work flat = work;
    flat.launch.width = used * lanes;
    flat.launch.height = 1;
    flat.launch.orbits = 0;
    flat.rows = reinterpret_cast<const std::byte*>(row);
    flat.columns = reinterpret_cast<const std::byte*>(columns);
    flat.state = state;
    flat.exponents = reinterpret_cast<std::byte*>(probes.found.data());
    flat.pitch = Probes<Scalar>::count;
    run(flat);
  }
};

template <class Scalar>
struct Marcher : Prelude<Scalar, 1> {
  using Base = Prelude<Scalar, 1>;
  using Base::anyOf, Base::both, Base::either, Base::everyLane, Base::exponentIn, Base::flipBits, Base::fma,
      Base::highBits, Base::isBelow, Base::isEqual, Base::isLess, Base::lanes, Base::magnitudeOf,
      Base::opposite, Base::pick, Base::raisedLowBits, Base::roundDown, Base::splat, Base::toReal,
      Base::withMagnitude;
  using D = typename Base::D;
  using Int = typename Base::Int;
  using Mask = typename Base::Mask;
  using Real = typename Base::Real;
  static constexpr int WIDE = Base::wide ? 1 : 0;

  struct Block {
    Launch launch;
    const Scalar* scalars;
    const Scalar* row;
    const Scalar* columns;
    Scalar* state;
    Scalar* exponents;
  };

  FN Real loaded(const Scalar* from) { return {{hn::LoadU(D(), from)}}; }
  FN void store(const Real& value, Scalar* to) { hn::StoreU(value.vector[0], D(), to); }
  FN Scalar scalarEntry(Block* block, int index) { return block->scalars[index]; }
  FN Real rowEntry(Block* block, std::ptrdiff_t entry) { return splat(block->row[entry * STRIP]); }
  FN Real columnEntry(Block* block, std::ptrdiff_t entry) { return loaded(block->columns + entry * STRIP); }
  FN Real loadState(Block* block, std::ptrdiff_t word) { return loaded(block->state + word * lanes); }
  FN void storeState(Block* block, std::ptrdiff_t word, const Real& value) {
    store(value, block->state + word * lanes);
  }

  FN Real gatherEntry(Block* block, const Real& index) {
    // A whole number's own bits are the lowest of its sum with this.
    const auto power = hn::Set(D(), static_cast<Scalar>(Base::wide ? 0x1p52 : 0x1p23));
    const auto bits = hn::BitCast(typename Base::Signed(), hn::Xor(hn::Add(index.vector[0], power), power));
    return {{hn::GatherIndex(D(), block->scalars, bits)}};
  }

  FN Real loadExponents(Block* block) { return loaded(block->exponents); }
  FN void storeExponents(Block* block, const Real& value) { store(value, block->exponents); }

  // clang-format off
#include "kernels/format.h"  // NOLINT(readability-duplicate-include): each class gets its own.
#include "kernels/functions.h"
#include "kernels/marcher.h"
  // clang-format on

  struct Slot {
    Block block;
    Ray ray;
    int orbitsLeft;
  };

  /// False if the vector has nothing to do. Each is one row's, and they go along the rows.
  static HWY_NOINLINE bool open(const Work& work, int index, Slot& slot) {
    const int perRow = divideUp(work.launch.width, lanes);
    const int row = index / perRow;
    const int column = index % perRow * lanes;
    const std::ptrdiff_t entries = work.launch.period + EXTRA_ENTRIES;
    slot.block = {
        .launch = work.launch,
        .scalars = reinterpret_cast<const Scalar*>(work.scalars),
        .row = reinterpret_cast<const Scalar*>(work.rows) + STRIP_INDEX(row, entries),
        .columns = reinterpret_cast<const Scalar*>(work.columns) + STRIP_INDEX(column, entries),
        .exponents = reinterpret_cast<Scalar*>(work.exponents) + std::ptrdiff_t{row} * work.pitch + column};
    // The orbits' state is laid out by blocks, and all of the rays' follows it.
    const std::ptrdiff_t first = firstRayWord(&slot.block);
    const std::ptrdiff_t orbitWords = first * roundUp(perRow * work.launch.height, mostVectors);
    slot.block.state = reinterpret_cast<Scalar*>(work.state) +
                       (orbitWords + std::ptrdiff_t{index} * RAY_WORDS - first) * lanes;
    slot.orbitsLeft = work.launch.orbits;
    if (!openRays(&slot.block, &slot.ray)) return false;
    if (anyOf(isMarching(&slot.ray))) return true;
    suspendRay(&slot.block, &slot.ray);
    return false;
  }

  static HWY_NOINLINE bool run(const Work& work, RunKernel runFlat) {
    const int vectors = divideUp(work.launch.width, lanes) * work.launch.height;
    const bool orbitEnds = work.launch.endStep == totalSteps(work.launch);
    const std::size_t blockBytes = sizeof(Probes<Scalar>::x) * (work.program.stateWords - RAY_WORDS);
    std::array<Slot, mostVectors> slots;
    Probes<Scalar> probes;
    bool unfinished = false;
    for (int next = 0, used = 0, blocks = 0;; ++blocks) {
      while (used < mostVectors && next < vectors) used += open(work, next++, slots[used]) ? 1 : 0;
      if (used == 0) return unfinished;
      for (int index = 0; index < mostVectors; ++index) {
        Slot& slot = slots[std::min(index, used - 1)];
        const Triple place = placeToProbe(&slot.block, &slot.ray);
        store(place.x, &probes.x[index * lanes]);
        store(place.y, &probes.y[index * lanes]);
        store(place.z, &probes.z[index * lanes]);
      }
      if (work.program.form == Form::Fast) {
        PointOrbits<Scalar>::ofLogisticMap(work, probes);
      } else {
        // A launch that slices its orbits has one for each ray, so the blocks are the same from slice to
        // slice.
        std::byte* state =
            work.state + (sliceSteps(work.launch) < totalSteps(work.launch) ? blocks * blockBytes : 0);
        PointOrbits<Scalar>::ofSystem(work, probes, used, state, runFlat);
      }
      for (int index = used - 1; index >= 0; --index) {
        Slot& slot = slots[index];
        if (orbitEnds) takeExponent(&slot.block, &slot.ray, loaded(&probes.found[index * lanes]));
        const bool marching = anyOf(isMarching(&slot.ray));
        if (marching && --slot.orbitsLeft > 0) continue;
        suspendRay(&slot.block, &slot.ray);
        unfinished = unfinished || marching;
        if (index < --used) slot = slots[used];
      }
    }
  }
};

bool marchRays(const Work& work, RunKernel runFlat) {
  return work.program.precision == Precision::F64 ? Marcher<double>::run(work, runFlat)
                                                  : Marcher<float>::run(work, runFlat);
}

}  // namespace lyapunov::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
