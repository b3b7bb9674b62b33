#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/render/crew.hpp"
#include "engine/render/device_info.hpp"
#include "engine/render/sink.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

/// What a pixel costs beyond its iterations, in steps: its tables, its logarithm and its colour.
inline constexpr double stepsPerPixel = 200;

struct RenderOptions {
  /// The part of the job to render, in its pixels. A pixel's exponent does not depend on it.
  std::optional<Rect> region;
  /// A stop makes `render` throw an interruption, within a slice of work or a tenth of a second.
  std::stop_token stop;
  /// These three are called from any thread, one call at a time. `done` rises from 0 to 1.
  std::function<void(double done)> progress;
  std::function<void(const std::string& message)> warn;
  /// Again and again while all work waits for a driver, which is what building a long kernel looks like.
  std::function<void()> building;
  /// How many renders like this one follow it, as in a film. Together they may be worth starting a GPU for.
  double rendersAfter = 0;
};

/// The wall time during which some thread was in each phase. Phases overlap, so they can exceed the total.
struct PhaseSeconds {
  double prepare = 0;  ///< Starting devices and building kernels.
  double upload = 0;   ///< Making tables and sending them.
  double compute = 0;
  double read = 0;
  double colour = 0;  ///< In Sink::take.
  double write = 0;   ///< In commits.
  double total = 0;
};

inline constexpr std::array summedPhases{&PhaseSeconds::prepare, &PhaseSeconds::upload,
                                         &PhaseSeconds::compute, &PhaseSeconds::read,
                                         &PhaseSeconds::colour,  &PhaseSeconds::write};

struct Contribution {
  DeviceInfo device;
  std::int64_t pixels = 0;
};

/// Of a volume's rays.
struct RayCounts {
  std::int64_t orbits = 0;
  std::int64_t hits = 0;  ///< The rays that met something.

  void operator+=(const RayCounts& other) {
    orbits += other.orbits;
    hits += other.hits;
  }
};

struct RenderReport {
  std::vector<Contribution> contributions;  ///< The devices that drew something, the busiest first.
  PhaseSeconds seconds;
  std::optional<double> kernelSeconds;  ///< By the device's own timestamps, if it has them and worked alone.
  double mis = 0;                       ///< Over the compute phase. It is effective mis with cycle exit.
  /// The field's samples that are +inf, as renderPicture counts them. With `samples` at auto it looks at one
  /// in each pixel.
  std::int64_t escaped = 0;
  RayCounts rays{};

  /// Adds the other's contributions, phases, kernel time, escapes and rays.
  void add(const RenderReport& other);
  std::int64_t samples() const;
  /// One for each sample, or as many as a volume's rays took.
  std::int64_t orbits() const { return rays.orbits > 0 ? rays.orbits : samples(); }
};

/// Throws unless it lies within the job's field.
Rect regionOf(const Job& job, const RenderOptions& options);
int rowMultipleFor(const Job& job, std::span<Sink* const> sinks);

/// Shares the job's tiles among the crew and hands the bands to the sinks. If a device fails and others
/// remain, they finish its tiles, and they race it for those that it is slow with. Memory does not grow with
/// the height of the job.
RenderReport render(const Job& job, const Crew& crew, std::span<Sink* const> sinks,
                    const RenderOptions& options = {});

struct RenderedField {
  Field field;  ///< Of the region's size.
  RenderReport report;
};

RenderedField renderField(const Job& job, const Crew& crew, const RenderOptions& options = {});

}  // namespace lyapunov
