#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/numerics/scales.hpp"

namespace lyapunov {

/// Numbers in the job's precision, laid out as kernels/launch.h says. Copies share the bytes.
struct Table {
  std::shared_ptr<const std::byte[]> owner;
  std::span<const std::byte> bytes;

  bool isSameAs(const Table& other) const {
    return owner == other.owner && bytes.data() == other.bytes.data() && bytes.size() == other.bytes.size();
  }
};

/// Makes the row and column tables from which every device starts, so that all start from the same bits.
/// Any thread may use it.
class Tables {
 public:
  /// `job` must outlive this. Tiles lie in `region` and begin a whole number of strips from its left edge.
  Tables(const Job& job, Rect region);

  /// The quickest form that can get some of the tile's pixels right.
  Form firstForm(Rect tile) const;
  Table rows(Form form, Rect tile) const;
  Table columns(Form form, Rect tile) const;
  /// The widest tile whose column table, if it is made for that tile alone, stays in a processor's cache.
  int cachedColumns() const;

 private:
  enum class Axis { Rows, Columns };
  using Lanes = StripValues;

  bool carries(Axis axis, int letter) const;
  double term(Axis axis, int position, const Blend& rate) const;
  double rate(Axis axis, int position, int letter) const;
  bool allowsFast(Axis axis, int position) const;
  void fillFast(Axis axis, std::span<const int, STRIP> positions, std::span<Lanes> entries) const;
  void fillSums(Form form, Axis axis, std::span<const int, STRIP> positions, std::span<Lanes> entries) const;
  void fillRays(Axis axis, std::span<const int, STRIP> positions, std::span<Lanes> entries) const;
  void takeFormula();
  const std::vector<double>& codeWords(Form form) const;
  Table build(Form form, Axis axis, int first, int count) const;
  std::size_t stripBytes() const;
  bool sharesColumns() const;

  const Job& job_;
  Rect region_;
  std::vector<int> letters_;  ///< The pattern from the first summed step on, with A as 0.
  std::vector<int> leadIn_;   ///< The letters that follow it, over which the fast form's scale settles.
  std::array<bool, LETTERS> used_{};
  std::array<bool, LETTERS> alongColumns_{};  ///< Whether the letter's rate changes from column to column.
  bool fastPossible_ = false;
  bool faint_ = false;  ///< Whether one of the formula's numbers, or x0, has underflowed already.
  std::array<double, SCALARS> scalars_{};
  struct SharedCode {
    std::once_flag once;
    std::vector<double> words;
  };
  mutable std::array<SharedCode, 2> code_;  ///< The second is an unbounded system's.

  struct Shared {
    std::once_flag once;
    Table table;
  };
  mutable std::array<Shared, 2> regionColumns_;  ///< The fast form's, and every other's.
};

/// A table of the given numbers.
Table packTable(std::span<const double> values, Precision precision);

}  // namespace lyapunov
