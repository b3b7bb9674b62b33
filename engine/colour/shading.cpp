#include "engine/colour/shading.hpp"

#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_NEON | HWY_BASELINE_TARGETS))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/colour/shading.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyapunov::shading::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, shadingLanes>;
using Floats = hn::Vec<Tag>;

/// So deep that the surface is level. It stands for minus infinity.
constexpr float deepest = 1e4F;
/// A neutral orbit's exponent is noise about zero, so the light sets in from this depth.
constexpr float shallowest = 0.02F;
/// More samples than this along a pixel light no finer limbs, so that they only smooth the picture.
constexpr int finestSamples = 4;
/// Keeps a quotient of zeros at zero.
constexpr float tiny = 1e-24F;

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats squared(Floats x) { return hn::Mul(x, x); }
/// slope * x + offset
HWY_INLINE Floats line(float slope, Floats x, float offset) {
  return hn::Add(hn::Mul(all(slope), x), all(offset));
}
HWY_INLINE Floats weighed(float first, Floats x, float second, Floats y) {
  return hn::Add(hn::Mul(all(first), x), hn::Mul(all(second), y));
}

HWY_INLINE Floats depthOf(const Shading& shading, Floats exponent) {
  return hn::Min(hn::Max(hn::Mul(exponent, all(shading.depthPerBit)), all(0)), all(deepest));
}

struct Slope {
  Floats perSample;
  Floats least;  ///< The size of the gentler of the two steps.
};

/// Van Albada's mean of the steps to either side. Beside a jump, as between two attractors, it is the step
/// that does not cross it, so that jumps do not glint. A crest between the neighbours is level.
HWY_INLINE Slope slopeThrough(const Shading& shading, const float* from, Floats depth, const float* to) {
  const Floats behind = hn::LoadU(Tag(), from);
  const Floats ahead = hn::LoadU(Tag(), to);
  const Floats in = hn::IfThenElseZero(hn::Eq(behind, behind), hn::Sub(depth, depthOf(shading, behind)));
  const Floats second = hn::IfThenElse(hn::Eq(ahead, ahead), hn::Sub(depthOf(shading, ahead), depth), in);
  const Floats first = hn::IfThenElse(hn::Eq(behind, behind), in, second);
  const Floats sum = hn::Add(first, second);
  const Floats share = hn::Div(sum, hn::Add(hn::Add(squared(first), squared(second)), all(tiny)));
  const Floats offCrest = squared(hn::Min(hn::Mul(sum, share), all(1)));
  return {hn::Mul(hn::Mul(hn::Mul(first, second), share), offCrest),
          hn::Min(hn::Abs(first), hn::Abs(second))};
}

struct Normal {
  Floats towards;  ///< The light, along the picture.
  Floats across;
  Floats up;
};

/// A window of order is narrow or wide, but has the same depths either way. So the most that the surface
/// tilts depends on the depth alone: it is a wall at the edge of chaos and level along a superstable line,
/// which rounds a hairline as it does a broad limb. Only gentle slopes stay below that.
HWY_INLINE Normal normalOf(const Shading& shading, int samples, Floats depth, Floats right, Floats up) {
  const Floats scale = hn::Div(all(shading.steepness * static_cast<float>(samples)), line(4, depth, 1));
  const Floats x = hn::Mul(right, scale);
  const Floats y = hn::Mul(up, scale);
  const Floats rounding = squared(hn::Add(hn::Mul(depth, line(0.12F, depth, 0.25F)), all(1)));
  const Floats tilt =
      hn::Div(all(-0.98F), hn::Mul(rounding, hn::Sqrt(hn::Add(hn::Add(squared(x), squared(y)), all(1)))));
  const Floats towards = hn::Mul(tilt, weighed(shading.lightX, x, shading.lightY, y));
  const Floats across = hn::Mul(tilt, weighed(-shading.lightY, x, shading.lightX, y));
  return {towards, across, hn::Sqrt(hn::Sub(all(1), hn::Add(squared(towards), squared(across))))};
}

/// The image of a strip of light: 1 where both offsets are 0. A limb's normals lie on one curve, which would
/// mostly miss a point of light.
HWY_INLINE Floats strip(Floats offset, Floats across, float spread) {
  const Floats distance = weighed(1, squared(offset), 0.03F + spread, squared(across));
  return squared(hn::Div(all(spread), hn::Add(distance, all(spread))));
}

HWY_INLINE float spreadOf(const Shading& shading) {
  return 0.001F + 0.04F * (1 - shading.gloss) * (1 - shading.gloss);
}

struct Reflection {
  Floats matt;
  Floats mirror;
  Floats glint;
};

/// Matt paint takes light that wraps a little around the form. Metal mirrors a studio: a bright wall about
/// the light with a dark band above it, a dark floor, and a second light low on the other side.
HWY_INLINE Reflection reflectionOf(const Shading& shading, const Normal& normal) {
  const auto [towards, across, up] = normal;
  const float spread = spreadOf(shading);
  const Floats offset = weighed(shading.halfwayCos, towards, -shading.halfwaySin, up);
  const Floats key = strip(offset, across, spread);
  const Floats rim = strip(line(1, towards, 0.72F), across, spread + 0.015F);
  const Floats facing = line(0.5F, weighed(shading.lightCos, towards, shading.lightSin, up), 0.5F);

  const Floats horizon = line(1, towards, 0.16F);
  const Floats sky = line(0.45F, hn::Div(horizon, hn::Sqrt(line(1, squared(horizon), 0.5F * spread))), 0.55F);
  const Floats wall = line(1.2F, strip(offset, hn::Add(across, across), 0.2F), 0.4F);
  const Floats band = line(-0.85F, strip(line(1, towards, -0.66F), hn::Mul(across, all(0.5F)), 0.03F), 1);
  return {.matt = line(1, hn::Mul(squared(squared(facing)), facing), 0.02F),
          .mirror = hn::Add(hn::Mul(hn::Mul(sky, wall), band), hn::Mul(rim, all(1.3F))),
          .glint = weighed(1.3F, key, 0.06F + 0.25F * shading.metal, rim)};
}

void shadeAll(const Shading& given, int samples, const Neighbourhoods& exponents, std::size_t count,
              float* HWY_RESTRICT gain, float* HWY_RESTRICT highlight) {
  const Shading shading = given;
  const Tag d;
  const Reflection level = reflectionOf(shading, {all(0), all(0), all(1)});
  const float mattShare = (1 - shading.metal) / hn::GetLane(level.matt);
  const float mirrorShare = shading.metal / hn::GetLane(level.mirror);
  const Floats levelGain = weighed(mattShare, level.matt, mirrorShare, level.mirror);
  const float brightest = 1 - (1 - shading.gloss) * (1 - shading.gloss);
  const float coarseness =
      static_cast<float>(samples > finestSamples ? samples : finestSamples) / finestSamples;
  for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
    const Floats depth = depthOf(shading, hn::LoadU(d, exponents.centre + at));
    const auto lit = hn::And(hn::Gt(depth, all(0)), hn::Lt(depth, all(deepest)));
    if (hn::AllFalse(d, lit)) {
      hn::StoreU(all(1), d, gain + at);
      hn::StoreU(all(0), d, highlight + at);
      continue;
    }
    const Slope x = slopeThrough(shading, exponents.left + at, depth, exponents.right + at);
    const Slope y = slopeThrough(shading, exponents.below + at, depth, exponents.above + at);
    const Normal normal = normalOf(shading, samples, depth, x.perSample, y.perSample);
    const Reflection seen = reflectionOf(shading, normal);

    // Where the depth changes by about itself from sample to sample, they say nothing of the surface.
    const Floats roughness =
        hn::Div(weighed(coarseness, x.least, coarseness, y.least), line(0.67F, depth, 0.067F));
    const Floats doubt =
        hn::Mul(line(1, squared(depth), shallowest * shallowest), line(1, squared(squared(roughness)), 1));
    const Floats trust = hn::IfThenElseZero(lit, hn::Div(squared(depth), doubt));
    const Floats tilt = hn::Add(squared(normal.towards), squared(normal.across));
    const Floats tilted = hn::Div(hn::Mul(tilt, all(brightest)), line(1, tilt, 0.01F));
    const Floats change = hn::Sub(weighed(mattShare, seen.matt, mirrorShare, seen.mirror), levelGain);
    hn::StoreU(line(1, hn::Mul(change, trust), 1), d, gain + at);
    hn::StoreU(hn::Min(hn::Mul(hn::Mul(seen.glint, tilted), trust), all(1)), d, highlight + at);
  }
}

}  // namespace lyapunov::shading::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyapunov {
namespace shading {
HWY_EXPORT(shadeAll);
}  // namespace shading

void shade(const Shading& light, int samples, const Neighbourhoods& exponents, std::size_t count, float* gain,
           float* highlight) {
  using namespace shading;
  HWY_DYNAMIC_DISPATCH(shadeAll)(light, samples, exponents, count, gain, highlight);
}

}  // namespace lyapunov
#endif
