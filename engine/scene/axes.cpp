#include "engine/scene/axes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/formula/names.hpp"
#include "engine/scene/maps.hpp"

namespace lyapunov {
namespace {

using NumberKind = NumberName::Kind;

/// Where each of several variables starts, unless it is told otherwise. Equal starts would hold a symmetric
/// system on its diagonal for good.
constexpr std::array<double, formula::maxVariables> usualStarts{0.1, 0.11, 0.13, 0.17, 0.19, 0.23};

bool hasParameterR(const Scene& scene) { return amountOf(scene, {NumberKind::Parameter, "r"}) != Amount(); }

/// One of a view's two ranges, and whose it is.
struct Slot {
  NumberName& name;
  Range& range;
  char letter;  ///< The rate that it usually holds.
};

std::array<Slot, 2> slotsOf(Scene& scene) {
  return {{{scene.axes.a, scene.view.a, 'A'}, {scene.axes.b, scene.view.b, 'B'}}};
}

/// It loses its direction, and keeps its range.
void vacate(Scene& scene, const Slot& slot) {
  if (slot.name.kind != NumberKind::None) scene.axes.spare[slot.name] = slot.range;
  slot.name = {};
  slot.range = {};
}

void place(Scene& scene, const Slot& slot, const NumberName& number) {
  for (const Slot& other : slotsOf(scene)) {
    if (other.name == number) vacate(scene, other);
  }
  vacate(scene, slot);
  slot.name = number;
  slot.range = scene.axes.spare.extract(number).mapped();
}

NumberName rangeNamed(const Scene& scene, std::string_view key, std::string_view given) {
  std::vector<std::string> offers;
  std::optional<NumberName> loosely;
  for (const NumberName& number : numberNames(scene)) {
    if (!std::holds_alternative<Range>(amountOf(scene, number))) continue;
    if (axisText(scene, number) == given) return number;
    const bool isRate = number.kind == NumberKind::Rate;
    if (isRate ? lowerCase(number.name) == given && uses(scene, number) : number.name == given)
      loosely = number;
    if (uses(scene, number)) offers.push_back(axisText(scene, number));
  }
  if (loosely) return *loosely;
  if (offers.empty())
    throw badSetting(key, "'{}' has no range, nor has any other number; give it one, as in 0:1", given);
  throw badSetting(key, "'{}' has no range; give it one, or use {}", given, fmt::join(offers, " or "));
}

}  // namespace

std::string NumberName::key() const {
  if (kind == Kind::Parameter || kind == Kind::Start) return kind == Kind::Start ? "start" : "param";
  return lowerCase(name);
}

formula::Syntax syntaxOf(const Scene& scene) {
  // Most questions about a scene ask this, and the explorer has many for each frame.
  thread_local std::optional<std::pair<std::string, formula::Syntax>> last;
  if (!last || last->first != scene.formula)
    last = {scene.formula, formula::parse(formulaShown(scene.formula))};
  return !scene.formula.empty() && hasParameterR(scene) ? formula::withRateAsName(last->second)
                                                        : last->second;
}

formula::Syntax startSyntaxOf(const Scene& scene, std::string_view expression) {
  const formula::Syntax syntax = formula::parseExpression(expression);
  const bool named = !scene.formula.empty() &&
                     (hasParameterR(scene) || std::ranges::count(syntaxOf(scene).variables, "r") > 0);
  return named ? formula::withRateAsName(syntax) : syntax;
}

std::vector<NumberName> numberNames(const Scene& scene) {
  std::vector<NumberName> names;
  for (const auto& parameter : scene.parameters) names.push_back({NumberKind::Parameter, parameter.first});
  for (const NumberName& axis : {scene.axes.a, scene.axes.b}) {
    if (axis.kind == NumberKind::Parameter) names.push_back(axis);
  }
  for (const auto& spare : scene.axes.spare) {
    if (spare.first.kind == NumberKind::Parameter) names.push_back(spare.first);
  }
  std::ranges::sort(names);
  for (const std::string& variable : syntaxOf(scene).variables)
    names.push_back({NumberKind::Start, variable});
  for (char letter = 'A'; letter < 'A' + letterCount; ++letter) names.push_back(NumberName::rate(letter));
  return names;
}

Amount amountOf(const Scene& scene, const NumberName& number) {
  if (number == scene.axes.a) return scene.view.a;
  if (number == scene.axes.b) return scene.view.b;
  if (const auto spare = scene.axes.spare.find(number); spare != scene.axes.spare.end()) return spare->second;
  if (number.kind == NumberKind::Rate) {
    const std::optional<double>& value = scene.rates[number.name[0] - 'A'];
    return value ? Amount(*value) : Amount();
  }
  if (number.kind == NumberKind::Parameter) {
    return scene.parameters.contains(number.name) ? Amount(scene.parameters.at(number.name)) : Amount();
  }
  if (scene.starts.contains(number.name)) return scene.starts.at(number.name);
  const std::vector<std::string> variables = syntaxOf(scene).variables;
  if (variables.size() == 1) return scene.x0;
  return usualStarts[(std::ranges::find(variables, number.name) - variables.begin()) % usualStarts.size()];
}

bool usesPattern(const Scene& scene) {
  return scene.formula.empty() || syntaxOf(scene).has(formula::Kind::Rate);
}

bool isSwitched(const Scene& scene) {
  const auto steps = morphSteps(scene);
  return usesPattern(scene) && std::ranges::count(steps, steps.front()) < std::ssize(steps);
}

bool hasRatesForAxes(const Scene& scene) { return scene.axes.a == Axes().a && scene.axes.b == Axes().b; }

bool uses(const Scene& scene, const NumberName& number) {
  if (number.kind != NumberKind::Rate) return number.kind != NumberKind::None;
  const bool inPattern = (scene.pattern + scene.morphTo).find(number.name) != std::string::npos;
  if (inPattern && usesPattern(scene)) return true;
  return std::ranges::any_of(scene.starts, [&](const auto& start) {
    const auto* text = std::get_if<std::string>(&start.second);
    if (text == nullptr) return false;
    const formula::Syntax syntax = startSyntaxOf(scene, *text);
    return (syntax.has(formula::Kind::Rate) && scene.pattern.starts_with(number.name)) ||
           (std::ranges::count(syntax.parameters, number.name) > 0 &&
            amountOf(scene, {NumberKind::Parameter, number.name}) == Amount());
  });
}

void setAmount(Scene& scene, const NumberName& number, const Amount& amount) {
  const auto* range = std::get_if<Range>(&amount);
  const auto* value = std::get_if<double>(&amount);
  for (const Slot& slot : slotsOf(scene)) {
    if (slot.name != number) continue;
    if (range == nullptr) {
      vacate(scene, slot);
    } else {
      slot.range = *range;
      return;
    }
  }
  scene.axes.spare.erase(number);
  if (range != nullptr) scene.axes.spare[number] = *range;

  if (number.kind == NumberKind::Rate) {
    scene.rates[number.name[0] - 'A'] = value != nullptr ? std::optional(*value) : std::nullopt;
  } else if (number.kind == NumberKind::Parameter) {
    scene.parameters.erase(number.name);
    if (value != nullptr) scene.parameters[number.name] = *value;
  } else {
    scene.starts.erase(number.name);
    const bool sole = syntaxOf(scene).variables == std::vector{number.name};
    if (sole) scene.x0 = value != nullptr ? *value : Scene().x0;
    if (value != nullptr ? !sole : std::holds_alternative<std::string>(amount))
      scene.starts[number.name] = amount;
  }
}

void arrangeAxes(Scene& scene, const AxisWishes& wishes) {
  if (scene.axes == Axes() && !wishes.across && !wishes.up) return;
  const std::array<Slot, 2> slots = slotsOf(scene);
  const Slot& across = slots[scene.view.swapAxes ? 0 : 1];
  const Slot& up = slots[scene.view.swapAxes ? 1 : 0];
  for (const Slot& slot : slots) {
    const NumberName rate = NumberName::rate(slot.letter);
    if (amountOf(scene, rate) == Amount()) scene.axes.spare[rate] = {};
  }
  if (wishes.across) place(scene, across, rangeNamed(scene, "across", *wishes.across));
  if (wishes.up) {
    const NumberName number = rangeNamed(scene, "up", *wishes.up);
    if (wishes.across && number == across.name)
      throw badSetting("up", "{} runs across already; name another range", number.text());
    place(scene, up, number);
  }

  const auto isFree = [&](const Slot& slot) {
    return !(&slot == &across ? wishes.across : wishes.up) && !uses(scene, slot.name);
  };
  for (const Slot& slot : slots) {
    const NumberName rate = NumberName::rate(slot.letter);
    if (scene.axes.spare.contains(rate) && uses(scene, rate) && isFree(slot)) place(scene, slot, rate);
  }
  std::vector<NumberName> waiting = wishes.order;
  for (const auto& spare : scene.axes.spare) waiting.push_back(spare.first);
  for (const NumberName& number : waiting) {
    if (!scene.axes.spare.contains(number) || !uses(scene, number)) continue;
    if (isFree(across) || isFree(up)) place(scene, isFree(across) ? across : up, number);
  }
  // An unused A or B fills a direction that nothing else wants, and is otherwise forgotten.
  for (const Slot& slot : slots) {
    const NumberName rate = NumberName::rate(slot.letter);
    if (!scene.axes.spare.contains(rate) || uses(scene, rate)) continue;
    if (slot.name == NumberName()) place(scene, slot, rate);
    scene.axes.spare.erase(rate);
  }
}

std::string axisText(const Scene& scene, const NumberName& axis) {
  const bool shadowed =
      axis.kind != NumberKind::Parameter && amountOf(scene, {NumberKind::Parameter, axis.text()}) != Amount();
  return shadowed ? (axis.kind == NumberKind::Rate ? "rate " : "start ") + axis.name : axis.text();
}

Mention fixedAtCentre(const Scene& scene, const NumberName& range) {
  return {range.key(), fmt::format("{}{:.15g}", range.kind == NumberKind::Rate ? "" : range.name + "=",
                                   std::get<Range>(amountOf(scene, range)).centre())};
}

Scene fixedAt(Scene scene, Rates point) {
  for (const auto& [axis, value] : {std::pair(scene.axes.a, point.a), std::pair(scene.axes.b, point.b)}) {
    if (axis.kind != NumberKind::None) setAmount(scene, axis, value);
  }
  scene.view = {};
  return scene;
}

}  // namespace lyapunov
