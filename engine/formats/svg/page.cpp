#include "engine/formats/svg/page.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/text.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/svg/svg_text.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {
namespace {

constexpr double toBaseline = 0.35 * Page::fontSize;  // From the middle of a digit.
constexpr double pageMargin = 5;

/// In Helvetica and its stand-ins, of which DejaVu Sans is the widest.
double widthOf(char32_t code) {
  const auto isAmong = [&](std::u32string_view some) { return some.find(code) != some.npos; };
  constexpr char32_t firstWideScript = 0x2000;
  if (isAmong(U" .,;:'/·ijl")) return 0.34 * Page::fontSize;
  if (isAmong(U"!()[]frt")) return 0.42 * Page::fontSize;
  if (isAmong(U"=+<>^~#-−≈")) return 0.84 * Page::fontSize;
  if (isAmong(U"MWmw%@") || (code >= firstWideScript && !isAmong(U"₀₁₂₃₄₅₆"))) return Page::fontSize;
  return ((code >= 'A' && code <= 'Z') || code == '&' || code > 0x7f ? 0.79 : 0.64) * Page::fontSize;
}

double widthOf(std::string_view text) {
  double width = 0;
  for (const char32_t code : codePointsOf(text)) width += widthOf(code);
  return width;
}

/// Breaks at the text's own line ends, and between clauses if it can, or else at a space.
std::vector<std::string> wrappedLines(std::string_view text, double room) {
  std::vector<std::string> lines;
  if (text.empty()) return lines;
  for (const std::string_view paragraph : split(text, '\n')) {
    for (std::u32string rest = codePointsOf(paragraph);;) {
      std::size_t fitting = 0;
      for (double width = 0; fitting < rest.size() && (width += widthOf(rest[fitting])) <= room;) ++fitting;
      std::size_t end = fitting == rest.size() ? fitting : rest.rfind(' ', fitting);
      if (end == rest.npos || end < fitting / 2) end = fitting;
      const std::size_t clause = rest.find_last_of(U",;", fitting - 1);
      if (fitting < rest.size() && clause != rest.npos && clause >= fitting / 3 && rest[clause + 1] == ' ')
        end = clause + 1;
      lines.push_back(utf8Of(rest.substr(0, end)));
      rest.erase(0, end + (rest[end] == ' ' ? 1 : 0));
      if (rest.empty()) break;
    }
  }
  return lines;
}

}  // namespace

std::vector<Tick> Page::ticksUp(Range range, double length) {
  return roundTicks(range.from, range.to, std::clamp(static_cast<int>(length / (2.2 * fontSize)), 5, 9));
}

std::vector<Tick> Page::ticksAcross(Range range, double length) {
  // As many as have room for their labels side by side.
  for (int most = 11;; --most) {
    std::vector<Tick> ticks = roundTicks(range.from, range.to, most);
    if (ticks.size() < 2) return ticks;
    const double pitch = (ticks[1].value - ticks[0].value) / std::abs(range.span()) * length;
    if (pitch >= widestLabel(ticks) + fontSize) return ticks;
  }
}

double Page::widestLabel(const std::vector<Tick>& ticks) {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, widthOf(tick.label));
  return widest;
}

void Page::include(FigurePoint point) {
  low_ = {std::min(low_.x, point.x), std::min(low_.y, point.y)};
  high_ = {std::max(high_.x, point.x), std::max(high_.y, point.y)};
}

void Page::box(const PageBox& box, std::string_view fill) {
  body_ +=
      fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}" stroke="black"/>)"
                  "\n",
                  box.corner.x, box.corner.y, box.size.x, box.size.y, fill);
  include({box.right(), box.bottom()});
}

void Page::image(const Image& picture, const PageBox& box) {
  // Pixels large enough to see are data, and are not to be smoothed over.
  const bool coarse = box.size.x > picture.size.width && box.size.y > picture.size.height;
  body_ += fmt::format(
      R"(<image x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" preserveAspectRatio="none"{} xlink:href="data:image/png;base64,)",
      box.corner.x, box.corner.y, box.size.x, box.size.y,
      coarse ? R"( image-rendering="optimizeSpeed" style="image-rendering:pixelated")" : "");
  body_ += base64(encodePng(picture));
  body_ += "\"/>\n";
  this->box(box);
}

void Page::line(FigurePoint from, FigurePoint direction, double length, std::string_view stroke) {
  body_ += fmt::format(R"(<line x1="{:.2f}" y1="{:.2f}" x2="{:.2f}" y2="{:.2f}" {}/>)"
                       "\n",
                       from.x, from.y, from.x + direction.x * length, from.y + direction.y * length, stroke);
}

void Page::placeText(FigurePoint at, std::string_view anchor, const PageLabel& label, bool turned) {
  body_ += fmt::format(R"(<text x="{:.2f}" y="{:.2f}" text-anchor="{}"{}{}>{}</text>)"
                       "\n",
                       at.x, at.y + toBaseline, anchor, label.symbol ? R"( font-style="italic")" : "",
                       turned ? fmt::format(R"x( transform="rotate(-90 {:.2f} {:.2f})")x", at.x, at.y) : "",
                       xmlEscaped(label.text));
  const double width = widthOf(label.text);
  const double before = anchor == "start" ? 0 : anchor == "end" ? width : width / 2;
  for (const FigurePoint corner : {FigurePoint{-before, -lineHeight / 2}, {width - before, lineHeight / 2}})
    include(turned ? FigurePoint{at.x + corner.y, at.y - corner.x}
                   : FigurePoint{at.x + corner.x, at.y + corner.y});
}

void Page::text(FigurePoint at, std::string_view anchor, std::string_view content) {
  if (!content.empty()) placeText(at, anchor, {std::string(content)}, false);
}

void Page::tickLabel(FigurePoint at, std::string_view anchor, const Tick& tick) {
  text(at, anchor, withMinusSigns(tick.label));
}

void Page::turnedLabel(FigurePoint at, double outwards, const PageLabel& label, double room) {
  const std::vector<std::string> lines = wrappedLines(label.text, room);
  if (outwards < 0) at.x -= lineHeight * (static_cast<double>(lines.size()) - 1);
  for (const std::string& part : lines) {
    placeText(at, "middle", {part, label.symbol}, true);
    at.x += lineHeight;
  }
}

void Page::bottomAxis(const PageBox& box, Range range, const PageLabel& label) {
  double y = box.bottom() + labelGap + fontSize / 2;
  add("<g id=\"bottom-axis\">\n");
  for (const Tick& tick : ticksAcross(range, box.size.x)) {
    line({box.x(range, tick.value), box.bottom()}, {0, 1}, tickLength);
    tickLabel({box.x(range, tick.value), y}, "middle", tick);
  }
  for (const std::string& part : wrappedLines(label.text, box.size.x))
    placeText({box.corner.x + box.size.x / 2, (y += lineHeight) + 2}, "middle", {part, label.symbol}, false);
  add("</g>\n");
}

void Page::leftAxis(std::string_view id, const PageBox& box, Range range, const PageLabel& label,
                    double labelsWidth) {
  const std::vector<Tick> ticks = ticksUp(range, box.size.y);
  add(fmt::format("<g id=\"{}\">\n", id));
  for (const Tick& tick : ticks) {
    line({box.corner.x, box.y(range, tick.value)}, {-1, 0}, tickLength);
    tickLabel({box.corner.x - labelGap, box.y(range, tick.value)}, "end", tick);
  }
  const FigurePoint at{box.corner.x - labelGap - std::max(labelsWidth, widestLabel(ticks)) - lineHeight,
                       box.corner.y + box.size.y / 2};
  if (const std::size_t length = codePointsOf(label.text).size(); length > 2) {
    turnedLabel(at, -1, label, box.size.y);
  } else if (length > 0) {
    placeText(at, "middle", label, false);
  }
  add("</g>\n");
}

void Page::title(std::string_view words) {
  const std::vector<std::string> lines = wrappedLines(words, high_.x);
  double y = 2 - lineHeight * static_cast<double>(lines.size());
  for (const std::string& part : lines) {
    text({0, y}, "start", part);
    y += lineHeight;
  }
}

void Page::write(PendingFile& file, std::string_view title, std::string_view sceneText) const {
  file.write(fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1"
     width="{2:.2f}pt" height="{3:.2f}pt" viewBox="{0:.2f} {1:.2f} {2:.2f} {3:.2f}"
     font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="{4}" stroke-width="0.6">
<title>Lyapunov exponents{5}{6}</title>
<desc>{7}</desc>
<rect x="{0:.2f}" y="{1:.2f}" width="{2:.2f}" height="{3:.2f}" fill="white"/>
)",
      low_.x - pageMargin, low_.y - pageMargin, high_.x - low_.x + 2 * pageMargin,
      high_.y - low_.y + 2 * pageMargin, fontSize, title.empty() ? "" : ". ", xmlEscaped(title),
      xmlEscaped(asciiToml(sceneText))));
  file.write(body_);
  file.write("</svg>\n");
}

}  // namespace lyapunov
