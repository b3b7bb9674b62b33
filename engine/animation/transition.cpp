#include "engine/animation/transition.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/animation/stations.hpp"
#include "engine/base/error.hpp"
#include "engine/scene/axes.hpp"

namespace lyapunov {
namespace {

/// The system changes at its full pace up to this zoom from a leg's widest view. Past it the pace falls as
/// the square of the span, so what is left to change moves the picture less and less.
constexpr double fullPaceZoom = 4;
constexpr int paceSteps = 256;

/// Of parameters or starts, those that are numbers in both and differ. Ranges move with the camera.
Parameters movingIn(const Value& value, const Value& other) {
  Parameters moving;
  Amounts others = amountsIn(other);
  for (const auto& [name, amount] : amountsIn(value)) {
    const bool numbers =
        std::holds_alternative<double>(amount) && std::holds_alternative<double>(others[name]);
    if (numbers && amount != others[name]) moving[name] = std::get<double>(amount);
  }
  return moving;
}

/// Of a number, a count or parameters.
Value valueBetween(Value from, const Value& to, double share) {
  const auto between = [&](double first, double last) { return first + (last - first) * share; };
  if (auto* values = std::get_if<Parameters>(&from)) {
    for (auto& [name, value] : *values) value = between(value, std::get<Parameters>(to).at(name));
    return from;
  }
  const double value = between(numberOf(from).value(), numberOf(to).value());
  return std::holds_alternative<double>(from) ? Value(value)
                                              : static_cast<std::int64_t>(std::floor(value + 0.5));
}

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

/// Writes both scenes as shares of one morph.
void shareMorph(Scene& from, Scene& to) {
  if (from.pattern != to.pattern || from.morphTo != to.morphTo) {
    std::vector<std::string> patterns;
    const auto note = [&](const std::string& pattern) {
      if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(pattern);
    };
    for (const Scene* scene : {&from, &to}) {
      if (scene->morph < 1) note(scene->pattern);
      if (scene->morph > 0) note(scene->morphTo);
    }
    if (patterns.size() > 2) {
      throw badInput(
          "they mix {} patterns, and a leg morphs between two; put a keyframe of one pattern between them",
          patterns.size());
    }
    patterns.resize(2);
    for (Scene* scene : {&from, &to}) {
      scene->morph = (scene->pattern == patterns[1] ? 1 - scene->morph : 0) +
                     (scene->morphTo == patterns[1] ? scene->morph : 0);
      scene->pattern = patterns[0];
      scene->morphTo = patterns[1];
    }
  }
  if (from.morph == to.morph) return;
  Scene midway = from;
  midway.morph = 0.5;
  try {
    morphSteps(midway);
  } catch (const Error& error) {
    throw badInput("{}", error.parts().cause);
  }
}

/// Writes out a start that one scene leaves at its default, so that it can slide.
void shareStarts(Scene& from, Scene& to) {
  if (from.starts == to.starts || syntaxOf(from).variables != syntaxOf(to).variables) return;
  for (const std::string& variable : syntaxOf(from).variables) {
    const NumberName start{NumberName::Kind::Start, variable};
    const Amount first = amountOf(from, start);
    const Amount last = amountOf(to, start);
    const auto* one = std::get_if<std::string>(&first);
    const auto* other = std::get_if<std::string>(&last);
    if (one != nullptr || other != nullptr) {
      if (one != nullptr && other != nullptr && withoutSpaces(*one) == withoutSpaces(*other)) continue;
      throw badInput("their starts of {} differ, and an expression cannot slide", variable)
          .advise("give one {} for both, and vary a parameter in it", {{"start"}});
    }
    if (first == last) continue;
    setAmount(from, start, first);
    setAmount(to, start, last);
  }
}

}  // namespace

Transition::Transition(Scene from, Scene to) {
  shareMorph(from, to);
  shareStarts(from, to);
  for (std::size_t letter = 2; letter < from.rates.size(); ++letter) {
    if (!from.rates[letter] && from.morph != to.morph) from.rates[letter] = to.rates[letter];
  }
  if (followsTimeStep(from) || followsTimeStep(to)) to.timeStep = from.timeStep;
  for (const Setting& setting : sceneSettings()) {
    if (setting.motion != Setting::Motion::Fixed && setting.motion != Setting::Motion::Linear) continue;
    const Value first = setting.in(from);
    const Value last = setting.in(to);
    if (first == last) continue;
    if (setting.motion == Setting::Motion::Linear) {
      if (numberOf(first) && numberOf(last)) moving_.push_back({&setting, first, last});
      if (!movingIn(first, last).empty())
        moving_.push_back({&setting, movingIn(first, last), movingIn(last, first)});
      continue;
    }
    const std::string one = textOf(first);
    const std::string other = textOf(last);
    if (withoutSpaces(one) == withoutSpaces(other)) continue;
    const std::string unset(setting.details.words.empty() ? "none" : setting.details.words.front());
    const Error error =
        badInput("their {}{} differ ({} and {})", setting.key, setting.key.ends_with('s') ? "" : "s",
                 one.empty() ? unset : one, other.empty() ? unset : other);
    if (setting.key == "size") {
      throw error.advise("give one {} for both, and {} to show each whole and in proportion",
                         {{"size"}, {"fit", "extend"}});
    }
    throw error.advise("give one {} for both", {{setting.key}});
  }
  requirePath(from.view, to.view);
  start_ = std::move(from);
}

void Transition::paceBy(const ViewPath& path) {
  if (!changes()) return;
  const Pose start = Pose::of(path.at(0));
  std::vector<double> spans(paceSteps);
  for (int step = 0; step < paceSteps; ++step)
    spans[step] = Pose::of(path.at((step + 0.5) / paceSteps)).zoomTo(start);
  const double widest = std::ranges::max(spans);
  progress_ = {0};
  for (const double span : spans) {
    const double width = std::min(1.0, fullPaceZoom * (span / widest));
    progress_.push_back(progress_.back() + width * width);
  }
  for (const double whole = progress_.back(); double& part : progress_) part /= whole;
}

Scene Transition::at(double share) const {
  const double place = share * static_cast<double>(progress_.size() - 1);
  const std::size_t step = std::min(static_cast<std::size_t>(place), progress_.size() - 2);
  const double paced = std::min(
      1.0, progress_[step] + (progress_[step + 1] - progress_[step]) * (place - static_cast<double>(step)));
  Edits edits;
  for (const auto& [setting, from, to] : moving_)
    edits[setting->key] = valueBetween(from, to, setting->details.surveyed ? paced : share);
  return edits.empty() ? start_ : edited(start_, edits);
}

}  // namespace lyapunov
