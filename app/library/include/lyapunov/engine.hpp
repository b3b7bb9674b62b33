#pragma once

#include <lyapunov/field.hpp>

#pragma GCC visibility push(default)
namespace lyapunov::api {

class Session;

/// What one orbit comes to.
struct Point {
  std::vector<double> exponents;  ///< The largest first, in `unit`. All +inf if the orbit escapes.
  std::vector<double> errors;     ///< Each one's standard error.
  double dimension = 0;           ///< Kaplan and Yorke's.
  int period = 0;                 ///< 0 if it has none.
  bool atRest = false;            ///< A flow at an equilibrium.
  std::vector<std::string> notes;
  Settings settings;
};

/// A scene's numbers along its one range.
struct Curve {
  std::string axis;
  std::vector<double> at;  ///< The centres of equal parts of the range.
  /// Each exponent, and then what `show` names if that is something else, with a value for each of `at`.
  std::vector<std::pair<std::string, std::vector<double>>> channels;
  std::vector<std::string> notes;
  Settings settings;

  /// As a .csv, .svg, .npz or .toml, from the engine's own numbers. It computes any bifurcation diagram.
  void save(const std::filesystem::path& path, const Control& control = {}) const;

  struct State;
  std::shared_ptr<const State> state;
};

/// The values that a rate, a parameter or a start takes at a list of points.
struct Coordinate {
  std::string key;   ///< `a` to `f`, `x0`, `param` or `start`.
  std::string name;  ///< For the last two.
  std::span<const double> values;
};

struct Device {
  std::string id;  ///< As the setting `backend` takes it.
  std::string name;
  std::string driver;
  std::string kind;
  bool hasF64 = true;
};

/// Keeps devices and their kernels from call to call. Any number of threads may use one at once. The last to
/// be destroyed waits for the drivers, so let that happen before `main` returns.
class Engine {
 public:
  explicit Engine(Wording wording = {});

  /// Checks the settings and reads any file, but computes nothing yet.
  Field open(const Settings& settings, const Control& control = {}) const;
  /// The same, with its values computed.
  Field render(const Settings& settings, const Control& control = {}) const;

  /// Of a scene with no range in use.
  Point point(const Settings& settings, const Control& control = {}) const;
  /// Of a scene with one.
  Curve curve(const Settings& settings, std::optional<int> points = {}, const Control& control = {}) const;
  /// What `show` names at each of the points, which have one or two coordinates. The scene has no other
  /// range.
  std::vector<double> points(const Settings& settings, const std::vector<Coordinate>& coordinates,
                             const Control& control = {}) const;

  /// It starts every driver, which can take a second.
  std::vector<Device> devices() const;

 private:
  std::shared_ptr<Session> session_;
};

std::string version();

}  // namespace lyapunov::api
#pragma GCC visibility pop
