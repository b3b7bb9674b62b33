#include "engine/io/scene_request.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/colour/size_palettes.hpp"
#include "engine/io/open.hpp"
#include "engine/io/presets.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

OpenedScene startingScene(const SceneRequest& request, std::optional<Size> parScreen, const Scene& fallback) {
  const std::optional<std::string> preset = request.text("preset");
  const std::optional<std::filesystem::path>& file = request.file;
  if (!file) {
    if (request.has("entry")) throw badSetting("entry", "it needs a Fractint .par file to choose from");
    return {preset ? presetScene(*preset) : fallback};
  }
  if (preset) throw badSetting("preset", "{} is a scene too; give one or the other", file->string());
  if (std::error_code unknown;
      !file->has_extension() && !file->has_parent_path() && !std::filesystem::exists(*file, unknown)) {
    const std::vector<Preset> builtIn = presets();
    if (const auto near = nearName(file->string(), namesOf(builtIn, &Preset::name))) {
      throw badInput("{}: there is no such file", file->string())
          .advise("the nearest built-in scene is {}", {{"preset", std::string(*near)}});
    }
  }
  return readScene(*file, {request.text("entry"), parScreen});
}

std::string rangeOrderOf(const SceneRequest& request) {
  std::string order;
  for (const auto& [key, text] : request.given) {
    order += key == "param" || key == "start" ? fmt::format("{}:{} ", key, trimmed(split(text, '=').front()))
                                              : key + " ";
  }
  return order;
}

/// The setting `a` is a rate, even in a system that has a parameter of that name.
void refuseParameterAsRate(const SceneRequest& request, const Scene& scene) {
  for (char letter = 'A'; letter < 'A' + letterCount; ++letter) {
    const NumberName rate = NumberName::rate(letter);
    const std::optional<std::string> text = request.text(rate.key());
    if (!text || amountOf(scene, {NumberName::Kind::Parameter, rate.key()}) == Amount() ||
        uses(scene, rate) || isPlainMap(scene, systemOf(scene)))
      continue;
    throw badSetting(rate.key(), "it sets the rate {}, which this system does not use", letter)
        .advise("for its parameter write {}", {{"param", rate.key() + "=" + *text}});
  }
}

/// Each period finds its colour by its place along the gradient, which these settings move.
void refuseShiftedPeriods(const Edits& edits, const Scene& scene) {
  if (scene.show != Show::Period) return;
  Scene usual = scene;
  usual.palette = periodPalette();
  if (scene.palette.chaos.colours != usual.palette.chaos.colours) return;
  for (const char* key : {"range", "contrast", "equalise", "repeat", "offset", "reverse"}) {
    const Setting& setting = *std::ranges::find(sceneSettings(), std::string_view(key), &Setting::key);
    if (!edits.contains(key) || setting.in(scene) == setting.in(usual)) continue;
    throw badSetting(key, "each period has a colour of its own, and this would give it another's")
        .advise("leave it out, or colour periods along a gradient, as with {}", {{"palette", "viridis"}});
  }
}

/// When the ranges that were typed find the directions taken, it is the scene's own that need values.
void refuseInheritedRanges(const SceneRequest& request, const Scene& scene) {
  const std::string order = fmt::format(" {}", rangeOrderOf(request));
  const auto isTyped = [&](const NumberName& number) {
    const std::string word =
        number.kind == NumberName::Kind::Rate ? number.key() : number.key() + ":" + number.name;
    return order.find(" " + word + " ") != std::string::npos || (number.text() == "x0" && request.has("x0"));
  };
  std::vector<std::string> ranges;
  std::vector<Mention> fixes;
  std::string blamed;
  for (const NumberName& number : numberNames(scene)) {
    const Amount amount = amountOf(scene, number);
    const auto* range = std::get_if<Range>(&amount);
    if (range == nullptr || !uses(scene, number)) continue;
    ranges.push_back(number.text());
    if (isTyped(number)) {
      blamed = number.key();
    } else {
      const std::string name = number.kind == NumberName::Kind::Rate ? "" : number.name + "=";
      fixes.push_back({number.key(), fmt::format("{}{:.15g}", name, range->centre())});
    }
  }
  if (blamed.empty() || ranges.size() <= 3 || ranges.size() > fixes.size() + 3) return;
  // Two that are typed make a picture, and three a volume.
  fixes.resize(std::min(fixes.size(), ranges.size() - 2));
  const std::vector<std::string_view> places(fixes.size(), "{}");
  throw badSetting(blamed, "{} and {} all have ranges, and a volume has three directions",
                   fmt::join(ranges.begin(), ranges.end() - 1, ", "), ranges.back())
      .advise(fmt::format("fix {}, as in {}", fixes.size() == 1 ? "one" : "the scene's own",
                          fmt::join(places, " ")),
              fixes);
}

/// Whether the size alone has moved the view, by enough to be seen.
bool showsOtherGround(const Scene& own, const Scene& scene) {
  constexpr double unnoticedShift = 0.02;
  return scene.view == own.view && !isVolume(scene) &&
         stretchShift(own.view, own.size, scene.size) > unnoticedShift;
}

/// Whether a range that was fixed to suit a deep view has given way to one that leaves it dark.
bool losesFittedRange(const Scene& own, const Scene& scene) {
  return !own.survey.range && isSigned(own.show) && own.show == scene.show &&
         fittedExposure(own.palette) != Exposure{} && fittedExposure(scene.palette) == Exposure{};
}

Edits editsOf(const SceneRequest& request) {
  Edits edits;
  const std::optional<std::string> entry = request.text("palette_entry");
  bool entryUsed = false;
  for (const Setting& setting : sceneSettings()) {
    const std::string& key = setting.key;
    const std::optional<std::string> text = request.text(key);
    if (!text) continue;
    Value& value = edits[key] = parseValue(setting, *text);
    if (setting.access.type == Setting::Type::Flag) value = parseFlag(key, *text);
    if (setting.access.type == Setting::Type::Palette) {
      const bool takesEntry = entry && extensionOf(*text) == ".ugr";
      entryUsed = entryUsed || takesEntry;
      const auto open = [&] { return openPalette(takesEntry ? *text + "#" + *entry : *text); };
      value = key == "palette" ? open() : blaming(key, open);
    }
    if (auto* amounts = std::get_if<Amounts>(&value)) {
      std::for_each(request.given.rbegin(), request.given.rend(), [&](const auto& each) {
        if (each.setting == setting.key) amounts->merge(amountsIn(parseValue(setting, each.value)));
      });
    }
  }
  if (entry && !entryUsed) throw badSetting("palette_entry", "it needs a .ugr file to choose from");
  edits[rangeOrderKey] = rangeOrderOf(request);
  return edits;
}

}  // namespace

std::optional<std::string> SceneRequest::text(std::string_view key) const {
  const auto last = std::ranges::find(given.rbegin(), given.rend(), key, &Mention::setting);
  return last == given.rend() ? std::nullopt : std::optional(last->value);
}

std::span<const std::string_view> requestKeys() {
  static const std::vector<std::string_view> keys = [] {
    std::vector<std::string_view> all = namesOf(sceneSettings(), &Setting::key);
    all.insert(all.end(), {"preset", "entry", "palette_entry"});
    return all;
  }();
  return keys;
}

bool parseFlag(std::string_view key, std::string_view text) {
  if (text != "true" && text != "false") throw badSetting(key, "'{}' is neither true nor false", text);
  return text == "true";
}

int parseThreads(std::string_view text) {
  constexpr int most = 4096;
  const int threads = blaming("threads", [&] { return parseInt("", text); });
  requireWithin("threads", threads, 1, most);
  return threads;
}

OpenedScene editedScene(const SceneRequest& request, const Scene& fallback, const Warn& warn,
                        const std::function<Wording>& wording) {
  const Edits edits = editsOf(request);
  std::optional<Size> parScreen;
  if (edits.contains("size") && std::holds_alternative<Size>(edits.at("size")) &&
      fitOf(edits) == Fit::Stretch)
    parScreen = std::get<Size>(edits.at("size"));
  OpenedScene opened = startingScene(request, parScreen, fallback);
  for (const std::string& note : opened.notes) warn(note);
  const Scene own = std::exchange(opened.scene, edited(opened.scene, edits));
  if (!request.has("fit") && showsOtherGround(own, opened.scene)) {
    warn(
        fmt::format("{} is rotated or skewed, so at {} it shows other ground than at its own {}; add {} or "
                    "{} to keep the picture",
                    request.file ? request.file->string() : "the view", sizeText(opened.scene.size),
                    sizeText(own.size), wording({"fit", "extend"}), wording({"fit", "crop"})));
  }
  if (request.has("palette") && !request.has("range") && losesFittedRange(own, opened.scene)) {
    const Range range{-own.palette.order.range, own.palette.chaos.range};
    warn(fmt::format("{} replaces the scene's narrow range too; add {} to keep it, or {}",
                     wording({"palette"}), wording({"range", textOf(range)}), wording({"range", "auto"})));
  }
  refuseShiftedPeriods(edits, opened.scene);
  opened.located = [edits, inFile = opened.located](const Error& error) {
    return edits.contains(error.parts().setting) ? error : inFile(error);
  };
  return opened;
}

Scene requestedScene(const SceneRequest& request, const Scene& fallback, const Warn& warn,
                     const std::function<Wording>& wording) {
  const OpenedScene opened = editedScene(request, fallback, warn, wording);
  if (!opened.scene.axes.spare.empty()) refuseInheritedRanges(request, opened.scene);
  Scene scene = opened.validScene();
  refuseParameterAsRate(request, scene);
  return scene;
}

std::vector<std::string> idleSettings(const SceneRequest& request, const Scene& scene,
                                      const std::function<Wording>& wording) {
  const bool hasRate = usesPattern(scene);
  std::vector<std::string> notes;
  const auto note = [&](const std::string& key, bool idle, const std::string& cause) {
    if (idle && request.has(key))
      notes.push_back(fmt::format("{} has no effect, since {}", wording({key}), cause));
  };
  for (char letter = 'A'; letter < 'A' + letterCount; ++letter) {
    const NumberName rate = NumberName::rate(letter);
    note(rate.key(), request.has(rate.key()) && !uses(scene, rate),
         hasRate ? fmt::format("the pattern has no {}", letter) : "the system has no r");
  }
  note("pattern", !hasRate && scene.pattern != "AB", "the system has no r");
  note("dt", !isFlow(scene), "a map has no time step");
  note("seed", scene.forcing != Forcing::Random, "the pattern is not random");
  note("morph_to", scene.morph == 0, wording({"morph"}) + " is 0");
  for (const char* key : {"light_angle", "light_height", "gloss", "metal"})
    note(key, !scene.lighting.isOn() && !isVolume(scene), wording({"relief"}) + " is 0");
  note("relief", isVolume(scene), "a volume is always lit");
  note("density", isVolume(scene) && scene.volume.look == Look::Solid, "the look is solid");
  for (const Setting& setting : sceneSettings()) {
    if (setting.details.group != "Volume") continue;
    note(setting.key, !isVolume(scene), "only a scene with three ranges is a volume");
    note(setting.key, scene.volume.layers != 0, "voxels hold exponents, and are not a picture");
  }
  return notes;
}

}  // namespace lyapunov
