#pragma once

#include <span>

#include "engine/formats/svg/ticks.hpp"
#include "engine/scores/bench_run.hpp"

namespace lyapunov {

/// Runs side by side as bars, for an SVG file or a window to draw. Places along the axis are from 0 to 1.
struct SpeedChart {
  struct Bar {
    std::string device;
    std::string detail;
    std::string score;
    std::string note;  ///< Its share of the floor, and whether it is noisy.
    double length = 0;
    std::optional<double> floor;
    bool marked = false;  ///< It is of the first run.
  };
  struct Group {
    std::string title;
    std::vector<Bar> bars;
  };

  std::string title;
  std::string caption;
  std::vector<Group> groups;
  std::vector<Tick> ticks;  ///< Their values are places.
};

/// The axis is logarithmic where the fastest would dwarf the slowest. Throws as standingsOf does.
SpeedChart speedChart(std::span<const BenchRun> runs);

std::string speedChartSvg(const SpeedChart& chart);

}  // namespace lyapunov
