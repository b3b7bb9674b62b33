#include "app/explorer/model/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <string_view>
#include <utility>

namespace lyapunov::explorer {
namespace {

/// The engine's advice for the command line, and the same for the window.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> windowAdvice{{
    {"use --precision f64, ", "use f64 in the Devices tab, "},
    {"widen the range or lower --size", "zoom out, or export with a smaller Size or fewer Samples"},
    {"use --precision f32 or another device", "choose f32 or another device in the Devices tab"},
    {"use --warmup 1 or another --x0", "raise Warmup or change Start in the Map tab"},
    {", or add --warmup 0", ""},
    {"--iterations includes", "Iterations includes"},
    {" with --samples ", " with Samples at "},
    {"add -o NAME.tif", "end the name in .tif"},
}};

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
  std::string message = error.what();
  for (const auto& [typed, shown] : windowAdvice) {
    if (const std::size_t at = message.find(typed); at != std::string::npos)
      message.replace(at, typed.size(), shown);
  }
  const std::size_t colon = message.find(": ");
  if (!(message.starts_with("--") || message.starts_with("-o: ")) || colon == std::string::npos)
    return message;
  message.erase(0, colon + 2);
  message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
  return message;
}

}  // namespace lyapunov::explorer
