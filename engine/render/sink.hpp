#pragma once

#include <functional>

#include "engine/values/field.hpp"

namespace lyapunov {

/// Receives a render's bands in two stages, so that the costly one runs on all cores.
class Sink {
 public:
  /// Commits run one at a time, from the top band down. The band stays valid until its commit returns.
  using Commit = std::function<void()>;

  virtual ~Sink() = default;

  /// Every band but the last has a multiple of this many of the job's rows, as well as of its `samples`.
  virtual int rowMultiple() const { return 1; }
  /// With `samples` at auto, a band holds only what some sink wants.
  virtual bool wantsColours() const { return true; }
  virtual bool wantsExponents() const { return false; }

  /// Called from any thread, for several bands at once and in any order: colour and compress here. Bands
  /// have about 65,000 pixels, or the fewest rows allowed. The commit may be empty.
  virtual Commit take(const Band& band) = 0;
};

}  // namespace lyapunov
