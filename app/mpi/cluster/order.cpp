#include "app/mpi/cluster/order.hpp"

#include "app/mpi/cluster/band_work.hpp"
#include "engine/animation/frame_work.hpp"
#include "engine/formats/scene_toml.hpp"

namespace lyapunov {
namespace {

Json namesOf(const std::vector<std::filesystem::path>& paths) {
  return std::vector<std::string>(paths.begin(), paths.end());
}

std::vector<std::filesystem::path> pathsIn(const Json& body) {
  const auto names = body.get<std::vector<std::string>>();
  return {names.begin(), names.end()};
}

Json stationsBody(const std::vector<Station>& stations) {
  Json body = Json::array();
  for (const auto& [iterations, warmup, exposure, converged, orderQuantiles, chaosQuantiles, timeStep] :
       stations)
    body.push_back(Json::array({iterations, warmup, exposure.order, exposure.chaos, converged, orderQuantiles,
                                chaosQuantiles, timeStep}));
  return body;
}

std::vector<Station> stationsIn(const Json& body) {
  std::vector<Station> stations;
  for (const Json& each : body)
    stations.push_back(
        {each.at(0), each.at(1), {each.at(2), each.at(3)}, each.at(4), each.at(5), each.at(6), each.at(7)});
  return stations;
}

Json commonBody(std::span<const Scene> scenes, const std::vector<std::filesystem::path>& paths,
                const OutputOptions& options, bool cycleExit) {
  Json body{{"paths", namesOf(paths)}, {"depth", options.depth}, {"cycle_exit", cycleExit}};
  if (options.dpi) body["dpi"] = *options.dpi;
  for (const Scene& scene : scenes) body["scenes"].push_back(sceneToToml(scene));
  return body;
}

Json subjectBody(const Picture& picture) {
  return commonBody({&picture.scene, 1}, picture.paths, picture.options, picture.cycleExit);
}

Json subjectBody(const Film& film) {
  Json body = commonBody(film.animation.keyframes(), film.paths, film.stillOptions, film.cycleExit);
  const Timing& timing = film.animation.timing();
  body["timing"] = Json::array({timing.frames, timing.easing, timing.loop, timing.durations, timing.holds});
  body["keyframes"] = stationsBody(film.animation.findings().keyframes);
  for (const std::vector<Station>& leg : film.animation.findings().legs)
    body["legs"].push_back(stationsBody(leg));
  body["only"] = Json::array({film.range().first, film.range().last});
  return body;
}

}  // namespace

Scene Order::typicalScene() const {
  const Film* film = std::get_if<Film>(&subject);
  return film != nullptr ? film->animation.sceneAt(film->range().first + film->range().count() / 2)
                         : std::get<Picture>(subject).scene;
}

LaneWork Order::workFor(const Crew& crew) const {
  const Film* film = std::get_if<Film>(&subject);
  return film != nullptr ? frameWork(*film, crew) : bandWork(std::get<Picture>(subject), crew);
}

Json bodyOf(const Order& order) {
  Json body = std::visit([](const auto& subject) { return subjectBody(subject); }, order.subject);
  body["markers"] = namesOf(order.markers);
  return body;
}

Order orderIn(const Json& body) {
  std::vector<Scene> scenes;
  for (const Json& text : body.at("scenes"))
    scenes.push_back(sceneFromToml(text.get<std::string>(), "rank 0's scene"));
  OutputOptions options{.depth = body.at("depth")};
  if (body.contains("dpi")) options.dpi = body.at("dpi").get<double>();
  const std::vector<std::filesystem::path> paths = pathsIn(body.at("paths"));
  const bool cycleExit = body.at("cycle_exit");
  if (!body.contains("timing")) return {Picture{scenes.at(0), paths, options, cycleExit}};

  const Json& timing = body.at("timing");
  Animation animation(std::move(scenes),
                      {timing.at(0), timing.at(1), timing.at(2), timing.at(3), timing.at(4)});
  FilmSurvey findings{.keyframes = stationsIn(body.at("keyframes"))};
  for (const Json& leg : body.at("legs")) findings.legs.push_back(stationsIn(leg));
  animation.adopt(std::move(findings));
  return {Film{.animation = std::move(animation),
               .paths = paths,
               .only = FrameRange{body.at("only").at(0), body.at("only").at(1)},
               .stillOptions = options,
               .cycleExit = cycleExit},
          pathsIn(body.at("markers"))};
}

}  // namespace lyapunov
