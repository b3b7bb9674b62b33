#include "app/library/request.hpp"

#include "engine/base/text.hpp"
#include "engine/io/scene_request.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov::api {
namespace {

void takeSetting(const Setting& setting, SceneRequest& request, Means& means) {
  const auto& [key, text] = setting;
  if (settingInfo(key).kind == SettingInfo::Kind::Path) blaming(key, [&] { refuseZeroByte(setting.text); });
  if (key == "scene") {
    request.file = text;
  } else if (key == "backend") {
    means.backend = text;
  } else if (key == "threads") {
    means.threads = parseThreads(text);
  } else if (key == "cycle_exit") {
    means.cycleExit = parseFlag(key, text);
  } else {
    request.given.push_back({key, text});
  }
}

}  // namespace

Request requestOf(const Settings& settings, Session& session, const Control& control) {
  for (const Setting& setting : settings) settingInfo(setting.key);
  return session.run({.threads = 1}, [&] {
    const auto warn = [&](const std::string& note) {
      if (control.warn) control.warn(note);
    };
    SceneRequest asked;
    Means means;
    for (const Setting& setting : settings) takeSetting(setting, asked, means);
    static const Scene usual = following({});
    Request request{requestedScene(asked, usual, warn, session.words()), means};
    refuseFlatStart(request.scene);
    for (const std::string& note : idleSettings(asked, request.scene, session.words())) warn(note);
    return request;
  });
}

Settings settingsOf(const Scene& scene) {
  Settings settings;
  for (const lyapunov::Setting& setting : sceneSettings()) {
    const std::string& key = setting.key;
    // With its range given, a palette no longer follows the view.
    if (setting.motion == lyapunov::Setting::Motion::Unstored && key != "range") continue;
    const Value value = setting.in(scene);
    if (value == Value() || !idleSettings({.given = {{key}}}, scene, plainWords).empty()) continue;
    if (setting.access.type != lyapunov::Setting::Type::Numbers) settings.emplace_back(key, textOf(value));
    for (const auto& named : amountsIn(value)) settings.emplace_back(key, textOf(Amounts{named}));
  }
  return settings;
}

void refuseZeroByte(const std::string& path) {
  if (path.find('\0') != std::string::npos) throw badInput("a file's name cannot have a zero byte in it");
}

}  // namespace lyapunov::api
