#include "app/explorer/panels/axes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "app/explorer/model/wording.hpp"
#include "engine/formats/svg/ticks.hpp"

namespace lyapunov::explorer {
namespace {

constexpr ImU32 rulerInk = IM_COL32(16, 18, 23, 222);

/// One rate along one edge of the window.
struct Ruler {
  std::string name;
  Range range;
  std::vector<Tick> ticks;
  float widestLabel = 0;

  Ruler(const Axes& axes, bool ofA, Rates from, Rates to, float length, float spacing)
      : name(fitted(axisLabel(ofA ? axes.a : axes.b), Face::Strong, px(80))),
        range(ofA ? Range{from.a, to.a} : Range{from.b, to.b}) {
    if (range.span() != 0)
      ticks = roundTicks(range.from, range.to, std::max(2, static_cast<int>(length / spacing)));
    for (const Tick& tick : ticks) widestLabel = std::max(widestLabel, measure(tick.label, Face::Small).x);
  }

  float shareOf(const Tick& tick) const {
    return static_cast<float>((tick.value - range.from) / range.span());
  }
};

}  // namespace

Box drawAxes(const Context& context) {
  const Frame frame = context.explorer.frame();
  const ImVec2 size = context.free.max;
  const Rates corner = frame.ratesAt({0, size.y});
  const Rates right = frame.ratesAt({size.x, size.y});
  const Rates top = frame.ratesAt({0, 0});
  // In a turned view both rates vary along each edge. The bottom gets the one whose axis lies closer to it.
  const bool bottomIsA = frame.view.swapAxes == (std::abs(std::remainder(frame.view.rotation, 180.0)) <= 45);
  const float labelWidth = measure(rateText(bottomIsA ? corner.a : corner.b, frame), Face::Small).x;
  const Ruler across(context.scene().axes, bottomIsA, corner, right, size.x, labelWidth + px(50));
  const Ruler up(context.scene().axes, !bottomIsA, corner, top, size.y, px(60));

  const ImVec2 inner{std::max({px(30), up.widestLabel + px(18), measure(up.name, Face::Strong).x + px(10)}),
                     size.y - px(26)};
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->AddRectFilled({0, 0}, inner, rulerInk);
  list->AddRectFilled({0, inner.y}, size, rulerInk);

  const float nameAt = context.free.max.x - px(11) - measure(across.name, Face::Strong).x;
  for (const Tick& tick : across.ticks) {
    const float x = std::floor(across.shareOf(tick) * size.x);
    if (x >= inner.x) list->AddRectFilled({x, inner.y}, {x + px(1), inner.y + px(5)}, ink::text);
    const float half = across.widestLabel / 2;
    if (x < std::max(inner.x, half) || x + half + px(7) > nameAt) continue;
    drawText(list, {x, inner.y + px(15)}, {0.5F, 0.5F}, tick.label, ink::text);
  }
  for (const Tick& tick : up.ticks) {
    const float y = std::floor((1 - up.shareOf(tick)) * size.y);
    if (y < px(34) || y > inner.y - px(4)) continue;
    list->AddRectFilled({inner.x - px(5), y}, {inner.x, y + px(1)}, ink::text);
    drawText(list, {inner.x - px(9), y}, {1, 0.5F}, tick.label, ink::text);
  }
  drawText(list, {nameAt, inner.y + px(14)}, {0, 0.5F}, across.name, ink::accent, Face::Strong);
  drawText(list, {inner.x / 2, px(16)}, {0.5F, 0.5F}, up.name, ink::accent, Face::Strong);
  return {{inner.x, 0}, {context.free.max.x, inner.y}};
}

}  // namespace lyapunov::explorer
