// Maps as a careful programmer would write them by hand: the step inlined, 64 pixels in a loop that the
// compiler vectorises, and one logarithm in 16 steps. It prints each one's mis on one core, and its mean
// exponent in bits. For a GPU: nvcc -x cu -O3 -arch=native --expt-relaxed-constexpr baselines.cpp
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

#ifdef __CUDACC__
#define INLINE __device__ inline
#else
#define INLINE [[gnu::always_inline]] inline
#endif

namespace {

constexpr int warmup = 192;
constexpr int iterations = 2000;
constexpr int chunk = 16;
constexpr double turn = 6.283185307179586;

/// The variables, then the tangent vector.
struct Orbit {
  double x, y, z, u, v, w;
};

struct View {
  double leastA, mostA, leastB, mostB;
  Orbit start;
  double timeStep = 1;
};

/// The compiler vectorises a sine, but not the call that it makes of a sine with its cosine.
INLINE double cosine(double angle) {
#ifdef __CUDACC__
  return std::cos(angle);
#else
  return std::sin(angle + turn / 4);
#endif
}

// A step takes the pattern AB's present rate, and both rates.
struct Logistic {
  INLINE static Orbit step(Orbit o, double r, double, double) {
    return {r * o.x * (1 - o.x), 0, 0, o.u * r * (1 - 2 * o.x)};
  }
};
struct CubicLeft {
  INLINE static Orbit step(Orbit o, double r, double, double) {
    const double t = r * (1 - o.x);
    return {t * o.x * (1 - o.x), 0, 0, o.u * t * (1 - 3 * o.x)};
  }
};
struct Tent {
  INLINE static Orbit step(Orbit o, double r, double, double) {
    return {r * std::fmin(o.x, 1 - o.x), 0, 0, o.u * r};
  }
};
struct SineSquared {
  INLINE static Orbit step(Orbit o, double r, double, double) {
    const double t = 2.5 * std::sin(o.x + r);
    return {t * std::sin(o.x + r), 0, 0, o.u * 2 * t * cosine(o.x + r)};
  }
};
struct Circle {
  INLINE static Orbit step(Orbit o, double r, double, double) {
    const double t = o.x + r - 1.5 / turn * std::sin(turn * o.x);
    return {t - std::floor(t), 0, 0, o.u * (1 - 1.5 * cosine(turn * o.x))};
  }
};
struct Henon {
  INLINE static Orbit step(Orbit o, double, double a, double b) {
    return {1 - a * o.x * o.x + o.y, b * o.x, 0, o.v - 2 * a * o.x * o.u, b * o.u};
  }
};
struct Rossler {
  INLINE static Orbit slope(Orbit o, double a, double c) {
    return {-o.y - o.z, o.x + a * o.y, 0.2 + o.z * (o.x - c),
            -o.v - o.w, o.u + a * o.v, o.z * o.u + (o.x - c) * o.w};
  }
  INLINE static Orbit moved(Orbit o, double by, Orbit d) {
    return {o.x + by * d.x, o.y + by * d.y, o.z + by * d.z, o.u + by * d.u, o.v + by * d.v, o.w + by * d.w};
  }
  INLINE static Orbit step(Orbit o, double, double a, double c) {
    constexpr double dt = 0.0625;
    const Orbit k1 = slope(o, a, c);
    const Orbit k2 = slope(moved(o, dt / 2, k1), a, c);
    const Orbit k3 = slope(moved(o, dt / 2, k2), a, c);
    const Orbit k4 = slope(moved(o, dt, k3), a, c);
    return moved(o, dt / 6, moved(moved(k1, 1, k4), 2, moved(k2, 1, k3)));
  }
};

/// A run of `count` pixels of one row.
template <class Map, int variables, int count>
INLINE void compute(const View& view, int side, int first, double* exponents) {
  double x[count], y[count], z[count], u[count], v[count], w[count], b[count], sum[count];
  const int row = first / side;
  const double a = view.leastA + (view.mostA - view.leastA) * (row + 0.5) / side;
  for (int i = 0; i < count; ++i) {
    x[i] = view.start.x, y[i] = view.start.y, z[i] = view.start.z, u[i] = v[i] = w[i] = 1, sum[i] = 0;
    b[i] = view.leastB + (view.mostB - view.leastB) * (first % side + i + 0.5) / side;
  }
  for (int done = 0; done < iterations; done += chunk) {
    for (int pair = 0; pair < chunk / 2; ++pair) {
      for (int i = 0; i < count; ++i) {
        const Orbit o = Map::step(Map::step({x[i], y[i], z[i], u[i], v[i], w[i]}, a, a, b[i]), b[i], a, b[i]);
        x[i] = o.x, u[i] = o.u;
        if (variables > 1) y[i] = o.y, v[i] = o.v;
        if (variables > 2) z[i] = o.z, w[i] = o.w;
      }
    }
    const double weight = done < warmup ? 0 : 1;
    for (int i = 0; i < count; ++i) {
      const double size = 1e-300 + std::fabs(u[i]) + (variables > 1 ? std::fabs(v[i]) : 0) +
                          (variables > 2 ? std::fabs(w[i]) : 0);
      sum[i] += weight * std::log(size);
      const double scale = variables > 1 ? 1 / size : 0;
      u[i] = variables > 1 ? u[i] * scale : 1;
      if (variables > 1) v[i] *= scale;
      if (variables > 2) w[i] *= scale;
    }
  }
  for (int i = 0; i < count; ++i)
    exponents[first + i] = sum[i] / std::log(2.0) / (iterations - warmup) / view.timeStep;
}

#ifdef __CUDACC__
constexpr int side = 2048;

template <class Map, int variables>
__global__ void kernel(View view, double* exponents) {
  compute<Map, variables, 1>(view, side, blockIdx.x * blockDim.x + threadIdx.x, exponents);
}
#else
constexpr int side = 128;
#endif

template <class Map, int variables = 1>
void report(const char* name, const View& view) {
  std::vector<double> exponents(std::size_t{side} * side);
  double least = 1e9;
#ifdef __CUDACC__
  double* onDevice = nullptr;
  cudaMalloc(&onDevice, exponents.size() * sizeof(double));
#endif
  for (int run = 0; run < 3; ++run) {
    const auto start = std::chrono::steady_clock::now();
#ifdef __CUDACC__
    kernel<Map, variables><<<side * side / 128, 128>>>(view, onDevice);
    cudaDeviceSynchronize();
#else
    for (int first = 0; first < side * side; first += 64)
      compute<Map, variables, 64>(view, side, first, exponents.data());
#endif
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
#ifdef __CUDACC__
  cudaMemcpy(exponents.data(), onDevice, exponents.size() * sizeof(double), cudaMemcpyDeviceToHost);
  cudaFree(onDevice);
#endif
  const auto pixels = static_cast<double>(exponents.size());
  std::printf("%-13s %9.0f mis %8.4f\n", name, pixels * iterations / least / 1e6,
              std::accumulate(exponents.begin(), exponents.end(), 0.0) / pixels);
}

}  // namespace

int main() {
  report<Logistic>("r*x*(1-x)", {2, 4, 2, 4, {0.5}});
  report<CubicLeft>("cubic-left", {0, 6.75, 0, 6.75, {0.3}});
  report<Tent>("tent", {0, 2, 0, 2, {0.3}});
  report<SineSquared>("sine-squared", {0, 10, 0, 10, {0}});
  report<Circle>("circle", {0, 1, 0, 1, {0.1}});
  report<Henon, 2>("henon", {1, 1.3, 0.1, 0.3, {0, 0}});
  report<Rossler, 3>("rossler", {0.145, 0.235, 5, 16, {0.1, 0.1, 0.1}, 0.0625});
}
