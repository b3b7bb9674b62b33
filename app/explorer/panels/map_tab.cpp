#include "app/explorer/panels/map_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/locks.hpp"
#include "app/explorer/model/numbers.hpp"
#include "app/explorer/panels/pattern_box.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov::explorer {
namespace {

constexpr double mostSlidIterations = 1e7;

/// A slider moves in steps of two significant digits. A typed count is taken as it is.
std::int64_t countOf(double value) {
  value = std::clamp<double>(value, 0, maxIterations);
  const double step =
      value < 100 || !ImGui::IsMouseDown(0) ? 1 : std::pow(10, std::floor(std::log10(value)) - 1);
  return std::llround(std::round(value / step) * step);
}

void drawCounts(Context& context) {
  if (bool follows = context.scene().survey.iterations; toggle("Iterations follow the view", follows)) {
    lockIterations(context.explorer, !follows);
  }
  auto iterations = static_cast<double>(context.scene().iterations);
  if (slider("Iterations", iterations, 2, mostSlidIterations, "%.0f", ImGuiSliderFlags_Logarithmic)) {
    context.edit([&](Scene& scene) { scene = withIterations(scene, countOf(iterations)); }, "iterations");
  }
  const std::int64_t most = std::max<std::int64_t>(1, context.scene().iterations - 1);
  auto warmup = static_cast<double>(context.scene().warmup);
  if (slider("Warmup", warmup, 1, static_cast<double>(most) + 1, "%.0f", ImGuiSliderFlags_Logarithmic)) {
    context.edit([&](Scene& scene) { scene = withWarmup(scene, countOf(warmup)); }, "warmup");
  }
}

/// The rates that the scene's map is known for, or else those in view.
Range usualRates(const Scene& scene) {
  for (const NamedMap& map : namedMaps()) {
    if (map.formula == scene.formula && map.settings.empty())
      return {std::min(0.0, map.range.from), map.range.to};
  }
  const auto [least, most] =
      std::minmax({0.0, scene.view.a.from, scene.view.a.to, scene.view.b.from, scene.view.b.to});
  return {std::floor(least), std::ceil(most)};
}

/// A box for one of the scene's settings, which takes what its option takes.
void drawSettingBox(Context& context, const std::string& name, const std::string& key,
                    const std::string& value, const std::string& prefix = "") {
  label(name);
  const auto typed = context.entries.draw(("##" + name).c_str(), value);
  if (!typed) return;
  context.edit([&](Scene& scene) {
    scene = edited(
        scene, {{key, parseValue(*std::ranges::find(sceneSettings(), key, &Setting::key), prefix + *typed)}});
  });
}

/// A labelled menu of values. Returns the one that was picked.
template <class Item, class Title>
std::optional<Item> pickOne(const std::string& name, const Item& current, const std::vector<Item>& items,
                            Title title) {
  std::vector<std::string> titles(items.size());
  std::ranges::transform(items, titles.begin(), title);
  label(name);
  const auto picked = menu(("##" + name).c_str(), title(current), titles);
  return picked ? std::optional(items[*picked]) : std::nullopt;
}

}  // namespace

bool MapTab::openSlider(const std::string& name, double& value, Range usual) {
  Range& ends = ends_.try_emplace(name, usual).first->second;
  if (!ImGui::IsAnyItemActive()) {
    ends = {value < usual.from ? std::floor(value - std::abs(value)) : usual.from,
            value > usual.to ? std::ceil(value + std::abs(value)) : usual.to};
  }
  // Dear ImGui's sliders take no ends near the largest double.
  constexpr double farthest = 1e30;
  return slider(name, value, std::max(ends.from, -farthest), std::min(ends.to, farthest), "%.4f");
}

void MapTab::drawMap(Context& context) {
  std::vector<std::string> names;
  for (const NamedMap& map : namedMaps()) names.emplace_back(map.name);
  label("Map");
  if (const auto picked =
          menu("##map", std::string(mapNameOf(context.scene()).value_or("your own")), names)) {
    context.explorer.attempt([&] {
      const Scene scene = withMap(context.scene(), names[*picked]);
      context.explorer.go(scene);
      context.explorer.home = frameOf(scene);
    });
  }
  const bool several = formula_.text(context.scene()).find_first_of(";\n") != std::string::npos;
  if (!typing_) byLines_ = several;
  typing_ =
      drawLiveText(context, formula_, Focus::Formula, "The next x, from x and r", Face::Mono, 0, byLines_);
  if (formula_.problem().empty()) {
    paragraph(several ? "A map has x -> f, a flow has dx/dt = f, and w = f names a value. Other names become "
                        "sliders or axes."
                      : "The next x, from x and the rate r. Other names become sliders. A system is written "
                        "x -> y; y -> r*x.");
  }
  drawNumbers(context, NumberName::Kind::Parameter);
  if (button("Show the kernel's source", shareOfLine(1))) context.open(Dialog::Kernel);
}

void MapTab::drawNumbers(Context& context, NumberName::Kind kind) {
  const Scene now = context.scene();
  const bool sole = syntaxOf(now).variables.size() == 1;
  ImGui::PushID(static_cast<int>(kind));
  for (const NumberName& number : numbersInUse(now)) {
    if (number.kind != kind) continue;
    std::string name = number.name;
    Range usual{0, 5};
    if (kind == NumberName::Kind::Start) {
      name = fmt::format("Start, {}₀", name);
      usual = sole ? Range{0, 1} : Range{-2, 2};
    } else if (kind == NumberName::Kind::Rate) {
      name.insert(0, "Rate ");
      usual = usualRates(now);
    }
    Amount amount = amountOf(now, number);
    if (const auto* expression = std::get_if<std::string>(&amount)) {
      drawSettingBox(context, name, "start", *expression, number.name + "=");
    } else if (auto* value = std::get_if<double>(&amount);
               value != nullptr && openSlider(name, *value, usual)) {
      context.edit([&](Scene& scene) { setAmount(scene, number, amount); }, name);
    }
  }
  ImGui::PopID();
}

void MapTab::drawAxisPickers(Context& context) {
  const Scene now = context.scene();
  const auto title = [&](const NumberName& number) {
    return uses(now, number) ? axisText(now, number) : "nothing";
  };
  for (const bool across : {true, false}) {
    if (const auto picked =
            pickOne(across ? "Across" : "Up", across ? acrossOf(now) : upOf(now), numbersInUse(now), title)) {
      context.edit([&](Scene& scene) { scene = withAxis(scene, across, *picked); });
    }
  }
  if (const auto depth = depthOf(now)) {
    if (const auto picked = pickOne("Depth", *depth, numbersInUse(now), title))
      context.edit([&](Scene& scene) { scene = withDepth(scene, *picked); });
  }
  if (const auto picked = pickOne("Show", now.show, showsOf(now), showTitle)) {
    context.edit([&](Scene& scene) { setShow(scene, *picked); });
  }
}

void MapTab::draw(Context& context) {
  drawMap(context);
  // The pickers stay where they were opened, whatever is then picked.
  const bool classic = isClassic(context.scene()) && !context.inVolume();
  if (!classic && !unfolded_) {
    heading("Picture");
    drawAxisPickers(context);
  }
  heading("Orbits");
  drawNumbers(context, NumberName::Kind::Start);
  drawCounts(context);
  if (const Scene& now = context.scene(); isFlow(now)) {
    const bool follows = now.survey.timeStep || now.timeStep == 0;
    const std::string step = fmt::to_string(now.timeStep);
    drawSettingBox(context, "Time step", "dt",
                   !follows            ? step
                   : now.timeStep == 0 ? "auto"
                                       : "auto, now " + step);
    tooltip("A number, or auto to follow the view");
    if (!context.explorer.surveyRefusal().empty()) paragraph(context.explorer.surveyRefusal(), ink::problem);
  }
  if (context.scene().forcing == Forcing::Random) {
    drawSettingBox(context, "Seed", "seed", fmt::to_string(context.scene().seed));
  }
  drawNumbers(context, NumberName::Kind::Rate);
  paragraph(fmt::format("{}Ctrl+click or Enter types a slider's number.",
                        classic ? "C, D, E or F in the pattern is a rate with a slider of its own. " : ""));
  if (classic || unfolded_) toggle("Other axes and measures", unfolded_);
  if (unfolded_) drawAxisPickers(context);
}

}  // namespace lyapunov::explorer
