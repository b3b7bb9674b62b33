#include "engine/colour/vectorised.hpp"

#include <limits>
#include <numbers>

// Colouring is bound by its table look-ups, so AVX2 or NEON and the baseline are all that pay.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_NEON | HWY_BASELINE_TARGETS))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/colour/vectorised.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyapunov::colour::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// 1 - 256^-u for u ≥ 0, within 2e-7.
template <class D>
HWY_INLINE hn::Vec<D> exponentialCurve(D d, hn::Vec<D> u) {
  const hn::RebindToSigned<D> di;
  constexpr float negligibleBits = 30;
  constexpr int floatBias = 127;
  constexpr int mantissaBits = 23;
  const auto bits = hn::Min(hn::Mul(u, hn::Set(d, 8.0F)), hn::Set(d, negligibleBits));
  const auto whole = hn::ConvertTo(di, hn::Add(bits, hn::Set(d, 0.5F)));
  const auto rest = hn::Mul(hn::Sub(hn::ConvertTo(d, whole), bits), hn::Set(d, std::numbers::ln2_v<float>));
  auto power = hn::Set(d, 1.0F / 5040);
  for (const float taylor : {1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
    power = hn::Add(hn::Mul(power, rest), hn::Set(d, taylor));
  }
  const auto scale = hn::BitCast(d, hn::ShiftLeft<mantissaBits>(hn::Sub(hn::Set(di, floatBias), whole)));
  return hn::Sub(hn::Set(d, 1.0F), hn::Mul(power, scale));
}

template <class D>
HWY_INLINE hn::Vec<D> withinUnit(D d, hn::Vec<D> value) {
  return hn::Min(hn::Max(value, hn::Zero(d)), hn::Set(d, 1.0F));
}

/// Moves a place towards the size's rank among the quantiles.
template <class D>
HWY_INLINE hn::Vec<D> equalised(D d, const GradientPlacement& gradient, hn::Vec<D> size, hn::Vec<D> place) {
  auto passed = hn::Zero(d);
  for (int index = 0; index < gradient.intervals; ++index) {
    const auto beyond = hn::Sub(size, hn::Set(d, gradient.starts[index]));
    passed = hn::Add(passed, withinUnit(d, hn::Mul(beyond, hn::Set(d, gradient.slopes[index]))));
  }
  const auto rank = hn::Div(passed, hn::Set(d, static_cast<float>(gradient.intervals)));
  return hn::Add(rank, hn::Mul(hn::Sub(place, rank), hn::Set(d, 1 - gradient.equalise)));
}

template <class D>
HWY_INLINE hn::Vec<D> cycled(D d, const GradientPlacement& gradient, hn::Vec<D> place) {
  const auto one = hn::Set(d, 1.0F);
  const auto passes = hn::Add(hn::Mul(place, hn::Set(d, gradient.repeat)), hn::Set(d, gradient.phase));
  // A whole number of passes ends on the last colour, not the first.
  if (!gradient.mirror) return hn::Sub(passes, hn::Max(hn::Sub(hn::Ceil(passes), one), hn::Zero(d)));
  const auto cycles = hn::Floor(hn::Mul(passes, hn::Set(d, 0.5F)));
  return hn::Sub(one, hn::Abs(hn::Sub(hn::Sub(passes, hn::Add(cycles, cycles)), one)));
}

template <class D>
HWY_INLINE hn::Vec<hn::RebindToSigned<D>> placed(D d, const GradientPlacement& gradient, hn::Vec<D> size) {
  const hn::RebindToSigned<D> di;
  const auto one = hn::Set(d, 1.0F);
  const auto u = hn::Mul(size, hn::Set(d, gradient.perBit));
  const auto t = gradient.exponential ? exponentialCurve(d, u) : hn::Min(u, one);
  const auto raised = hn::Mul(t, hn::Set(d, gradient.contrast));
  // Written so that t = 1 stays exactly 1.
  auto bent = gradient.contrast == 1 ? t : hn::Div(raised, hn::Add(raised, hn::Sub(one, t)));
  if (gradient.intervals > 0) bent = equalised(d, gradient, size, bent);
  if (gradient.cycles) bent = cycled(d, gradient, bent);
  const auto offset = hn::ConvertTo(di, hn::Mul(bent, hn::Set(d, gradient.length)));
  const auto bounded = hn::Max(hn::Zero(di), hn::Min(offset, hn::Set(di, gradient.last)));
  return hn::Add(hn::And(bounded, hn::Set(di, gradient.keep)), hn::Set(di, gradient.first));
}

/// Works through whole vectors from `index`, and returns where it stopped.
template <class D>
HWY_INLINE std::size_t locateFrom(D d, std::size_t index, const ColourTable& table, const float* exponents,
                                  std::size_t count, std::int32_t* HWY_RESTRICT positions) {
  const hn::RebindToSigned<D> di;
  const GradientPlacement order = table.order;
  const GradientPlacement chaos = table.chaos;
  const float neutralPerBit = table.neutralPerBit;
  for (; index + hn::Lanes(d) <= count; index += hn::Lanes(d)) {
    const auto exponent = hn::LoadU(d, exponents + index);
    const auto size = hn::Abs(exponent);
    const auto chaotic = hn::RebindMask(di, hn::Gt(exponent, hn::Zero(d)));
    const auto infinite =
        hn::RebindMask(di, hn::Eq(size, hn::Set(d, std::numeric_limits<float>::infinity())));
    auto ofFinite = hn::IfThenElse(chaotic, placed(d, chaos, size), placed(d, order, size));
    if (neutralPerBit > 0) {
      constexpr float fadeLength = ColourTable::neutralSteps * positionsPerEntry;
      const auto fade = hn::Sub(hn::Mul(size, hn::Set(d, neutralPerBit)), hn::Set(d, 1.0F));
      const auto offset = hn::ConvertTo(di, hn::Mul(withinUnit(d, fade), hn::Set(d, fadeLength)));
      const auto first =
          hn::IfThenElse(chaotic, hn::Set(di, chaos.firstNeutral), hn::Set(di, order.firstNeutral));
      ofFinite = hn::IfThenElse(hn::RebindMask(di, hn::Lt(fade, hn::Set(d, 1.0F))), hn::Add(first, offset),
                                ofFinite);
    }
    const auto ofInfinite = hn::IfThenElse(chaotic, hn::Set(di, ColourTable::plusInfinityPosition),
                                           hn::Set(di, ColourTable::minusInfinityPosition));
    hn::StoreU(hn::IfThenElse(infinite, ofInfinite, ofFinite), di, positions + index);
  }
  return index;
}

/// sRGB's transfer function, within 3e-7.
template <class D>
HWY_INLINE hn::Vec<D> encoded(D d, hn::Vec<D> light) {
  // With s = light^(1/4), light^(1/2.4) is s² s^(-1/3). Newton's steps find that root without dividing, from
  // a line that is within 9% of it wherever it is used.
  const auto s = hn::Sqrt(hn::Sqrt(light));
  const auto third = hn::Mul(s, hn::Set(d, 1.0F / 3));
  auto root = hn::Sub(hn::Set(d, 1.7F), hn::Mul(s, hn::Set(d, 0.75F)));
  for (int step = 0; step < 3; ++step) {
    root = hn::Mul(root, hn::Sub(hn::Set(d, 4.0F / 3), hn::Mul(hn::Mul(third, root), hn::Mul(root, root))));
  }
  const auto curved = hn::Sub(hn::Mul(hn::Mul(hn::Mul(s, s), root), hn::Set(d, 1.055F)), hn::Set(d, 0.055F));
  return hn::IfThenElse(hn::Le(light, hn::Set(d, 0.0031308F)), hn::Mul(light, hn::Set(d, 12.92F)), curved);
}

template <class D, class Level>
HWY_INLINE std::size_t encodeFrom(D d, std::size_t index, const float* light, std::size_t count,
                                  Level* HWY_RESTRICT levels) {
  const hn::Rebind<Level, D> narrow;
  const auto top = hn::Set(d, static_cast<float>(std::numeric_limits<Level>::max()));
  for (; index + hn::Lanes(d) <= count; index += hn::Lanes(d)) {
    const auto value = hn::Mul(encoded(d, hn::Max(hn::LoadU(d, light + index), hn::Zero(d))), top);
    const auto level = hn::ConvertTo(hn::RebindToSigned<D>(), hn::Add(value, hn::Set(d, 0.5F)));
    hn::StoreU(hn::DemoteTo(narrow, level), narrow, levels + index);
  }
  return index;
}

constexpr hn::ScalableTag<float> wide;
constexpr hn::CappedTag<float, 1> single;

void locateAll(const ColourTable& table, const float* exponents, std::size_t count, std::int32_t* positions) {
  locateFrom(single, locateFrom(wide, 0, table, exponents, count, positions), table, exponents, count,
             positions);
}

void encodeAll8(const float* light, std::size_t count, std::uint8_t* levels) {
  encodeFrom(single, encodeFrom(wide, 0, light, count, levels), light, count, levels);
}

void encodeAll16(const float* light, std::size_t count, std::uint16_t* levels) {
  encodeFrom(single, encodeFrom(wide, 0, light, count, levels), light, count, levels);
}

}  // namespace lyapunov::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyapunov {
namespace colour {
HWY_EXPORT(locateAll);
HWY_EXPORT(encodeAll8);
HWY_EXPORT(encodeAll16);
}  // namespace colour

void locate(const ColourTable& table, const float* exponents, std::size_t count, std::int32_t* positions) {
  using namespace colour;
  HWY_DYNAMIC_DISPATCH(locateAll)(table, exponents, count, positions);
}

void encodeSrgb(const float* light, std::size_t count, std::uint8_t* levels) {
  using namespace colour;
  HWY_DYNAMIC_DISPATCH(encodeAll8)(light, count, levels);
}

void encodeSrgb(const float* light, std::size_t count, std::uint16_t* levels) {
  using namespace colour;
  HWY_DYNAMIC_DISPATCH(encodeAll16)(light, count, levels);
}

}  // namespace lyapunov
#endif
