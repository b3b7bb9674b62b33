#include "app/cli/animate_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/keyframes.hpp"
#include "app/cli/render_summary.hpp"
#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/base/text.hpp"
#include "engine/base/version.hpp"

namespace lyapunov {
namespace {

Options filmOptions() {
  Options options =
      outputOptions() + Options{{"--fps", "30", "A video's frames per second"},
                                {"--quality", "70", "A video's quality, from 0 to 100"},
                                {"--only", "FIRST:LAST", "Render only these frames, both included"},
                                {"--json", "", "Print the report as one JSON object"}};
  options.front().help = "A .mp4, .webm or .gif, or numbered stills as in frames/%04d.png; it may repeat";
  for (Option& option : options) option.group = "Output";
  return options;
}

FrameRange parseFrameRange(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() > 2)
    throw badInput("--only: '{}' is not a frame or a range of frames, as in 100:199", text);
  return {parseInt("--only", ends.front()), parseInt("--only", ends.back())};
}

/// A numbered name does not show the user that it will land on a keyframe.
void protectKeyframes(const Film& film, const std::vector<std::string>& keyframes) {
  std::multimap<std::filesystem::path, std::string> byName;
  for (const std::string& keyframe : keyframes) {
    std::error_code absent;
    const std::filesystem::path path = std::filesystem::canonical(keyframe, absent);
    if (!absent) byName.emplace(path.filename(), keyframe);
  }
  for (int frame = film.range().first; !byName.empty() && frame <= film.range().last; ++frame) {
    for (const std::filesystem::path& still : film.stillsAt(frame)) {
      for (auto [named, end] = byName.equal_range(still.filename()); named != end; ++named) {
        if (std::error_code other; !std::filesystem::equivalent(still, named->second, other)) continue;
        throw badInput("-o: frame {} would replace the keyframe {}; give the frames another name or folder",
                       frame, named->second);
      }
    }
  }
}

Film resolveFilm(const Arguments& arguments, const std::stop_token& stop) {
  VideoOptions video;
  if (const auto text = arguments.text("--fps")) video.fps = parseNumber("--fps", *text);
  if (const auto text = arguments.text("--quality")) video.quality = parseInt("--quality", *text);
  validate(video);
  Film film{.animation = resolveAnimation(arguments, video.fps, stop),
            .paths = resolveOutputPaths(arguments),
            .stillOptions = resolveOutputOptions(arguments),
            .videoOptions = video,
            .cycleExit = !arguments.has("--no-cycle-exit")};
  if (film.paths.empty() && !arguments.has("--json")) {
    throw badInput(
        "-o: no output was named; use a video, as in -o zoom.mp4, or stills, as in -o frames/%04d.png");
  }
  if (const auto text = arguments.text("--only")) film.only = parseFrameRange(*text);
  validate(film, stop);
  protectKeyframes(film, arguments.all("SCENE"));
  return film;
}

/// The least and the most that the survey chose, for the numbers that follow the view anywhere.
void printFilmSurvey(const Film& film) {
  const Animation& animation = film.animation;
  std::vector<Station> stations;
  for (const std::vector<Station>& leg : animation.findings().legs)
    stations.insert(stations.end(), leg.begin(), leg.end());
  if (stations.empty()) return;
  std::vector<SurveyMark> marks(animation.keyframes().size());
  for (int index = 0; index < std::ssize(marks); ++index) marks[index] = animation.keyframe(index).survey;
  const auto extent = [&](bool SurveyMark::*follows, std::string_view name, auto number) {
    if (std::ranges::none_of(marks, follows)) return std::string();
    const auto [least, most] = std::ranges::minmax(stations, {}, number);
    return fmt::format(", {} {}{}", name, number(least),
                       number(least) == number(most) ? "" : fmt::format(" to {}", number(most)));
  };
  fmt::print(
      "auto surveyed {} stations{}{}{}\n", stations.size(),
      extent(&SurveyMark::timeStep, "dt", [](const Station& at) { return at.timeStep; }),
      extent(&SurveyMark::iterations, "iterations", [](const Station& at) { return at.iterations; }),
      extent(&SurveyMark::range, "exposure of order", [](const Station& at) { return at.exposure.order; }));
  for (const auto& [first, last] : animation.unconverged(film.range())) {
    fmt::print("{} not converged at auto's limit; give more --iterations for a true picture\n",
               first == last ? fmt::format("frame {} has", first)
                             : fmt::format("frames {} to {} have", first, last));
  }
}

Json filmSurveyJson(const Film& film) {
  Json json{{"legs", Json::array()}, {"unconverged", Json::array()}};
  for (const std::vector<Station>& leg : film.animation.findings().legs) {
    Json stations = Json::array();
    for (const Station& at : leg) {
      stations.push_back({{"iterations", at.iterations},
                          {"warmup", at.warmup},
                          {"exposure", {at.exposure.order, at.exposure.chaos}},
                          {"converged", at.converged}});
      if (at.timeStep > 0) stations.back()["dt"] = at.timeStep;
    }
    json["legs"].push_back(std::move(stations));
  }
  for (const auto& [first, last] : film.animation.unconverged(film.range()))
    json["unconverged"].push_back({first, last});
  return json;
}

void printFilmSummary(const Film& film, const LaneReport& report) {
  const auto [first, last] = film.range();
  const int kept = film.range().count() - report.rendered;
  fmt::print("{}, frames {} to {}: {} rendered{}{}{}\n", sizeText(film.animation.size()), first, last,
             report.rendered, report.work.contributions.empty() ? "" : " on ", crewText(report.work),
             kept > 0 ? fmt::format(", {} kept", kept) : "");
  printFilmSurvey(film);
  if (report.rendered == 0 && !film.hasVideo()) return;
  fmt::print("{} in all, {:.2f} frames a second\n", durationText(report.work.seconds.total),
             (film.hasVideo() ? film.range().count() : report.rendered) / report.work.seconds.total);
  for (const std::filesystem::path& path : film.paths) fmt::print("wrote {}\n", path.string());
}

void printFilmJson(const Film& film, const LaneReport& report, double surveySeconds) {
  Json json = reportJson(report.work, film.cycleExit, film.paths);
  json["seconds"]["processor"] = report.processorSeconds;
  json["seconds"]["survey"] = surveySeconds;
  json["survey"] = filmSurveyJson(film);
  json["frames"] = {{"total", film.animation.frames()},
                    {"first", film.range().first},
                    {"last", film.range().last},
                    {"rendered", report.rendered},
                    {"kept", film.range().count() - report.rendered}};
  json["frames_per_second"] = report.rendered / report.work.seconds.total;
  json["threads"] = report.threads;
  json["lanes"] = report.lanes;
  for (int index = 0; index < std::ssize(film.animation.keyframes()); ++index) {
    json["keyframes"].push_back(sceneJson(film.animation.keyframe(index)));
    json["frames"]["keyframes"].push_back(film.animation.frameOf(index));
  }
  printJson(json);
}

int runAnimate(Invocation& invocation, const FilmRenderer& renderer) {
  const Stopwatch whole;
  Film film = resolveFilm(invocation.arguments, invocation.stop);
  const Stopwatch surveying;
  film.animation.survey(film.range(), chooseCrew("cpu", Precision::F64, resolveThreads(invocation.arguments)),
                        ProgressBar().renderOptions(invocation.stop));
  const double surveySeconds = surveying.seconds();
  LaneReport report = [&] {
    ProgressBar bar;
    return renderer(film, invocation, bar.renderOptions(invocation.stop));
  }();
  report.work.seconds.total = whole.seconds();
  report.work.mis = report.steps / report.work.seconds.total / 1e6;
  invocation.arguments.has("--json") ? printFilmJson(film, report, surveySeconds)
                                     : printFilmSummary(film, report);
  return 0;
}

}  // namespace

Command animateCommand(FilmRenderer renderer) {
  return {
      "animate",
      "Make a film that moves through scenes, or that sweeps one of a scene's numbers",
      animationOptions() + deviceOptions() + filmOptions(),
      [renderer = std::move(renderer)](Invocation& invocation) { return runAnimate(invocation, renderer); },
      {"SCENE", "--output", "--frames", "--durations", "--holds", "--ease", "--loop", "--sweep",
       "--turntable", "--size", "--samples", "--fps"},
      {"classic swallow --frames 240 --ease ends -o zoom.mp4",
       "--pattern ABC --sweep c=3:4 --size 480x270 -o sweep.gif"}};
}

Command animateCommand() {
  return animateCommand([](const Film& film, Invocation& invocation, const RenderOptions& options) {
    return renderFilm(film, resolveCrew(invocation.arguments, film.animation.keyframes().front().precision),
                      options);
  });
}

}  // namespace lyapunov
