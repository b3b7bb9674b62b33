#include "app/explorer/model/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "engine/base/error.hpp"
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

std::string exponentText(double exponent) {
  const char* sign = exponent < 0 ? "−" : "+";
  return std::isinf(exponent) ? fmt::format("{}∞", sign) : fmt::format("{}{:.4f}", sign, std::abs(exponent));
}

std::string rateText(double rate, const Frame& frame) {
  constexpr double mostDecimals = 17;
  const double pixel = std::min(std::abs(frame.view.a.span()), std::abs(frame.view.b.span())) /
                       std::max(frame.size.width, frame.size.height);
  const double decimals = std::max(0.0, std::ceil(-std::log10(pixel)));
  if (decimals > mostDecimals) return fmt::format("{}", rate);
  return fmt::format("{:.{}f}", rate, static_cast<int>(decimals));
}

std::string plainMessage(const std::exception& error) {
  const auto* known = dynamic_cast<const Error*>(&error);
  if (known != nullptr && known->parts().inFile) return messageOf(error, keyWords);
  const bool atControl = known != nullptr && !known->parts().setting.empty() && known->parts().place.empty();
  return atControl ? capitalised(messageOf(known->about(""), controlWords)) : messageOf(error, controlWords);
}

}  // namespace lyapunov::explorer
