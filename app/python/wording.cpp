#include "app/python/wording.hpp"

#include <algorithm>
#include <charconv>
#include <lyapunov/settings.hpp>

namespace lyapunov::python {
namespace {

bool isNumber(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

std::string literalOf(const std::string& text, char separator) {
  std::string numbers;
  for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + 1) {
    end = text.find(separator, begin);
    const std::string part = text.substr(begin, end - begin);
    if (!isNumber(part)) return '"' + text + '"';
    numbers += (begin == 0 ? "" : ", ") + part;
  }
  return numbers == text ? text : "(" + numbers + ")";
}

}  // namespace

std::string keywordWords(const std::string& key, const std::string& value) {
  if (value.empty()) return key;
  if (key == "output") return literalOf(value, 0);
  const auto info = std::ranges::find(api::settingTable(), key, &api::SettingInfo::key);
  if (info == api::settingTable().end()) return key + "=" + literalOf(value, 0);
  if (info->kind != api::SettingInfo::Kind::Named) return key + "=" + literalOf(value, info->separator);
  const std::size_t equals = value.find('=');
  return key + "={\"" + value.substr(0, equals) +
         "\": " + literalOf(value.substr(equals + 1), info->separator) + "}";
}

}  // namespace lyapunov::python
