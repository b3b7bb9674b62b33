// The processor's entry point, and the choice among instruction sets.
#include "backends/cpu/kernel.hpp"

#include <algorithm>
#include <array>

#include "backends/cpu/targets.hpp"

#define HWY_TARGET_INCLUDE "backends/cpu/kernel.cpp"
#include <hwy/foreach_target.h>

#include "backends/cpu/prelude-inl.hpp"

#define LAUNCH block->launch
#define UNROLLED false
#define FIXED_PERIOD 1
#define FIXED_LAP 1
#define FIXED_CHUNK 1
#define ABSOLUTE_IS_FREE false
#define FREE_ABSOLUTE(x) (x)
#define COEFFICIENTS block->coefficients
#define TERMS static_cast<int>(block->code->terms.size())
#define TERM(index) block->terms[index]

HWY_BEFORE_NAMESPACE();
namespace lyapunov::cpu::HWY_NAMESPACE {

/// The shared kernels become members of this, once for each precision, source of coefficients and size of
/// block.
template <class Scalar, bool STORED, int vectors = mostVectors>
struct Entry : Prelude<Scalar, vectors> {
  using Base = Prelude<Scalar, vectors>;
  using Base::anyOf, Base::both, Base::commonBits, Base::either, Base::everyLane, Base::exponentIn,
      Base::flipBits, Base::fma, Base::highBits, Base::raisedLowBits, Base::roundDown, Base::greater,
      Base::isBelow, Base::isEqual, Base::isLess, Base::lanes, Base::lesser, Base::magnitudeOf,
      Base::opposite, Base::pick, Base::sameBits, Base::splat, Base::splatMagnitude, Base::toReal,
      Base::withMagnitude;
  using D = typename Base::D;
  using Int = typename Base::Int;
  using Mask = typename Base::Mask;
  using Real = typename Base::Real;
  static constexpr int WIDE = Base::wide ? 1 : 0;
  static_assert(vectors * lanes <= mostBlockPixels && sizeof(Real) <= sizeof(Register));

  struct Block {
    Launch launch;
    const Scalar* scalars;
    const Scalar* rows[vectors];
    const Scalar* columns[vectors];
    std::ptrdiff_t places[vectors];  ///< In `exponents`, and in each word of `state`.
    Scalar* exponents;
    Scalar* state;
    std::ptrdiff_t wordPitch;
    Real* coefficients;
    const formula::Code* code;
    Real* registers;
    Real* terms;
    Workspace* workspace;
    bool refused;
  };

  FN Scalar scalarEntry(Block* block, int index) { return block->scalars[index]; }

  FN Real rowEntry(Block* block, std::ptrdiff_t entry) {
    BUILD_PACK(Real, hn::Set(D(), block->rows[i][entry * STRIP]));
  }

  FN Real columnEntry(Block* block, std::ptrdiff_t entry) {
    BUILD_PACK(Real, hn::Load(D(), block->columns[i] + entry * STRIP));
  }

  FN Real loadState(Block* block, int word) {
    BUILD_PACK(Real, hn::LoadU(D(), block->state + word * block->wordPitch + block->places[i]));
  }

  FN void storeState(Block* block, int word, const Real& value) {
    EACH_VECTOR(hn::StoreU(value.vector[i], D(), block->state + word * block->wordPitch + block->places[i]));
  }

  FN Real loadExponents(Block* block) {
    BUILD_PACK(Real, hn::LoadU(D(), block->exponents + block->places[i]));
  }

  FN void storeExponents(Block* block, const Real& value) {
    EACH_VECTOR(hn::StoreU(value.vector[i], D(), block->exponents + block->places[i]));
  }

  FN void reportRefusal(Block* block) { block->refused = true; }
  FN void reportRunning(Block* block) {}

  struct Fast {
#include "kernels/forms/fast.h"
  };
  struct Plain {
#include "kernels/forms/plain.h"
  };
  struct Careful {
#include "kernels/forms/careful.h"
  };
  struct UnboundedLogistic {
#include "kernels/forms/unbounded_logistic.h"
  };
  struct UnboundedFormula {
#include "kernels/forms/unbounded_formula.h"
  };
  struct Floor {
#include "kernels/forms/floor.h"
  };
  struct Formula {
#include "kernels/forms/formula.h"

#include "backends/cpu/map_steps.h"
  };

  struct UnboundedSystem {
#include "kernels/forms/unbounded_system.h"
  };
  struct System {
#include "kernels/forms/system.h"

#include "backends/cpu/system_parts.h"
  };
  struct RatedSystem {
    FN void runBlock(Block* block) {
      for (const int place : block->workspace->firstPlaces)
        TERM(block->workspace->offsets[place] / sizeof(Real)) = System::summedEntry(block, place);
      System::runBlock(block);
    }
  };

  /// Blocks take the tile's vectors down a group of rows and then along. That makes them squares, whose
  /// orbits finish together more often than a row's, and leaves no vector idle where the rows run out.
  template <class Kernels>
  static HWY_NOINLINE bool run(const Work& work) {
    Real coefficients[STORED ? mostStoredCoefficients : 1];
    Block block{.launch = work.launch,
                .scalars = reinterpret_cast<const Scalar*>(work.scalars),
                .exponents = reinterpret_cast<Scalar*>(work.exponents),
                .state = reinterpret_cast<Scalar*>(work.state),
                .wordPitch = work.wordPitch(),
                .coefficients = coefficients,
                .code = &work.program.formula,
                .registers = reinterpret_cast<Real*>(work.workspace.registers.data()),
                .terms = reinterpret_cast<Real*>(work.workspace.terms.data()),
                .workspace = &work.workspace};
    if (isPrinted(work.program.form)) {
      const Scalar* lettersEnd = block.scalars + static_cast<std::ptrdiff_t>(block.scalars[SCALAR_CODE]);
      work.workspace.takePattern(std::span(lettersEnd - work.launch.period, lettersEnd),
                                 std::max<std::size_t>(block.code->terms.size(), 1) * sizeof(Real));
    }
    for (int index = 0; index < block.code->uniforms; ++index) {
      block.registers[block.code->firstUniform + index] = splat(block.scalars[SCALAR_UNIFORMS + index]);
    }
    const std::ptrdiff_t entries = work.launch.period + EXTRA_ENTRIES;
    const int width = work.launch.width;
    const int height = work.launch.height;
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
        block.places[i] = inside ? std::ptrdiff_t{row} * work.pitch + column : block.places[0];
        if (++row < std::min(top + vectors, height)) continue;
        column += lanes;
        if (column >= width) {
          column = 0;
          top += vectors;
        }
        row = top;
      }
      Kernels::runBlock(&block);
    }
    return block.refused;
  }
};

template <class Scalar>
bool runIn(const Work& work) {
  using Stored = Entry<Scalar, true>;
  using Loaded = Entry<Scalar, false>;
  // The last forms get scattered pixels, and their long steps hide their own latency.
  using Sparse = Entry<Scalar, false, 2>;
  const bool stored = work.program.unrolled;
  // clang-format off
  switch (work.program.form) {
    case Form::Fast:  return stored ? Stored::template run<typename Stored::Fast>(work)
                                    : Loaded::template run<typename Loaded::Fast>(work);
    case Form::Plain: return stored ? Stored::template run<typename Stored::Plain>(work)
                                    : Loaded::template run<typename Loaded::Plain>(work);
    case Form::Careful:           return Sparse::template run<typename Sparse::Careful>(work);
    case Form::UnboundedLogistic: return Sparse::template run<typename Sparse::UnboundedLogistic>(work);
    case Form::UnboundedFormula:  return Sparse::template run<typename Sparse::UnboundedFormula>(work);
    case Form::UnboundedSystem:   return Sparse::template run<typename Sparse::UnboundedSystem>(work);
    case Form::System:            return Loaded::template run<typename Loaded::RatedSystem>(work);
    case Form::Floor:             return Loaded::template run<typename Loaded::Floor>(work);
    default:                      return Loaded::template run<typename Loaded::Formula>(work);
  }
  // clang-format on
}

inline bool runWork(const Work& work) {
  return work.program.precision == Precision::F64 ? runIn<double>(work) : runIn<float>(work);
}

/// In marcher.cpp. It gives a system's orbits to `runFlat`.
bool marchRays(const Work& work, RunKernel runFlat);

inline bool runOrMarch(const Work& work) {
  return work.program.marches ? marchRays(work, runWork) : runWork(work);
}

inline Kernel describe() {
  const char* name = HWY_TARGET <= HWY_AVX3 ? "AVX-512" : hwy::TargetName(HWY_TARGET);
  return {name,
          "Highway " HWY_STR(HWY_MAJOR) "." HWY_STR(HWY_MINOR) "." HWY_STR(HWY_PATCH),
          mostVectors,
          Prelude<double>::lanes * static_cast<int>(sizeof(double)),
          HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2,
          runOrMarch};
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
