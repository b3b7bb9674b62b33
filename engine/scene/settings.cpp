#include "engine/scene/settings.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "engine/base/text.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/figure_settings.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/framing.hpp"
#include "engine/scene/gradient_settings.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/volume_settings.hpp"

namespace lyapunov {
namespace {

using Type = Setting::Type;
using enum Setting::Motion;
using std::get;

/// For a setting that is just a member of the scene, or a member of that.
template <Type Of, auto... Path>
constexpr Setting::Access member{Of, [](const Scene& scene) { return Value((scene.*....*Path)); },
                                 [](Scene& scene, const Value& value, const Edits&) {
                                   auto& target = (scene.*....*Path);
                                   using Target = std::remove_reference_t<decltype(target)>;
                                   if constexpr (std::is_same_v<Target, int>) {
                                     target = parseInt("", textOf(value));
                                   } else {
                                     target = get<Target>(value);
                                   }
                                 }};

Value valueOf(const Amount& amount) {
  return std::visit([](const auto& held) { return Value(held); }, amount);
}

template <char Letter>
constexpr Setting::Access rateOfLetter{
    Type::NumberOrRange,
    [](const Scene& scene) { return valueOf(amountOf(scene, NumberName::rate(Letter))); },
    [](Scene& scene, const Value& value, const Edits&) {
      setAmount(scene, NumberName::rate(Letter), amountIn(value));
    }};

Amounts rangesOf(const Scene& scene, NumberName::Kind kind) {
  Amounts ranges;
  for (const auto& [number, range] : scene.axes.spare) {
    if (number.kind == kind) ranges[number.name] = range;
  }
  if (scene.axes.a.kind == kind) ranges[scene.axes.a.name] = scene.view.a;
  if (scene.axes.b.kind == kind) ranges[scene.axes.b.name] = scene.view.b;
  return ranges;
}

NumberName startNamed(const Scene& scene, const std::string& name, bool orSole) {
  const std::vector<std::string> variables = syntaxOf(scene).variables;
  if (orSole && variables.size() == 1) return {NumberName::Kind::Start, variables.front()};
  if (std::ranges::count(variables, name) == 0)
    throw badInput("there is no variable {}; use {}", name, fmt::join(variables, ", "));
  return {NumberName::Kind::Start, name};
}

constexpr Setting::Access soleStart{
    Type::AnyAmount,
    [](const Scene& scene) {
      return scene.starts.empty() && rangesOf(scene, NumberName::Kind::Start).empty() ? Value(scene.x0)
                                                                                      : Value();
    },
    [](Scene& scene, const Value& value, const Edits&) {
      setAmount(scene, startNamed(scene, "x", true), amountIn(value));
    }};

constexpr Setting::Access eachStart{Type::Numbers,
                                    [](const Scene& scene) {
                                      Amounts all = scene.starts;
                                      all.merge(rangesOf(scene, NumberName::Kind::Start));
                                      return all.empty() ? Value() : Value(all);
                                    },
                                    [](Scene& scene, const Value& value, const Edits&) {
                                      for (const auto& [name, amount] : amountsIn(value))
                                        setAmount(scene, startNamed(scene, name, false), amount);
                                    }};

/// `edited` arranges the axes once all their ranges are known.
template <bool Across>
constexpr Setting::Access axisName{Type::Text,
                                   [](const Scene& scene) {
                                     const NumberName& axis = Across ? acrossOf(scene) : upOf(scene);
                                     const bool usual = hasRatesForAxes(scene);
                                     return usual || axis == NumberName() ? Value()
                                                                          : Value(axisText(scene, axis));
                                   },
                                   [](Scene&, const Value&, const Edits&) {}};

constexpr Setting::Access seedOfForcing{
    Type::Count,
    [](const Scene& scene) {
      return scene.forcing == Forcing::Random || scene.seed != 0 ? Value(std::int64_t{scene.seed}) : Value();
    },
    member<Type::Count, &Scene::seed>.set};

constexpr Setting::Access flowStep{
    Type::Number, [](const Scene& scene) { return scene.timeStep == 0 ? Value() : Value(scene.timeStep); },
    [](Scene& scene, const Value& value, const Edits&) {
      scene.timeStep = numberOf(value).value_or(0);
      if (numberOf(value) && !(scene.timeStep > 0))
        throw badInput("{} is not above zero; use a time such as 0.01, or auto", scene.timeStep);
      scene.survey.timeStep = false;
    }};

constexpr Setting::Access shown{
    Type::Word,
    [](const Scene& scene) {
      return scene.show == Show::Exponent ? Value()
                                          : Value(std::string(showNames.at(static_cast<int>(scene.show))));
    },
    [](Scene& scene, const Value& value, const Edits& edits) {
      const auto show = static_cast<Show>(indexOfName(textOf(value), showNames, "shown"));
      if (!edits.contains("palette")) setShow(scene, show);
      scene.show = show;
    }};

constexpr Setting::Access pattern{Type::Text,
                                  [](const Scene& scene) {
                                    return Value(patternText({scene.pattern, scene.forcing}));
                                  },
                                  [](Scene& scene, const Value& value, const Edits&) {
                                    const ForcedPattern parsed = parseForcedPattern(textOf(value));
                                    scene.pattern = parsed.letters;
                                    scene.forcing = parsed.forcing;
                                  }};

constexpr Setting::Access morphTo{
    Type::Text,
    [](const Scene& scene) { return scene.morphTo.empty() ? Value() : Value(shortPattern(scene.morphTo)); },
    [](Scene& scene, const Value& value, const Edits&) { scene.morphTo = parsePattern(textOf(value)); }};

constexpr Setting::Access morphShare{
    Type::Number,
    [](const Scene& scene) {
      return scene.morphTo.empty() && scene.morph == 0 ? Value() : Value(scene.morph);
    },
    [](Scene& scene, const Value& value, const Edits&) { scene.morph = get<double>(value); }};

constexpr Setting::Access map{Type::Text, nullptr, [](Scene& scene, const Value& value, const Edits& edits) {
                                if (edits.contains("formula"))
                                  throw badInput("it names a formula too; give one or the other");
                                setMap(scene, textOf(value));
                              }};

constexpr Setting::Access formulaText{
    Type::Text, [](const Scene& scene) { return scene.formula.empty() ? Value() : Value(scene.formula); },
    [](Scene& scene, const Value& value, const Edits&) { setFormula(scene, textOf(value)); }};

constexpr Setting::Access parameters{Type::Numbers,
                                     [](const Scene& scene) {
                                       Amounts all = rangesOf(scene, NumberName::Kind::Parameter);
                                       if (all.empty())
                                         return scene.parameters.empty() ? Value() : Value(scene.parameters);
                                       all.insert(scene.parameters.begin(), scene.parameters.end());
                                       return Value(all);
                                     },
                                     [](Scene& scene, const Value& value, const Edits&) {
                                       for (auto& [name, amount] : amountsIn(value)) {
                                         // Only a start may be an expression, so this says why the text is no
                                         // number.
                                         if (const auto* text = std::get_if<std::string>(&amount))
                                           amount = parseConstant("", *text);
                                         setAmount(scene, {NumberName::Kind::Parameter, name}, amount);
                                       }
                                     }};

AxisWishes axisWishesIn(const Scene& scene, const Edits& edits) {
  const auto textAt = [&](const char* key) {
    return edits.contains(key) ? std::optional(textOf(edits.at(key))) : std::nullopt;
  };
  AxisWishes wishes{textAt("across"), textAt("up")};
  const std::string order = textAt(rangeOrderKey).value_or("");
  for (const std::string_view word : split(order, ' ')) {
    for (const auto& spare : scene.axes.spare) {
      const NumberName& number = spare.first;
      const bool isX0 =
          word == "x0" && number.kind == NumberName::Kind::Start && number == startNamed(scene, "x", true);
      if (isX0 || word == number.key() || word == number.key() + ":" + number.name)
        wishes.order.push_back(number);
    }
  }
  return wishes;
}

bool isAuto(const Value& value) { return std::holds_alternative<std::string>(value); }

constexpr Setting::Access warmupSteps{Type::Count, [](const Scene& scene) { return Value(scene.warmup); },
                                      [](Scene& scene, const Value& value, const Edits&) {
                                        scene.warmup = get<std::int64_t>(value);
                                        scene.survey.warmup = false;
                                        if (!scene.survey.iterations || scene.warmup < scene.iterations)
                                          return;
                                        scene.survey.view = 0;
                                        setAutoIterations(scene, scene.iterations);
                                      }};

constexpr Setting::Access iterations{Type::Count, [](const Scene& scene) { return Value(scene.iterations); },
                                     [](Scene& scene, const Value& value, const Edits& edits) {
                                       followIterations(scene, isAuto(value));
                                       if (edits.contains("warmup")) scene.survey.warmup = false;
                                       if (isAuto(value))
                                         return setAutoIterations(scene, leastAutoIterations);
                                       scene.iterations = get<std::int64_t>(value);
                                       if (!edits.contains("warmup"))
                                         scene.warmup = defaultWarmup(scene.iterations);
                                     }};

constexpr Setting::Access sampleCount{
    Type::Count,
    [](const Scene& scene) { return scene.autoSamples ? Value(std::string("auto")) : Value(scene.samples); },
    [](Scene& scene, const Value& value, const Edits&) {
      scene.setSamples(isAuto(value) ? 1 : parseInt("", textOf(value)), isAuto(value));
    }};

constexpr Setting::Access wholePalette{
    Type::Palette, [](const Scene& scene) { return Value(scene.palette); },
    [](Scene& scene, const Value& value, const Edits&) { setPalette(scene, get<Palette>(value)); }};

constexpr Setting::Access precision{
    Type::Word, [](const Scene& scene) { return Value(std::string(nameOf(scene.precision))); },
    [](Scene& scene, const Value& value, const Edits&) {
      scene.precision = textOf(value) == "f64" ? Precision::F64 : Precision::F32;
    }};

constexpr Setting::Access sizeAccess{
    Type::Size,
    [](const Scene& scene) {
      return scene.volume.layers != 0 ? Value(Lattice{scene.size, scene.volume.layers}) : Value(scene.size);
    },
    [](Scene& scene, const Value& value, const Edits& edits) {
      const auto* lattice = std::get_if<Lattice>(&value);
      // A volume's picture shows the same box at any size.
      scene = resized(scene, lattice != nullptr ? lattice->size : get<Size>(value),
                      isVolume(scene) ? Fit::Stretch : fitOf(edits));
      scene.volume.layers = lattice != nullptr ? lattice->layers : 0;
    }};

constexpr Setting::Access fit{
    Type::Word, nullptr, [](Scene&, const Value&, const Edits& edits) {
      if (!edits.contains("size"))
        throw badInput("it needs a new size to fit to").advise("add {}", {{"size"}});
    }};

constexpr Setting::Access paletteRange{
    Type::Range,
    [](const Scene& scene) {
      return Value(Range{isSigned(scene.show) ? -scene.palette.order.range : 0, scene.palette.chaos.range});
    },
    [](Scene& scene, const Value& value, const Edits&) {
      followRange(scene, isAuto(value));
      if (isAuto(value)) return;
      const auto [low, high] = get<Range>(value);
      if (!isSigned(scene.show) && (low > 0 || high <= 0))
        throw badInput("{} does not run from zero upwards, as in 0:2", textOf(value));
      if (isSigned(scene.show) && (low >= 0 || high <= 0)) {
        throw badInput("{} does not run from below zero to above it; use bits, as in -2:1", textOf(value));
      }
      if (low < 0) scene.palette.order.range = -low;
      scene.palette.chaos.range = high;
    }};

}  // namespace

std::span<const Setting> sceneSettings() {
  // clang-format off
  static const std::vector<Setting> table{
      {"pattern", pattern, Fixed,
       "The rates in turn: letters A to F with counts and groups, as in (AB)5B; or fibonacci, thue-morse, random",
       {.identifies = true}},
      {"seed", seedOfForcing, Fixed, "Picks the sequence of a random pattern", {.bounds = {0, 0x7fffffff}, .placeholder = "0"}},
      {"morph_to", morphTo, Fixed, "A second pattern, to blend each step's rate with", {.placeholder = "AAB"}},
      {"morph", morphShare, Linear, "The second pattern's share, from 0 to 1", {.bounds = {0, 1}, .placeholder = "0"}},
      {"map", map, Unstored, "A built-in map, with its own view and x0; `lyapunov presets` lists them",
       {.placeholder = "logistic", .identifies = true}},
      {"formula", formulaText, Fixed,
       "Your own map, as in \"k*sin(x+r)^2\"; or a map or flow of several variables: \"x -> 1 - a*x^2 + y; y -> b*x\"",
       {.placeholder = "TEXT", .identifies = true}},
      {"param", parameters, Linear,
       "A parameter's value, or its range as an axis; it may repeat", {.placeholder = "NAME=VALUE"}},
      {"a", rateOfLetter<'A'>, Linear,
       "The range of A, from the bottom to the top, or its value", {.identifies = true}},
      {"b", rateOfLetter<'B'>, Linear,
       "The range of B, from left to right, or its value", {.identifies = true}},
      {"c", rateOfLetter<'C'>, Linear, "The value of C, or its range; a third range in use makes a volume"},
      {"d", rateOfLetter<'D'>, Linear, "The value of D, or its range"},
      {"e", rateOfLetter<'E'>, Linear, "The value of E, or its range"},
      {"f", rateOfLetter<'F'>, Linear, "The value of F, or its range"},
      {"rotate", member<Type::Number, &Scene::view, &View::rotation>, Viewpoint,
       "Turn the picture anticlockwise, in degrees"},
      {"skew", member<Type::Number, &Scene::view, &View::skew>, Viewpoint,
       "Lean the picture to the left, in degrees", {.bounds = {-maxSkew, maxSkew}}},
      {"swap_axes", member<Type::Flag, &Scene::view, &View::swapAxes>, Viewpoint,
       "Run A from left to right and B from the bottom to the top"},
      {"x0", soleStart, Linear, "Where x starts: a number, a range, or an expression in parameters and rates"},
      {"start", eachStart, Linear, "The same for any variable; it may repeat", {.placeholder = "NAME=VALUE"}},
      {"across", axisName<true>, Fixed, "The range that runs from left to right", {.placeholder = "NAME", .identifies = true}},
      {"up", axisName<false>, Fixed, "The range that runs from the bottom to the top", {.placeholder = "NAME", .identifies = true}},
      {"show", shown, Fixed, "What is coloured: exponent, exponent2 to exponent6, sum, dimension, period or error",
       {.words = {showNames.begin(), showNames.end()}, .placeholder = "exponent"}},
      {"dt", flowStep, Linear, "A flow's time step; auto halves it until the exponents stop moving",
       {.bounds = {1e-30, 1e30}, .words = {"auto"}, .placeholder = "auto"}},
      {"warmup", warmupSteps, Count,
       "Steps left out of the sum; a tenth of the iterations, or with auto up to a third",
       {.bounds = {0, maxIterations}, .surveyed = false}},
      {"iterations", iterations, Count,
       "Steps per orbit, the warmup included; auto takes as many as the view needs",
       {.bounds = {1, maxIterations}, .words = {"auto"}, .placeholder = "auto", .surveyed = false}},
      {"precision", precision, Fixed, "f64 or f32", {.words = {"f64", "f32"}, .surveyed = false}},
      {"size", sizeAccess, Fixed, "In pixels; with a third number, a volume's voxels", {.group = "Picture"}},
      {"fit", fit, Unstored, "At a new aspect ratio, crop or extend keeps the proportions",
       {.words = {fitNames.begin(), fitNames.end()}, .placeholder = "stretch", .group = "Picture"}},
      {"samples", sampleCount, Fixed,
       "Take N x N samples per pixel; auto takes up to 8 x 8, where they show",
       {.bounds = {1, maxSamples}, .words = {"auto"}, .group = "Picture"}},
      {"palette", wholePalette, Colour,
       "A built-in or saved palette, any file with one, or another program's gradient",
       {.placeholder = "NAME|FILE", .group = "Picture"}},
      {"gradient", gradientOn<true, true>, Unstored,
       "Put a palette's or a file's gradient on order and chaos",
       {.placeholder = "NAME|FILE", .group = "Gradients"}},
      {"order_gradient", gradientOn<true, false>, Unstored, "The same, on order alone",
       {.placeholder = "NAME|FILE", .group = "Gradients"}},
      {"chaos_gradient", gradientOn<false, true>, Unstored, "The same, on chaos alone",
       {.placeholder = "NAME|FILE", .group = "Gradients"}},
      {"range", paletteRange, Unstored,
       "The exponents, in bits, at the palette's two ends, as in -2:1; auto suits them to the view",
       {.words = {"auto"}, .placeholder = "auto", .group = "Picture"}},
      {"contrast", eachSide<&Gradient::contrast>, Unstored,
       "Above 1, more colours near zero; one number, or order's and chaos's",
       {.placeholder = "C[:C]", .group = "Picture"}},
      {"equalise", eachSide<&Gradient::equalise>, Unstored,
       "At 1, each colour covers as much of the view as any other; 0 is off",
       {.placeholder = "E[:E]", .group = "Gradients"}},
      {"repeat", eachSide<&Gradient::repeat>, Unstored, "How many times the colours run over the range",
       {.placeholder = "N[:N]", .group = "Gradients"}},
      {"offset", eachSide<&Gradient::offset>, Unstored, "Shift the colours along; 1 is a whole cycle",
       {.placeholder = "S[:S]", .group = "Gradients"}},
      {"reverse", whichSides<&Gradient::reverse>, Unstored,
       "Run the colours backwards: none, order, chaos or both",
       {.words = {sideNames.begin(), sideNames.end()}, .group = "Gradients"}},
      {"mirror", whichSides<&Gradient::mirror>, Unstored,
       "Repeat there and back, with no seam: none, order, chaos or both",
       {.words = {sideNames.begin(), sideNames.end()}, .group = "Gradients"}},
      {"neutral", member<Type::Number, &Scene::palette, &Palette::neutral>, Unstored,
       "Give exponents within this many bits of zero one colour",
       {.bounds = {0, maxGradientRange}, .group = "Gradients"}},
      {"neutral_colour", neutralColourAccess, Unstored, "The colour of that band", {.group = "Gradients"}},
      {"relief", member<Type::Number, &Scene::lighting, &Lighting::relief>, Linear,
       "Light the ordered regions as a surface this steep; try 1", {.bounds = {0, maxRelief}, .group = "Light"}},
      {"light_angle", member<Type::Number, &Scene::lighting, &Lighting::angle>, Linear,
       "Where the light comes from, in degrees anticlockwise from the right", {.group = "Light"}},
      {"light_height", member<Type::Number, &Scene::lighting, &Lighting::height>, Linear,
       "The light's height over the picture, in degrees", {.bounds = {0, 90}, .group = "Light"}},
      {"gloss", member<Type::Number, &Scene::lighting, &Lighting::gloss>, Linear,
       "From 0, matt, to 1, with sharp highlights", {.bounds = {0, 1}, .group = "Light"}},
      {"metal", member<Type::Number, &Scene::lighting, &Lighting::metal>, Linear,
       "From 0, paint, to 1, polished metal", {.bounds = {0, 1}, .group = "Light"}},
      {"look", volumeLook, Fixed, "glass, which gathers light from deep within, or solid",
       {.words = {lookNames.begin(), lookNames.end()}, .placeholder = "glass", .group = "Volume"}},
      {"level", volumeOption<double, &VolumeView::level, &SurveyMark::level>, Linear,
       "There is matter where the exponent is below this many bits",
       {.bounds = {-maxLevel, maxLevel}, .words = {"auto"}, .placeholder = "auto", .group = "Volume"}},
      {"density", volumeOption<double, &VolumeView::density, &SurveyMark::density>, Linear,
       "How strongly glass absorbs; try 40",
       {.bounds = {0, maxDensity}, .words = {"auto"}, .placeholder = "auto", .group = "Volume"}},
      {"steps", volumeSteps, Linear, "A ray's steps over the box's diagonal",
       {.bounds = {1, maxVolumeSteps}, .placeholder = "600", .group = "Volume"}},
      {"eye", volumeOption<VolumePoint, &VolumeView::eye, &SurveyMark::eye>, Viewpoint,
       "Where the camera is: up, across and depth, as in A,B,C",
       {.words = {"auto"}, .placeholder = "auto", .group = "Volume"}},
      {"target", volumeOption<VolumePoint, &VolumeView::target>, Viewpoint, "The point that it looks at",
       {.words = {"centre"}, .placeholder = "centre", .group = "Volume"}},
      {"turn", volumeNumber<&VolumeView::turn>, Viewpoint, "Take the eye round the target, in degrees",
       {.placeholder = "0", .group = "Volume"}},
      {"fov", volumeNumber<&VolumeView::fov>, Viewpoint, "The degrees of view across the picture's shorter side",
       {.bounds = {0.01, 160}, .placeholder = "30", .group = "Volume"}},
      {"cut", volumeOption<double, &VolumeView::cut>, Linear,
       "Cut the box at this value of the third axis, and show the flat picture there",
       {.words = {"none"}, .placeholder = "none", .group = "Volume"}},
      {"unit", figureUnit, Kept, "Of exponents in figures, printed values and CSV: bits or nats",
       {.words = {"bits", "nats"}, .placeholder = "bits", .group = "Figure"}},
      {"title", figureLabel<&FigureStyle::title>, Kept, "An SVG figure's title; an empty one is none, and auto its own",
       {.placeholder = "TEXT", .group = "Figure"}},
      {"xlabel", figureLabel<&FigureStyle::xLabel>, Kept, "The same, for the label of its bottom axis",
       {.placeholder = "TEXT", .group = "Figure"}},
      {"ylabel", figureLabel<&FigureStyle::yLabel>, Kept, "The same, for its left axis",
       {.placeholder = "TEXT", .group = "Figure"}},
      {"bar_label", figureLabel<&FigureStyle::barLabel>, Kept, "The same, for its colour bar or legend",
       {.placeholder = "TEXT", .group = "Figure"}},
      {"yrange", figureRange<&FigureStyle::yRange>, Kept, "The ends of a curve's left axis, in its unit, as in -1:1",
       {.words = {"auto"}, .placeholder = "auto", .group = "Curve"}},
      {"diagram", figureDiagram, Kept, "Draw the bifurcation diagram above a curve, which is the default", {.group = "Curve"}},
      {"diagram_label", figureLabel<&FigureStyle::diagramLabel>, Kept, "The label of the diagram's left axis",
       {.placeholder = "TEXT", .group = "Curve"}},
      {"diagram_range", figureRange<&FigureStyle::diagramRange>, Kept, "The ends of that axis",
       {.words = {"auto"}, .placeholder = "auto", .group = "Curve"}},
  };
  // clang-format on
  return table;
}

Fit fitOf(const Edits& edits) {
  return edits.contains("fit") ? static_cast<Fit>(indexOfName(textOf(edits.at("fit")), fitNames, "a fit"))
                               : Fit::Stretch;
}

Scene edited(Scene scene, const Edits& edits) {
  const bool wasVolume = isVolume(scene);
  for (const Setting& setting : sceneSettings()) {
    const auto edit = edits.find(setting.key);
    if (edit != edits.end()) blaming(setting.key, [&] { setting.access.set(scene, edit->second, edits); });
  }
  arrangeAxes(scene, axisWishesIn(scene, edits));
  suitToAxes(scene, wasVolume, edits);
  return scene;
}

}  // namespace lyapunov
