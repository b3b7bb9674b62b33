#pragma once

#include <cstddef>
#include <vector>

#include "backends/cpu/kernel.hpp"

namespace lyapunov::cpu {

/// A block runs until its last orbit has ended. So between slices, where it pays, a tile's running pixels are
/// packed into one row, with state and a column table of their own. The kernels take that like any tile.
class Regrouping {
 public:
  /// Does the tile's slice. After the last one, its exponents are all in place.
  bool run(const Kernel& kernel, const Work& tile);

 private:
  struct Pixel {
    int row;
    int column;
  };
  /// Aligned for the kernels' loads.
  using Buffer = std::vector<Register>;

  template <class Scalar>
  bool runIn(const Kernel& kernel, const Work& tile);
  template <class Scalar>
  void pack(const Work& tile, int width);
  template <class Scalar>
  void unpack(const Work& tile, bool withState);
  /// The pixels that stand for the tile now.
  Work current(const Work& tile);

  bool packed_ = false;
  std::vector<Pixel> pixels_;
  Buffer row_;
  Buffer columns_;
  Buffer state_;
  Buffer exponents_;
};

}  // namespace lyapunov::cpu
