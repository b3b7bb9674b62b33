#include <fmt/format.h>

#include "engine/base/printable.hpp"
#include "engine/formats/svg/svg_text.hpp"
#include "engine/scores/speed_chart.hpp"

namespace lyapunov {
namespace {

// In pixels.
constexpr int chartWidth = 860;
constexpr int chartMargin = 20;
constexpr int barsLeft = 310;
constexpr int barsWidth = 400;
constexpr int barPitch = 38;
constexpr int barHeight = 20;
constexpr int headingHeight = 30;

constexpr std::string_view mutedText = R"( font-size="11" fill="#626875")";
constexpr std::string_view strongText = R"( font-weight="bold")";

/// Cut to so many columns, with all of it in a tooltip.
std::string chartText(double x, int y, std::string_view words, std::string_view style, int columns = 200) {
  const std::string whole = printable(words);
  const bool fits = fmt::format("{:.{}}", whole, columns) == whole;
  return fmt::format(
      "<text x=\"{:.1f}\" y=\"{}\"{}>{}</text>\n", x, y, style,
      fits ? xmlEscaped(whole)
           : fmt::format("{}…<title>{}</title>", xmlEscaped(fmt::format("{:.{}}", whole, columns - 1)),
                         xmlEscaped(whole)));
}

double chartX(double place) { return barsLeft + place * barsWidth; }

std::string barSvg(const SpeedChart::Bar& bar, int top) {
  const int barTop = top + (barPitch - barHeight) / 2;
  const auto rectangle = [&](double length, std::string_view more) {
    return fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\" fill=\"{}\"{}/>\n", barsLeft,
                       barTop, length * barsWidth, barHeight, bar.marked ? "#e9a820" : "#4f7fd6", more);
  };
  std::string svg = chartText(chartMargin, top + 16, bar.device, "", 36) +
                    chartText(chartMargin, top + 30, bar.detail, mutedText, 48) + rectangle(bar.length, "");
  if (bar.floor) {
    svg += rectangle(*bar.floor, R"( opacity="0.2")") +
           fmt::format("<path class=\"floor\" d=\"M{:.1f} {}v{}\" stroke=\"#1c1f27\" stroke-width=\"2\"/>\n",
                       chartX(*bar.floor), barTop - 3, barHeight + 6);
  }
  const double right = chartWidth - chartMargin;
  return svg + chartText(right, top + 16, bar.score, fmt::format(R"({} text-anchor="end")", strongText)) +
         chartText(right, top + 30, bar.note, fmt::format(R"({} text-anchor="end")", mutedText));
}

}  // namespace

std::string speedChartSvg(const SpeedChart& chart) {
  std::string body = chartText(chartMargin, 32, chart.title, R"( font-size="17" font-weight="bold")", 80) +
                     chartText(chartMargin, 50, chart.caption, mutedText);
  int top = 56;
  for (const SpeedChart::Group& group : chart.groups) {
    body += chartText(chartMargin, top + 22, group.title, strongText, 110);
    top += headingHeight;
    const int height = barPitch * static_cast<int>(group.bars.size());
    for (const Tick& tick : chart.ticks) {
      body +=
          fmt::format("<path d=\"M{:.1f} {}v{}\" stroke=\"#dcdfe5\"/>\n", chartX(tick.value), top, height) +
          chartText(chartX(tick.value), top + height + 13, tick.label,
                    fmt::format(R"({} text-anchor="middle")", mutedText));
    }
    for (const SpeedChart::Bar& bar : group.bars) {
      body += barSvg(bar, top);
      top += barPitch;
    }
    top += 14;
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img"
     font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="13" fill="#1c1f27">
<title>{2}</title>
<rect width="{0}" height="{1}" rx="6" fill="#fff"/>
{3}</svg>
)",
                     chartWidth, top + chartMargin, xmlEscaped(chart.title), body);
}

}  // namespace lyapunov
