#include "engine/numerics/marching.hpp"

#include <algorithm>

#include "engine/colour/colourer.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/scene/direction.hpp"
#include "engine/scene/look.hpp"
#include "engine/scene/shown.hpp"

namespace lyapunov {
namespace {

/// Under llvmpipe's limit on loops, even if every step takes a trip in both forms.
constexpr int mostQuickIterations = 16'000;
constexpr int longestNarrowPattern = 24;

/// The multiples of these, by column and by row, have fractions that fill any small patch evenly. The first
/// pair puts one ray of each 2 x 2 in each quarter of a step.
constexpr std::array<std::array<double, 2>, 2> jitterSteps{
    {{0.7548776662466927, 0.5698402909980532}, {0.2451223337533073, 0.4142135623730951}}};
/// The same in three dimensions.
constexpr std::array<double, 3> scatterSteps{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
/// In box sides.
constexpr double ambientReach = 0.11;

/// For each look, as the STUDIO_ indices have them. The last is the highlights'.
using Studio = std::array<double, STUDIO_LIGHTS + 1>;
constexpr Studio glassStudio{0, 1.35, 0.05, 0.5, 3.5, 2.2, 0.9, 0.4, 9};
constexpr Studio solidStudio{0.2, 1.6, 0.5, 0.3, 0.6, 0.5, 0, 0.2, 3};

double fractionalPart(double value) { return value - std::floor(value); }

Vector3 lightIn(Rgba colour) { return {colour[0], colour[1], colour[2]}; }

/// Matter begins at the level, so it takes colours from nearer the palette's start than its exponents have.
/// Above zero it is neutral, as a flow's cycles are, and would be as dark as palettes make that.
double colourShiftFor(Look look, double level, double middle) {
  if (level > 0) return level + std::min(middle, 40 * level);
  return level * (look == Look::Glass ? 0.85 : 0.5);
}

void addScatter(std::vector<double>& words) {
  for (int index = 0; index < SCATTERED; ++index) {
    const auto part = [&](int axis) { return fractionalPart(0.5 + scatterSteps[axis] * index); };
    const double height = 2 * part(0) - 1;
    const double radius = std::sqrt(1 - height * height);
    const auto [cos, sin] = direction(360 * part(1));
    words.insert(words.end(), {radius * cos, height, radius * sin, ambientReach * (0.1 + 0.9 * part(2))});
  }
}

void addWeights(std::vector<double>& words, const VolumeBox& box, const Blend& blend) {
  words.insert(words.end(),
               {blend.at(box.centre()) + blend.depth * box.depth().centre(), blend.varying(box.across()),
                blend.varying(box.up()), blend.depth * box.depth().span()});
}

/// Lamps move with the camera. Their angles are a flat picture's.
Vector3 lampAt(const Camera& camera, double angle, double height) {
  const Direction round = direction(angle);
  const Direction rise = direction(height);
  return (camera.right() * round.cos + camera.up() * round.sin) * rise.cos - camera.forward() * rise.sin;
}

}  // namespace

Marching::Marching(const Scene& scene)
    : box(scene),
      camera(Camera::of(scene)),
      look(scene.volume.look),
      steps(scene.volume.steps),
      level(levelOf(scene)),
      density(densityOf(scene)),
      lighting(scene.lighting),
      middles{middleOf(scene.palette.order), middleOf(scene.palette.chaos)},
      colourShift(isSigned(scene.show) ? colourShiftFor(look, level, middles[0]) : 0) {
  if (scene.volume.cut) front = box.placeOf({.depth = *scene.volume.cut}).z;
  std::vector<float> exponents;
  for (const double middle : {-middles[0], middles[1]}) {
    for (int shade = 0; shade <= SHADES; ++shade) {
      const double size =
          shade == SHADES ? HUGE_VAL : std::max(1e-9, static_cast<double>(shade) / (SHADES - shade));
      exponents.push_back(static_cast<float>(middle * size));
    }
  }
  const Band band{{0, 0, static_cast<int>(exponents.size()), 1}, exponents};
  const std::vector<Rgba> light = Colourer(scene.palette).lightOfSamples(band, 1, false);
  for (const Rgba colour : light) colours.insert(colours.end(), {colour[0], colour[1], colour[2]});

  // Chaos is the space between, so the backdrop and the sky have its colours.
  const std::span chaos = std::span(light).subspan(SHADES + 1);
  backdrop = lightIn(chaos[isSigned(scene.show) ? SHADES / 3 : 0]) * (isSigned(scene.show) ? 1 : 0.2);
  const Vector3 strong = lightIn(chaos[SHADES * 3 / 4]) + Vector3{0.01, 0.01, 0.01};
  sky = strong * (0.85 / std::max({strong.x, strong.y, strong.z})) + Vector3{0.08, 0.15, 0.15};
}

double jitterAt(int column, int row) {
  return fractionalPart(fractionalPart(jitterSteps[0][0] * column) +
                        fractionalPart(0.5 + jitterSteps[0][1] * row));
}

bool marchesQuickly(const Job& job) {
  const int longest = job.precision == Precision::F64 ? longestMarchedPattern : longestNarrowPattern;
  // A smaller start could underflow and come back.
  return std::ssize(job.pattern) <= longest && job.iterations <= mostQuickIterations &&
         (job.start() == 0 || std::abs(job.start()) > 1e-9);
}

std::array<double, ENTRY_OFF_CENTRE + 1> rayTerms(const Job& job, bool ofRow, int position) {
  const Camera& camera = job.volume->camera;
  const Size size = job.grid.size();
  const int place = ofRow ? job.gridRow(position) : job.gridColumn(position);
  const double offset = place + 0.5 - (ofRow ? size.height : size.width) / 2.0;
  const double angle = offset * camera.pixelAngle(size);
  const Vector3 heading = ofRow ? camera.forward() - camera.up() * angle : camera.right() * angle;
  const auto jitter = [&](int which) {
    return fractionalPart((ofRow ? 0.5 : 0) + jitterSteps[which][ofRow ? 1 : 0] * place);
  };
  const double corner = Vector3{size.width / 2.0, size.height / 2.0}.length();
  return {heading.x, heading.y, heading.z, jitter(0), jitter(1), offset / corner * (offset / corner)};
}

std::vector<double> marchingTables(const Job& job, std::span<const int> letters, int orbitWords,
                                   std::size_t tablesAt, std::span<double> scalars) {
  const Marching& volume = *job.volume;
  const Lighting& lighting = volume.lighting;
  const std::span settings = scalars.subspan(SCALAR_VOLUME);
  const auto set = [&](int index, Vector3 value) {
    std::ranges::copy(std::array{value.x, value.y, value.z}, &settings[index]);
  };
  set(VOLUME_EYE, volume.camera.eye);
  settings[VOLUME_FRONT] = volume.front.value_or(0.5);
  settings[VOLUME_CUT] = volume.front ? 1 : 0;
  settings[VOLUME_SOLID] = volume.look == Look::Solid ? 1 : 0;
  settings[VOLUME_STEP] = volume.stepLength();
  settings[VOLUME_LEVEL] = volume.level;
  settings[VOLUME_ABSORPTION] = volume.density / volume.steps;
  set(VOLUME_LIGHT, lampAt(volume.camera, lighting.angle, lighting.height));
  set(VOLUME_SKY, volume.sky);
  set(VOLUME_BACKDROP, volume.backdrop);
  set(VOLUME_BACKDROP + 3, volume.backdrop * -0.85);
  settings[VOLUME_SPREAD] = 0.004 + 0.2 * (1 - lighting.gloss) * (1 - lighting.gloss);
  const Studio& studio = volume.look == Look::Glass ? glassStudio : solidStudio;
  std::copy_n(studio.begin(), STUDIO_LIGHTS, &settings[VOLUME_STUDIO]);
  settings[VOLUME_GLINT] = studio.back() * lighting.gloss * (2 - lighting.gloss);
  settings[VOLUME_SOFTNESS] = volume.middles[0] * 0.6;
  settings[VOLUME_METAL] = lighting.metal;
  std::ranges::copy(volume.middles, &settings[VOLUME_MIDDLES]);
  settings[VOLUME_COLOUR_SHIFT] = volume.colourShift;
  settings[VOLUME_FIRST_WORD] = orbitWords;
  settings[VOLUME_START] = job.start();
  const Range quick = job.start() >= leastFastStart ? fastRates(job.precision) : Range{0, 0};
  settings[VOLUME_QUICK_RATES] = quick.from;
  settings[VOLUME_QUICK_RATES + 1] = quick.to;
  const int patterns = (job.iterations - job.warmup) / static_cast<int>(letters.size());
  settings[VOLUME_PATTERNS] = patterns;

  std::vector<double> words;
  const auto begin = [&](int index) { settings[index] = static_cast<double>(tablesAt + words.size()); };
  begin(VOLUME_WEIGHTS);
  for (const int letter : letters) addWeights(words, volume.box, job.letters[letter]);
  static_assert(ENTRY_UP == 0 && ENTRY_ACROSS == 1 && ENTRY_DEPTH == 2);
  for (const Blend& axis : {Blend{.a = 1}, Blend{.b = 1}, Blend{.depth = 1}})
    addWeights(words, volume.box, axis);
  begin(VOLUME_COLOURS);
  words.insert(words.end(), volume.colours.begin(), volume.colours.end());
  begin(VOLUME_SCATTER);
  static const std::vector<double> scatter = [] {
    std::vector<double> points;
    addScatter(points);
    return points;
  }();
  words.insert(words.end(), scatter.begin(), scatter.end());
  return words;
}

}  // namespace lyapunov
