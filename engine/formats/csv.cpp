#include "engine/formats/csv.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

/// Text on one line, quoted as RFC 4180 has it. An apostrophe keeps a spreadsheet from running it as a
/// formula.
std::string csvText(std::string text) {
  for (char& character : text) character = static_cast<unsigned char>(character) < ' ' ? ' ' : character;
  if (trimmed(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"#") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

}  // namespace

std::string curveToCsv(const CurveValues& curve) {
  const FigureStyle& style = curve.scene.figure;
  const std::string label = style.xLabel.value_or("");
  std::string csv = csvText(label.empty() ? curve.axis.text() : label);
  for (const auto& [show, values] : curve.channels) {
    csv += fmt::format(",{}", showNames.at(static_cast<std::size_t>(show)));
    if (hasUnit(show))
      csv += fmt::format("_{}_per_{}", nameOf(style.unit), isFlow(curve.scene) ? "time" : "step");
  }
  for (std::size_t row = 0; row < curve.at.size(); ++row) {
    csv += fmt::format("\n{}", curve.at[row]);
    for (const auto& [show, values] : curve.channels)
      csv += fmt::format(",{}", values[row] * unitFactor(style.unit, show));
  }
  return csv + '\n';
}

}  // namespace lyapunov
