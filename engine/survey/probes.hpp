#pragma once

#include <stop_token>

#include "engine/render/crew.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

/// Small pictures of a scene's view in f64, with any counts.
class Probes {
 public:
  /// They have 16 x 9 pixels, times one of these along each side. Stripes of periods get them all in one
  /// line.
  enum Fineness { Coarse = 1, Usual = 3, Fine = 6 };

  /// The crew and the token must outlive this.
  Probes(Scene scene, Show show, const Crew& processor, const std::stop_token& stop);

  Job jobFor(std::int64_t warmup, std::int64_t iterations, Fineness fineness) const;
  Field draw(std::int64_t warmup, std::int64_t iterations, Fineness fineness) const;

 private:
  Job job_;
  View view_;
  bool variesAcross_;
  bool variesUp_;
  const Crew& processor_;
  const std::stop_token& stop_;
};

}  // namespace lyapunov
