#pragma once

#include <cmath>

namespace lyapunov {

struct Vector3 {
  double x = 0;
  double y = 0;
  double z = 0;

  Vector3 operator+(Vector3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector3 operator-(Vector3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vector3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  double dot(Vector3 other) const { return x * other.x + y * other.y + z * other.z; }
  Vector3 cross(Vector3 other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  double length() const { return std::sqrt(dot(*this)); }
  Vector3 unit() const { return *this * (1 / length()); }
  bool operator==(const Vector3&) const = default;
};

}  // namespace lyapunov
