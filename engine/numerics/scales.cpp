#include "engine/numerics/scales.hpp"

// Square roots are exact to the last bit in each of these.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_BASELINE_TARGETS))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/numerics/scales.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyapunov::scales::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void stepBack(std::span<const int> letters, const LetterFactors& factors, StripValues& result,
              StripValues* coefficients) {
  const hn::CappedTag<double, STRIP> d;
  const std::size_t lanes = hn::Lanes(d);
  StripValues scale = result;
  // Within 60 steps, a run of one letter takes the scale to a value that it keeps.
  int settledOn = -1;
  for (std::size_t step = letters.size(); step-- > 0;) {
    const int letter = letters[step];
    for (std::size_t lane = 0; coefficients != nullptr && lane < STRIP; lane += lanes) {
      hn::StoreU(hn::Mul(hn::LoadU(d, &scale[lane]), hn::LoadU(d, &factors.offsets[letter][lane])), d,
                 &coefficients[step][lane]);
    }
    if (letter == settledOn) continue;
    auto same = hn::FirstN(d, lanes);
    for (std::size_t lane = 0; lane < STRIP; lane += lanes) {
      const auto after = hn::LoadU(d, &scale[lane]);
      const auto before = hn::Sqrt(hn::Mul(hn::LoadU(d, &factors.rates[letter][lane]), after));
      same = hn::And(same, hn::Eq(before, after));
      hn::StoreU(before, d, &scale[lane]);
    }
    settledOn = -1;
    if (HWY_UNLIKELY(hn::AllTrue(d, same))) settledOn = letter;
  }
  result = scale;
}

}  // namespace lyapunov::scales::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyapunov {
namespace scales {
HWY_EXPORT(stepBack);
}  // namespace scales

void stepScaleBack(std::span<const int> letters, const LetterFactors& factors, StripValues& scale,
                   StripValues* coefficients) {
  using namespace scales;
  HWY_DYNAMIC_DISPATCH(stepBack)(letters, factors, scale, coefficients);
}

}  // namespace lyapunov
#endif
