// MinGW's own fma rounds more than once. These take its place in the whole program.
#ifdef __MINGW32__

#include <cmath>

#include "engine/platform/shared_library.hpp"

namespace {

template <class Number>
Number fusedByWindows(const char* name, Number left, Number right, Number addend) {
  static const auto fused =
      lyapunov::SharedLibrary("ucrtbase.dll").find<Number (*)(Number, Number, Number)>(name);
  return fused(left, right, addend);
}

[[gnu::target("fma")]] double fusedByProcessor(double left, double right, double addend) {
  return __builtin_fma(left, right, addend);
}

[[gnu::target("fma")]] float fusedByProcessor(float left, float right, float addend) {
  return __builtin_fmaf(left, right, addend);
}

}  // namespace

extern "C" double fma(double left, double right, double addend) {
  return __builtin_cpu_supports("fma") ? fusedByProcessor(left, right, addend)
                                       : fusedByWindows("fma", left, right, addend);
}

extern "C" float fmaf(float left, float right, float addend) {
  return __builtin_cpu_supports("fma") ? fusedByProcessor(left, right, addend)
                                       : fusedByWindows("fmaf", left, right, addend);
}

#endif
