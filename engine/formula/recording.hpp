#pragma once

#include <map>
#include <optional>

#include "engine/formula/trace.hpp"

namespace lyapunov::formula {

/// A trace in the making, in which each distinct operation stands once. No simplification changes a bit.
class Recording {
 public:
  Recording(bool wide, bool hasLesserSize)
      : wide_(wide), hasLesserSize_(hasLesserSize), sign_(std::uint64_t{1} << (wide ? 63U : 31U)) {}

  int given(Primitive kind, std::uint64_t number) { return intern({kind, {-1, -1, -1}, number}); }
  int constant(std::uint64_t bits) { return given(Primitive::Constant, bits); }
  int apply(Primitive kind, int first, int second = -1, int third = -1);
  int shifted(Primitive kind, int value, unsigned places) {
    return places == 0 ? value : intern({kind, {value, -1, -1}, places});
  }
  int negated(int value) { return apply(Primitive::Xor, value, constant(sign_)); }

  /// Ends with the state's registers taking these values, all at once.
  Trace finish(const std::map<int, int>& results);

 private:
  int intern(const Operation& operation);
  std::optional<std::uint64_t> bitsOf(int value) const;
  std::optional<int> negationIn(int value) const;
  std::optional<int> folded(Primitive kind, int left, int right);
  std::optional<int> simplified(Primitive kind, int first, int second, int third);

  bool wide_;
  bool hasLesserSize_;
  std::uint64_t sign_;
  Trace operations_;
  std::map<Operation, int> places_;
};

}  // namespace lyapunov::formula
