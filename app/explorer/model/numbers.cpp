#include "app/explorer/model/numbers.hpp"

#include <algorithm>
#include <cmath>

#include "app/explorer/model/scenes.hpp"
#include "engine/formula/names.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov::explorer {
namespace {

/// The range that a number gets on becoming an axis.
Range firstRangeOf(const Scene& scene, const NumberName& number) {
  if (number.kind == NumberName::Kind::Rate) {
    if (scene.axes.a.kind == number.kind) return scene.view.a;
    if (scene.axes.b.kind == number.kind) return scene.view.b;
  }
  const Amount amount = amountOf(scene, number);
  const double value = std::holds_alternative<double>(amount) ? std::get<double>(amount) : 0;
  if (number.kind == NumberName::Kind::Start && syntaxOf(scene).variables.size() > 1)
    return {value - 2, value + 2};
  return value == 0 ? Range{-1, 1} : Range{std::min(0.0, 2 * value), std::max(0.0, 2 * value)};
}

/// It has a range, and is left with the centre of it if it is in use.
void fixAtCentre(Scene& scene, const NumberName& number) {
  const double centre = std::get<Range>(amountOf(scene, number)).centre();
  setAmount(scene, number, uses(scene, number) ? Amount(centre) : Amount());
}

/// A and B become the axes, with the range of a parameter that r has replaced.
void giveAxesToRates(Scene& scene, const Scene& before) {
  Range range = View().a;
  for (const NumberName& axis : {before.axes.a, before.axes.b}) {
    if (axis.kind != NumberName::Kind::Parameter && axis.kind != NumberName::Kind::Start) continue;
    if (std::holds_alternative<Range>(amountOf(scene, axis))) {
      fixAtCentre(scene, axis);
    } else {
      range = std::get<Range>(amountOf(before, axis));
    }
  }
  scene.axes = {};
  scene.rates[0] = scene.rates[1] = std::nullopt;
  scene.view = {.a = range, .b = range};
}

Scene withShowAvailable(Scene scene) {
  if (std::ranges::count(showsOf(scene), scene.show) == 0) setShow(scene, Show::Exponent);
  return scene;
}

}  // namespace

bool isClassic(const Scene& scene) {
  return hasRatesForAxes(scene) && scene.show == Show::Exponent && usesPattern(scene) &&
         syntaxOf(scene).variables.size() == 1;
}

std::vector<NumberName> numbersInUse(const Scene& scene) {
  std::vector<NumberName> numbers = numberNames(scene);
  std::erase_if(numbers, [&](const NumberName& number) { return !uses(scene, number); });
  return numbers;
}

std::vector<Show> showsOf(const Scene& scene) {
  const auto variables = std::ssize(syntaxOf(scene).variables);
  std::vector<Show> shows;
  for (int index = 0; index < std::ssize(showNames); ++index) {
    if (index < variables || static_cast<Show>(index) >= Show::Sum) shows.push_back(static_cast<Show>(index));
  }
  return shows;
}

Scene withRatesValued(Scene scene) {
  for (char letter = 'A'; letter < 'A' + letterCount; ++letter) {
    const NumberName rate = NumberName::rate(letter);
    if (amountOf(scene, rate) != Amount() || !uses(scene, rate)) continue;
    // Three fifths of the way up the view is 3.2 in the classic one, and a sensible rate for any map.
    scene.rates[letter - 'A'] = (2 * scene.view.a.from + 3 * scene.view.a.to) / 5;
  }
  return scene;
}

Scene withMap(Scene scene, std::string_view name) {
  setMap(scene, name);
  return withShowAvailable(withRatesValued(std::move(scene)));
}

Scene withFormula(Scene scene, std::string_view typed, const Amounts& remembered) {
  const Scene before = scene;
  setFormula(scene, typed);
  if (usesPattern(scene) && !usesPattern(before) && !hasRatesForAxes(before)) giveAxesToRates(scene, before);

  const formula::Syntax syntax = syntaxOf(scene);
  // A bare expression that lacks r is usually half typed, and keeps its view.
  const bool fillsAxes = syntax.flow || syntax.variables.size() > 1 || !hasRatesForAxes(scene) ||
                         typed.find("->") != std::string_view::npos;
  for (const std::string& name : syntax.parameters) {
    const NumberName parameter{NumberName::Kind::Parameter, name};
    const bool isNew = amountOf(scene, parameter) == Amount();
    const bool known = remembered.contains(name);
    if (isNew && !known &&
        ((name == "e" && formula::meansEulersNumber(syntax)) || name == (syntax.flow ? "t" : "n")))
      continue;
    if (isNew) setAmount(scene, parameter, known ? remembered.at(name) : 1.0);
    const bool idle = !uses(scene, scene.axes.a) || !uses(scene, scene.axes.b);
    if (fillsAxes && idle && ((isNew && !known) || hasRatesForAxes(before)) &&
        scene.parameters.contains(name))
      setAmount(scene, parameter, firstRangeOf(scene, parameter));
    arrangeAxes(scene);
  }
  for (const auto& spare : std::map(scene.axes.spare)) {
    if (uses(scene, spare.first) && spare.first != depthOf(before)) fixAtCentre(scene, spare.first);
  }
  if (typed == logisticText) scene.formula.clear();
  return withShowAvailable(withRatesValued(std::move(scene)));
}

Scene withDepth(Scene scene, const NumberName& number) {
  const std::optional<NumberName> replaced = depthOf(scene);
  if (number == replaced) return scene;
  if (replaced && (number == scene.axes.a || number == scene.axes.b))
    return withAxis(scene, number == acrossOf(scene), *replaced);
  if (replaced) fixAtCentre(scene, *replaced);
  Scene whole = scene;
  whole.view = wholeViewOf(scene);
  const Range widest = firstRangeOf(whole, number);
  const double share = std::sqrt(std::abs(scene.view.a.span() / whole.view.a.span())) *
                       std::sqrt(std::abs(scene.view.b.span() / whole.view.b.span()));
  const double span = std::min(1.0, share) * widest.span();
  const Amount amount = amountOf(scene, number);
  const double value = std::holds_alternative<double>(amount) ? std::get<double>(amount) : widest.centre();
  Range range = rangeAbout(value, span);
  if (value >= widest.from && value <= widest.to) {
    if (range.from < widest.from) range = {widest.from, widest.from + span};
    if (range.to > widest.to) range = {widest.to - span, widest.to};
  }
  setAmount(scene, number, range);
  return scene;
}

Scene withAxis(Scene scene, bool across, const NumberName& number) {
  const NumberName replaced = across ? acrossOf(scene) : upOf(scene);
  const NumberName other = across ? upOf(scene) : acrossOf(scene);
  if (number == replaced) return scene;
  scene.view.rotation = scene.view.skew = 0;
  if (number == other) {
    scene.view.swapAxes = !scene.view.swapAxes;
    return scene;
  }
  if (number != depthOf(scene)) {
    const Range range = firstRangeOf(scene, number);
    if (replaced != NumberName()) fixAtCentre(scene, replaced);
    setAmount(scene, number, range);
  }
  AxisWishes wishes;
  (across ? wishes.across : wishes.up) = axisText(scene, number);
  arrangeAxes(scene, wishes);
  return scene;
}

}  // namespace lyapunov::explorer
