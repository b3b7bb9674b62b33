// The processor's entry point, and the choice among instruction sets.
#include "backends/cpu/kernel.hpp"

#include <algorithm>
#include <array>

#include "backends/cpu/targets.hpp"

#define HWY_TARGET_INCLUDE "backends/cpu/kernel.cpp"
#include <hwy/foreach_target.h>

#include "backends/cpu/prelude-inl.hpp"

#define LAUNCH block.launch
#define UNROLLED false
#define FIXED_PERIOD 1
#define FIXED_LAP 1
#define FIXED_CHUNK 1
#define COEFFICIENTS block.coefficients

HWY_BEFORE_NAMESPACE();
namespace lyapunov::cpu::HWY_NAMESPACE {

/// The shared kernels become members of this, once for each precision, form and source of coefficients.
template <class Scalar, int FORM, bool STORED>
struct Entry : Prelude<Scalar> {
  using Base = Prelude<Scalar>;
  using Base::anyOf, Base::both, Base::either, Base::everyLane, Base::exponentIn, Base::fma, Base::greater,
      Base::isBelow, Base::isEqual, Base::isLess, Base::lanes, Base::lesser, Base::magnitudeOf,
      Base::opposite, Base::pick, Base::sameBits, Base::splat, Base::splatMagnitude, Base::toReal,
      Base::withMagnitude;
  using D = typename Base::D;
  using Int = typename Base::Int;
  using Mask = typename Base::Mask;
  using Real = typename Base::Real;
  using Floats = hn::Rebind<float, D>;
  static constexpr int WIDE = Base::wide ? 1 : 0;
  static_assert(vectors * lanes <= mostBlockPixels && sizeof(Real) <= sizeof(Register));

  struct Block {
    Launch launch;
    const Scalar* scalars;
    const Scalar* rows[vectors];
    const Scalar* columns[vectors];
    float* exponents[vectors];
    Scalar* state;
    Real* coefficients;
    const formula::Code* code;
    Real* registers;
    bool refused;
  };

  FN Scalar scalarEntry(Block& block, int index) { return block.scalars[index]; }

  FN Real rowEntry(Block& block, std::ptrdiff_t entry) {
    BUILD_PACK(Real, hn::Set(D(), block.rows[i][entry * STRIP]));
  }

  FN Real columnEntry(Block& block, std::ptrdiff_t entry) {
    BUILD_PACK(Real, hn::Load(D(), block.columns[i] + entry * STRIP));
  }

  FN Real loadState(Block& block, int word) {
    BUILD_PACK(Real, hn::LoadU(D(), block.state + (word * vectors + i) * lanes));
  }

  FN void storeState(Block& block, int word, const Real& value) {
    EACH_VECTOR hn::StoreU(value.vector[i], D(), block.state + (word * vectors + i) * lanes);
  }

  FN Real loadExponents(Block& block) {
    if constexpr (Base::wide) {
      BUILD_PACK(Real, hn::PromoteTo(D(), hn::LoadU(Floats(), block.exponents[i])));
    } else {
      BUILD_PACK(Real, hn::LoadU(D(), block.exponents[i]));
    }
  }

  /// Highway's emulated targets clamp an infinity to the largest float.
  FN hn::Vec<Floats> narrowed(hn::Vec<D> value) {
    const auto result = hn::DemoteTo(Floats(), value);
    if constexpr (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128) return result;
    const auto clamped = hn::Eq(hn::Abs(result), hn::Set(Floats(), hwy::HighestValue<float>()));
    return hn::IfThenElse(clamped, hn::Add(result, result), result);
  }

  FN void storeExponents(Block& block, const Real& value) {
    if constexpr (Base::wide) {
      EACH_VECTOR hn::StoreU(narrowed(value.vector[i]), Floats(), block.exponents[i]);
    } else {
      EACH_VECTOR hn::StoreU(value.vector[i], D(), block.exponents[i]);
    }
  }

  FN void reportRefusal(Block& block) { block.refused = true; }

#include "kernels/iteration.h"

  FN Step mapStep(Block& block, Real x, Real rate, bool summed) requires(FORM == FORM_FORMULA) {
    const formula::Code& code = *block.code;
    Real* registers = block.registers;
    const std::size_t count = summed ? code.instructions.size() : code.warmupInstructions;
    registers[formula::xRegister] = x;
    registers[formula::rateRegister] = rate;
    interpret({code.instructions.data(), count}, registers);
    return {registers[summed ? code.next : code.warmupNext], registers[code.slope]};
  }

  /// Blocks take the tile's vectors down a group of rows and then along. That makes them squares, whose
  /// orbits finish together more often than a row's, and leaves no vector idle where the rows run out.
  static HWY_NOINLINE bool run(const Work& work) {
    Real coefficients[STORED ? mostStoredCoefficients : 1];
    Block block{.launch = work.launch,
                .scalars = reinterpret_cast<const Scalar*>(work.scalars),
                .state = reinterpret_cast<Scalar*>(work.state),
                .coefficients = coefficients,
                .code = &work.program.formula,
                .registers = reinterpret_cast<Real*>(work.registers)};
    for (int index = 0; FORM == FORM_FORMULA && index < block.code->uniforms; ++index) {
      block.registers[formula::firstUniformRegister + index] = splat(block.scalars[SCALAR_UNIFORMS + index]);
    }
    const std::ptrdiff_t entries = work.launch.period + EXTRA_ENTRIES;
    const int width = work.launch.width;
    const int height = work.launch.height;
    const std::ptrdiff_t blockState = isSliced(work.launch) ? STATE_WORDS * vectors * lanes : 0;
    int top = 0;
    int row = 0;
    int column = 0;
    while (top < height) {
      for (int i = 0; i < vectors; ++i) {
        // Past the tile's end, the block's vectors repeat its first.
        const bool inside = top < height;
        block.rows[i] =
            inside ? reinterpret_cast<const Scalar*>(work.rows) + STRIP_INDEX(row, entries) : block.rows[0];
        block.columns[i] = inside
                               ? reinterpret_cast<const Scalar*>(work.columns) + STRIP_INDEX(column, entries)
                               : block.columns[0];
        block.exponents[i] =
            inside ? work.exponents + std::ptrdiff_t{row} * work.pitch + column : block.exponents[0];
        if (++row < std::min(top + vectors, height)) continue;
        column += lanes;
        if (column >= width) {
          column = 0;
          top += vectors;
        }
        row = top;
      }
      runBlock(block);
      block.state += blockState;
    }
    return block.refused;
  }
};

template <class Scalar>
bool runIn(const Work& work) {
  const bool stored = work.program.unrolled;
  switch (work.program.form) {
    case Form::Fast:
      return stored ? Entry<Scalar, FORM_FAST, true>::run(work) : Entry<Scalar, FORM_FAST, false>::run(work);
    case Form::Plain:
      return stored ? Entry<Scalar, FORM_PLAIN, true>::run(work)
                    : Entry<Scalar, FORM_PLAIN, false>::run(work);
    case Form::Careful:
      return Entry<Scalar, FORM_CAREFUL, false>::run(work);
    case Form::Formula:
      return Entry<Scalar, FORM_FORMULA, false>::run(work);
    case Form::Floor:
      return Entry<Scalar, FORM_FLOOR, false>::run(work);
  }
  return false;
}

inline bool runWork(const Work& work) {
  return work.program.precision == Precision::F64 ? runIn<double>(work) : runIn<float>(work);
}

inline Kernel describe() {
  const char* name = HWY_TARGET <= HWY_AVX3 ? "AVX-512" : hwy::TargetName(HWY_TARGET);
  return {name, "Highway " HWY_STR(HWY_MAJOR) "." HWY_STR(HWY_MINOR) "." HWY_STR(HWY_PATCH), vectors,
          Prelude<double>::lanes * static_cast<int>(sizeof(double)), runWork};
}

}  // namespace lyapunov::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyapunov::cpu {

std::vector<Kernel> runnableKernels() {
  struct Target {
    std::int64_t bit;
    Kernel (*describe)();
  };
  const std::array<Target, 3> targets{{{HWY_AVX3, HWY_CHOOSE_AVX3(describe)},
                                       {HWY_AVX2, HWY_CHOOSE_AVX2(describe)},
                                       {HWY_NEON, HWY_CHOOSE_NEON(describe)}}};
  const std::int64_t supported = hwy::SupportedTargets() & ~HWY_STATIC_TARGET;
  std::vector<Kernel> kernels;
  for (const Target& target : targets) {
    if (target.describe != nullptr && (supported & target.bit) != 0) kernels.push_back(target.describe());
  }
  kernels.push_back(HWY_STATIC_DISPATCH(describe)());
  return kernels;
}

}  // namespace lyapunov::cpu
#endif
