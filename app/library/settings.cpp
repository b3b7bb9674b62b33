#include "engine/scene/settings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <lyapunov/control.hpp>
#include <lyapunov/settings.hpp>

#include "engine/base/text.hpp"

namespace lyapunov::api {
namespace {

using Kind = SettingInfo::Kind;

std::pair<Kind, char> formOf(lyapunov::Setting::Type type) {
  using Type = lyapunov::Setting::Type;
  switch (type) {
    case Type::Flag:
      return {Kind::Flag, 0};
    case Type::Count:
      return {Kind::Whole, 0};
    case Type::Size:
      return {Kind::Whole, 'x'};
    case Type::Number:
      return {Kind::Number, 0};
    case Type::Range:
    case Type::NumberOrRange:
    case Type::AnyAmount:
      return {Kind::Number, ':'};
    case Type::Point:
      return {Kind::Number, ','};
    case Type::Numbers:
      return {Kind::Named, ':'};
    case Type::Palette:
      return {Kind::Path, 0};
    default:
      return {Kind::Text, 0};
  }
}

}  // namespace

const std::vector<SettingInfo>& settingTable() {
  static const std::vector<SettingInfo> table = [] {
    std::vector<SettingInfo> all{
        {"scene", Kind::Path, "Start from a .toml scene, a file that Lyapunov made, or a Fractint .par file"},
        {"preset", Kind::Text, "Start from a built-in scene"},
        {"entry", Kind::Text, "The entry of a .par file"}};
    for (const lyapunov::Setting& setting : sceneSettings()) {
      const auto [kind, separator] = formOf(setting.access.type);
      const std::vector<std::string_view>& words = setting.details.words;
      all.push_back({setting.key, kind, setting.help, separator, {words.begin(), words.end()}});
    }
    all.insert(all.end(), {{"palette_entry", Kind::Text, "The gradient of a .ugr file"},
                           {"backend", Kind::Text, "auto, cpu, opencl, vulkan, or a device, as in vulkan:1"},
                           {"threads", Kind::Whole, "Processor threads; one per core if not given"},
                           {"cycle_exit", Kind::Flag, "Skip the rest of an orbit that repeats exactly"}});
    return all;
  }();
  return table;
}

const SettingInfo& settingInfo(const std::string& key) {
  const auto found = std::ranges::find(settingTable(), key, &SettingInfo::key);
  if (found != settingTable().end()) return *found;
  throw Error(Error::Kind::BadInput,
              fmt::format("{}: there is no such setting; {}", key,
                          nameAdvice(key, namesOf(settingTable(), &SettingInfo::key))));
}

Setting::Setting(std::string name, std::initializer_list<double> numbers) : key(std::move(name)) {
  const char separator = settingInfo(key).separator;
  text = fmt::to_string(fmt::join(numbers, std::string(1, separator != 0 ? separator : ':')));
}

}  // namespace lyapunov::api
