#include <algorithm>
#include <cmath>
#include <lyapunov/engine.hpp>

#include "app/library/field_state.hpp"
#include "backends/backends.hpp"
#include "engine/base/text.hpp"
#include "engine/base/version.hpp"
#include "engine/io/curve_outputs.hpp"
#include "engine/measure/curve.hpp"
#include "engine/measure/orbit_notes.hpp"
#include "engine/measure/point.hpp"
#include "engine/render/device.hpp"
#include "engine/scene/axes.hpp"

namespace lyapunov::api {
namespace {

/// A GPU is slower than a core at one orbit.
Crew crewForPoint(Session& session, const Means& means) {
  return lowerCase(trimmed(means.backend)) == "auto" ? session.processor(means) : session.crew(means);
}

Crew crewForDoubles(Session& session, const Means& means, const Control& control) {
  Crew named = crewForPoint(session, means);
  if (named.devices.front()->info().backend == "cpu") return named;
  if (control.warn) {
    control.warn(session.words()({"backend", means.backend}) +
                 " has no effect, since only the processor gives doubles");
  }
  return session.processor(means);
}

std::vector<double> inUnit(std::vector<double> values, const Scene& scene, Show show = Show::Exponent) {
  for (double& value : values) value *= unitFactor(scene.figure.unit, show);
  return values;
}

MeasureOptions measureOptions(const Means& means, const Control& control) {
  return {means.cycleExit, control.stop, control.progress};
}

/// The range that holds the coordinate's values, as a view that can be surveyed.
Setting spanningSetting(const Coordinate& coordinate) {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const double value : coordinate.values) {
    if (!std::isfinite(value)) continue;  // valuesAt refuses it, with its index.
    least = std::min(least, value);
    most = std::max(most, value);
  }
  if (least > most) least = most = 1;
  // Values that f64 hardly tells apart get a view that even f32 resolves.
  constexpr double leastSpan = 1e-13;
  constexpr double safeSpan = 1e-5;
  const double margin =
      most - least > leastSpan * std::abs(most) ? 0 : safeSpan * std::max(1.0, std::abs(most));
  return {coordinate.key, fmt::format("{}{}{}:{}", coordinate.name, coordinate.name.empty() ? "" : "=",
                                      least - margin, most)};
}

NumberName numberOf(const Coordinate& coordinate, const Scene& scene) {
  const bool sole = syntaxOf(scene).variables.size() == 1;
  for (const NumberName& number : numberNames(scene)) {
    const bool isX0 = number.kind == NumberName::Kind::Start && (sole || number.name == "x");
    if (coordinate.key == "x0" ? isX0
                               : number.key() == coordinate.key && (number.kind == NumberName::Kind::Rate ||
                                                                    number.name == coordinate.name))
      return number;
  }
  throw badSetting(coordinate.key, "only a rate, a parameter or a start can differ from point to point");
}

std::vector<Rates> pointsOf(const std::vector<Coordinate>& coordinates, const Scene& scene) {
  std::vector<Rates> points(coordinates.front().values.size(),
                            {scene.view.a.centre(), scene.view.b.centre()});
  std::vector<NumberName> given;
  for (const Coordinate& coordinate : coordinates) {
    const NumberName& number = given.emplace_back(numberOf(coordinate, scene));
    if (coordinate.values.size() != points.size())
      throw badSetting(coordinate.key, "it has {} values for {} points", coordinate.values.size(),
                       points.size());
    if (!uses(scene, number)) continue;
    for (std::size_t index = 0; index < points.size(); ++index)
      (number == scene.axes.a ? points[index].a : points[index].b) = coordinate.values[index];
  }
  for (const NumberName& number : numberNames(scene)) {
    if (!std::holds_alternative<Range>(amountOf(scene, number)) || !uses(scene, number) ||
        std::ranges::count(given, number) > 0)
      continue;
    throw badSetting(number.key(), "{} has a range, and points need its values", number.text())
        .advise("give an array, or one for all, as in {}", {fixedAtCentre(scene, number)});
  }
  return points;
}

}  // namespace

struct Curve::State {
  CurveValues values;
  Means means;
  SessionLink session;
};

Engine::Engine(Wording wording) : session_(std::make_shared<Session>(std::move(wording))) {}

Field Engine::open(const Settings& settings, const Control& control) const {
  return Field(std::make_shared<Field::State>(requestOf(settings, *session_, control), session_));
}

Field Engine::render(const Settings& settings, const Control& control) const {
  Field field = open(settings, control);
  field.compute(control);
  return field;
}

Point Engine::point(const Settings& settings, const Control& control) const {
  const Request request = requestOf(settings, *session_, control);
  const Means& means = request.means;
  return session_->run(means, [&] {
    const Scene scene = surveyedPoint(request.scene, session_->processor(means), control.stop);
    const PointFindings found =
        studyPoint(scene, crewForPoint(*session_, means), means.cycleExit, control.stop);
    return Point{inUnit(found.exponents, scene),
                 inUnit(found.errors, scene),
                 dimensionOf(scene, found),
                 found.period,
                 found.atRest,
                 cycleNotes(scene, findUnstableCycles(scene, control.stop), session_->words()),
                 settingsOf(scene)};
  });
}

Curve Engine::curve(const Settings& settings, std::optional<int> points, const Control& control) const {
  const Request request = requestOf(settings, *session_, control);
  const Means& means = request.means;
  return session_->run(means, [&] {
    const Crew crew = crewForDoubles(*session_, means, control);
    const Scene scene = surveyedCurve(request.scene, points, crew, control.stop);
    const CurveValues values =
        measureCurve(scene, curveChannels(scene), false, crew, measureOptions(means, control));
    Curve result{.axis = values.axis.text(),
                 .at = values.at,
                 .notes = curveNotes(values, session_->words(), control.stop),
                 .settings = settingsOf(scene),
                 .state = std::make_shared<Curve::State>(Curve::State{values, means, SessionLink(session_)})};
    for (const auto& [show, channel] : values.channels)
      result.channels.emplace_back(showNames.at(static_cast<std::size_t>(show)),
                                   inUnit(channel, scene, show));
    return result;
  });
}

void Curve::save(const std::filesystem::path& path, const Control& control) const {
  if (!state) throw Error(Error::Kind::BadInput, "only a curve that an Engine made can be saved");
  const std::shared_ptr<Session> session = state->session.open();
  const Means& means = state->means;
  session->guard(means.threads, [&] {
    refuseZeroByte(path.string());
    CurveOutputs outputs({&path, 1});
    CurveValues values = state->values;
    if (outputs.wantDiagram(values.scene))
      values.settled =
          measureCurve(values.scene, {}, true, session->processor(means), measureOptions(means, control))
              .settled;
    outputs.finish(values, control.stop);
  });
}

std::vector<double> Engine::points(const Settings& settings, const std::vector<Coordinate>& coordinates,
                                   const Control& control) const {
  if (coordinates.empty()) {
    throw Error(
        Error::Kind::BadInput,
        "no number has a value for each point; give one or two as arrays or lists, since a pair is a range");
  }
  if (coordinates.size() > 2) {
    throw Error(Error::Kind::BadInput,
                fmt::format("{} numbers have a value for each point; give one or two such arrays",
                            coordinates.size()));
  }
  Settings spanning = settings;
  std::ranges::transform(coordinates, std::back_inserter(spanning), spanningSetting);
  spanning.insert(spanning.end(), {{"size", {1, 1}}, {"samples", 1}, {"rotate", 0}, {"skew", 0}});
  const Request request = requestOf(spanning, *session_, control);
  const Means& means = request.means;
  return session_->run(means, [&] {
    const Scene& asked = request.scene;
    const std::vector<Rates> list = pointsOf(coordinates, asked);
    const Scene scene = orbitsAwaitSurvey(asked) ? session_->surveyed(asked, means, control.stop) : asked;
    return inUnit(
        valuesAt(scene, list, crewForDoubles(*session_, means, control), measureOptions(means, control)),
        scene, scene.show);
  });
}

std::vector<Device> Engine::devices() const {
  return session_->run({}, [] {
    requireDrivers();
    std::vector<Device> all;
    for (const BackendListing& listing : listBackends()) {
      for (const auto& device : listing.devices) {
        const DeviceInfo& info = device->info();
        all.push_back({info.id(), info.name, info.driver, std::string(kindName(info.kind)), info.hasF64});
      }
    }
    return all;
  });
}

std::string version() { return std::string(lyapunov::version()); }

}  // namespace lyapunov::api
