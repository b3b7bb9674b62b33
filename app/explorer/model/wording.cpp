#include "app/explorer/model/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "app/explorer/model/numbers.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/volume.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov::explorer {
namespace {

std::string capitalised(std::string text) {
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

/// A setting as the window's control for it.
std::string controlWords(const Mention& mention) {
  if (mention.setting == "precision") return mention.value + " in the Devices tab";
  if (mention.setting == "x0") return "Start in the Map tab";
  if (mention.setting == "dt") return "Time step in the Map tab";
  if (mention.setting == "output") return plainWords({"the file name", mention.value});
  return capitalised(plainWords(mention));
}

/// A file that is refused is mended in the file.
std::string keyWords(const Mention& mention) {
  const auto& [key, value] = mention;
  if (value.empty()) return key;
  if (key == "param") return fmt::format("param = {{ {} }}", value);
  return fmt::format("{} = {}", key,
                     std::isdigit(static_cast<unsigned char>(value[0])) != 0 ? value : tomlText(value));
}

}  // namespace

std::string exponentText(double bits, Unit unit) {
  const double exponent = bits * unitFactor(unit);
  const char* sign = exponent < 0 ? "−" : "+";
  const double size = std::abs(exponent);
  if (std::isinf(size)) return fmt::format("{}∞", sign);
  return size > 0 && size < 0.1 ? fmt::format("{}{:#.4g}", sign, size) : fmt::format("{}{:.4f}", sign, size);
}

std::string axisLabel(const NumberName& axis) { return axis == NumberName() ? "nothing" : axis.text(); }

std::string showTitle(Show show) {
  if (show == Show::Exponent) return "Largest exponent";
  if (show < Show::Sum) return fmt::format("Exponent {}", static_cast<int>(show) + 1);
  if (show == Show::Sum) return "Sum of the exponents";
  return show == Show::Error ? "Standard error" : capitalised(showSymbol(show));
}

std::string showSymbol(Show show) {
  if (show == Show::Exponent) return "λ";
  if (show < Show::Sum) return fmt::format("λ{}", static_cast<int>(show) + 1);
  return std::string(showNames.at(static_cast<int>(show)));
}

std::string shownText(Show show, double value, Unit unit) {
  const char* suffix = unit == Unit::Nats && hasUnit(show) ? " nats" : "";
  if (show <= Show::Sum) return exponentText(value, unit) + suffix;
  if (value == INFINITY) return "escapes";
  if (show == Show::Period) return value > 0 ? fmt::format("{:.0f}", value) : "none";
  return fmt::format("{:.4g}{}", value * unitFactor(unit, show), suffix);
}

std::string subjectText(const Scene& scene) {
  if (usesPattern(scene)) return lyapunov::patternText({scene.pattern, scene.forcing});
  return std::string(mapNameOf(scene).value_or("system"));
}

std::string rateText(double rate, const Frame& frame) {
  constexpr double mostDecimals = 17;
  const double pixel = std::min(std::abs(frame.view.a.span()), std::abs(frame.view.b.span())) /
                       std::max(frame.size.width, frame.size.height);
  const double decimals = std::max(0.0, std::ceil(-std::log10(pixel)));
  if (decimals > mostDecimals) return fmt::format("{}", rate);
  return fmt::format("{:.{}f}", rate, static_cast<int>(decimals));
}

std::string zoomText(double zoom) {
  const double power = std::floor(std::log10(zoom));
  const double unit = std::pow(10, power - 2);
  if (power >= 9) return fmt::format("{:.3g}e{}×", zoom / unit / 100, power);
  return (power >= 2 ? groupedDigits(std::round(zoom / unit) * unit) : fmt::format("{:.3g}", zoom)) + "×";
}

double parseZoom(std::string_view typed) {
  std::string_view number = trimmed(typed);
  for (const std::string_view times : {"×", "x", "X"}) {
    if (number.ends_with(times)) number.remove_suffix(times.size());
  }
  // Commas that stand where `zoomText` puts them are no decimal commas.
  std::string plain(number);
  std::erase(plain, ',');
  const bool digits = !plain.empty() && plain.find_first_not_of("0123456789") == std::string::npos;
  if (digits && groupedDigits(parseNumber("Zoom", plain)) == number) number = plain;
  return parseNumber("Zoom", number);
}

std::string placeName(const Scene& scene, double zoom) {
  constexpr std::size_t longestPattern = 40;
  constexpr double leastNamedZoom = 1.2;
  std::string pattern = subjectText(scene).substr(0, longestPattern);
  if (isVolume(scene)) pattern += scene.volume.look == Look::Glass ? " glass" : " solid";
  if (zoom < leastNamedZoom) return pattern;
  const Frame tenths{scene.view, {10, 10}};
  return fmt::format("{} {} at {}, {}", pattern, zoomText(zoom), rateText(scene.view.a.centre(), tenths),
                     rateText(scene.view.b.centre(), tenths));
}

std::string plainMessage(const std::exception& error) {
  const auto* known = dynamic_cast<const Error*>(&error);
  if (known != nullptr && known->parts().inFile) return messageOf(error, keyWords);
  const bool atControl = known != nullptr && !known->parts().setting.empty() && known->parts().place.empty();
  return atControl ? capitalised(messageOf(known->about(""), controlWords)) : messageOf(error, controlWords);
}

}  // namespace lyapunov::explorer
