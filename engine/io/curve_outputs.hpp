#pragma once

#include <filesystem>
#include <span>
#include <stop_token>

#include "engine/files/pending_file.hpp"
#include "engine/scene/curve_values.hpp"

namespace lyapunov {

/// The files of one curve: .csv, .svg, .npz or .toml. None is made or changed until `finish`.
class CurveOutputs {
 public:
  /// Throws bad input if a file cannot be written, or has another extension.
  explicit CurveOutputs(std::span<const std::filesystem::path> paths);

  /// Whether they hold all of a curve's channels, and not just what a figure plots.
  bool wantTable() const { return has(".csv") || has(".npz"); }
  bool wantFigure() const { return has(".svg"); }
  bool wantDiagram(const Scene& scene) const { return scene.figure.diagram && (has(".svg") || has(".npz")); }

  void finish(const CurveValues& curve, const std::stop_token& stop = {});

 private:
  bool has(std::string_view extension) const;

  PendingFiles files_;
};

}  // namespace lyapunov
