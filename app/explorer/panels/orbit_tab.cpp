#include "app/explorer/panels/orbit_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/explorer/model/wording.hpp"
#include "app/explorer/panels/view_tab.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

/// The greater end and the lesser, with digits enough to tell them apart.
std::pair<std::string, std::string> endsText(Range values) {
  const double largest = std::max(std::abs(values.from), std::abs(values.to));
  const double needed = std::ceil(std::log10(largest / values.span())) + 2;
  const int digits = needed > 2 ? static_cast<int>(std::min(needed, 9.0)) : 2;
  return {fmt::format("{:.{}g}", values.to, digits), fmt::format("{:.{}g}", values.from, digits)};
}

/// A box to plot in, with the ends of both axes written around it.
class Plot {
 public:
  Plot(float height, Range values, const std::string& left, const std::string& right) : values_(values) {
    const auto [top, bottom] = endsText(values);
    const float margin =
        std::max(px(44), std::max(measure(top, Face::Small).x, measure(bottom, Face::Small).x) + px(12));
    // Rates that are too long to share a line get one each.
    const float room = ImGui::GetContentRegionAvail().x - margin - px(8);
    const float drop = measure(left + "  " + right, Face::Small).x > room ? px(15) : 0;
    const Box outer = well(height + drop);
    box_ = {outer.min + ImVec2(margin, px(8)), outer.max - ImVec2(px(8), px(22) + drop)};
    const auto write = [&](ImVec2 at, ImVec2 pivot, const std::string& words) {
      drawText(ImGui::GetWindowDrawList(), at, pivot, words, ink::muted);
    };
    write(box_.min - px(6, 2), {1, 0}, top);
    write(box_.at(0, 1) - px(6, -2), {1, 1}, bottom);
    write(box_.at(0, 1) + px(0, 4), {0, 0}, left);
    write(box_.max + ImVec2(0, px(4) + drop), {1, 0}, right);
  }

  const Box& box() const { return box_; }
  ImVec2 at(double share, double value) const {
    return box_.at(share, std::clamp((values_.to - value) / values_.span(), 0.0, 1.0));
  }

 private:
  Range values_;
  Box box_;
};

/// Of the finite values, never empty.
Range extentOf(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !(std::abs(value) < 1e300); });
  if (values.empty()) return {0, 1};
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  const double margin = std::max({0.05 * (*most - *least), 1e-3 * std::abs(*most), 1e-12});
  return {*least - margin, *most + margin};
}

void drawSteps(const Scene& scene, const std::vector<double>& values, std::int64_t first) {
  const auto last = first + std::ssize(values) - 1;
  const Plot plot(px(104), extentOf(values), "step " + groupedDigits(static_cast<double>(first)),
                  groupedDigits(static_cast<double>(last)));
  ImDrawList* list = ImGui::GetWindowDrawList();
  const auto placeOf = [&](std::int64_t step) {
    return plot.at(static_cast<double>(step - first) / static_cast<double>(last - first),
                   values[step - first]);
  };
  for (auto step = first; step <= last && std::isfinite(values[step - first]); ++step) {
    if (step > first) list->AddLine(placeOf(step - 1), placeOf(step), ink::pressed, px(1));
    list->AddCircleFilled(placeOf(step), px(2), inkOfLetter(scene.pattern[step % std::ssize(scene.pattern)]));
  }
}

void drawConvergence(const OrbitStudy& study, std::int64_t iterations) {
  std::vector<double> exponents;
  for (const auto& estimate : study.convergence) exponents.push_back(estimate.exponent);
  const auto first = static_cast<double>(study.convergence.front().steps);
  const double summed = std::max(2.0, static_cast<double>(iterations) - first + 1);
  // The first few means swing so widely that they would flatten the rest.
  const Range values = extentOf({exponents.begin() + std::ssize(exponents) / 20, exponents.end()});
  const Plot plot(px(96), values, "step " + groupedDigits(first),
                  groupedDigits(static_cast<double>(iterations)));
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (values.from < 0 && values.to > 0) list->AddLine(plot.at(0, 0), plot.at(1, 0), ink::pressed, px(1));
  for (const auto& [steps, exponent] : study.convergence) {
    const double share = std::log(static_cast<double>(steps) - first + 1) / std::log(summed);
    list->PathLineTo(plot.at(std::min(share, 1.0), exponent));
  }
  strokePath(list, exponents.back() > 0 ? ink::cool : ink::accent, px(1) * 1.5F);
}

void drawVerdict(const OrbitStudy& study, const Scene& scene) {
  const double exponent = study.convergence.back().exponent;
  text("λ = " + exponentText(exponent), exponent > 0 ? ink::cool : ink::accent, Face::Title);
  std::string verdict = fmt::format("no period up to {}", groupedDigits(longestPeriod));
  if (!study.finished) {
    verdict = fmt::format("{}% done", 100 * study.steps / scene.iterations);
  } else if (exponent > 0) {
    verdict = std::isinf(exponent) ? "the orbit escapes" : "chaos, no period";
  }
  if (study.period) verdict = fmt::format("{}period {}", exponent > 0 ? "unstable, " : "", *study.period);
  const ImVec2 end{lastItem().min.x + ImGui::GetContentRegionAvail().x, lastItem().at(0, 0.55).y};
  if (end.x - measure(verdict, Face::Body).x < lastItem().max.x + px(8)) return text(verdict);
  drawText(ImGui::GetWindowDrawList(), end, {1, 0.5F}, verdict, ink::text, Face::Body);
}

/// A heading with a choice of two at its right.
bool headedChoice(std::string_view words, std::initializer_list<const char*> options, int& chosen) {
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(0, 3));
  ImGui::AlignTextToFramePadding();
  text(words, ink::text, Face::Strong);
  ImGui::SameLine(end - px(140));
  const bool changed = choice(options, chosen);
  ImGui::PopStyleVar();
  return changed;
}

void drawBifurcation(Context& context) {
  Inspector& inspector = context.explorer.inspector;
  if (int along = inspector.alongA ? 0 : 1; headedChoice("Bifurcations", {"Along A", "Along B"}, along)) {
    inspector.alongA = along == 0;
  }
  const Frame frame = context.explorer.frame();
  const auto [alongA, from, to] = inspector.line(frame);
  const Range range = alongA ? Range{from.a, to.a} : Range{from.b, to.b};
  const std::shared_ptr<const Bifurcation> diagram = inspector.diagram();
  const Plot plot(px(168), diagram ? Range{diagram->least, diagram->most} : Range{0, 1},
                  (inspector.alongA ? "A " : "B ") + rateText(range.from, frame), rateText(range.to, frame));
  const Box box = plot.box();
  inspector.diagramSize = {std::max(1, static_cast<int>(box.size().x)), static_cast<int>(box.size().y)};
  double& rate = inspector.alongA ? inspector.pin->a : inspector.pin->b;
  ImGui::SetCursorScreenPos(lastItem().min);
  ImGui::InvisibleButton("diagram", lastItem().size());
  if (ImGui::IsItemActive()) {
    rate = range.from +
           range.span() * std::clamp((ImGui::GetMousePos().x - box.min.x) / box.size().x, 0.0F, 1.0F);
  }
  rate += range.span() * keyed(Takes::Sideways).steps / box.size().x;
  tooltip("Drag to move the pin along the line");

  ImDrawList* list = ImGui::GetWindowDrawList();
  if (diagram) {
    ImTextureID texture = context.textures.of({diagram, &diagram->image});
    const auto columns = static_cast<float>(diagram->exponents.size());
    for (float column = 0; const double exponent : diagram->exponents) {
      const float left = column / columns;
      const float right = ++column / columns;
      list->AddImage(texture, box.at(left, 0), box.at(right, 1), {left, 0}, {right, 1},
                     exponent > 0 ? ink::cool : ink::accent);
    }
  }
  const double share = (rate - range.from) / range.span();
  if (share >= 0 && share <= 1) list->AddLine(box.at(share, 0), box.at(share, 1), ink::text, px(1));
}

}  // namespace

void OrbitTab::draw(Context& context) {
  Inspector& inspector = context.explorer.inspector;
  const Frame frame = context.explorer.frame();
  if (!inspector.pin) {
    paragraph("Double-click the picture, or press I, to pin a point and see its orbit.", ink::muted,
              Face::Body);
    if (button("Pin the centre", shareOfLine(1))) inspector.pin = frame.ratesAt(frame.centre());
    return;
  }
  bool unpinned = false;
  for (const auto& [name, rate] :
       {std::pair("Pin's A", &inspector.pin->a), std::pair("Pin's B", &inspector.pin->b)}) {
    drawRate(context, name, *rate, ImGui::GetFrameHeight() + px(2));
    if (rate != &inspector.pin->a) continue;
    ImGui::SameLine(0, px(2));
    unpinned = iconButton(icon::close, "Remove the pin");
  }

  if (const std::shared_ptr<const OrbitStudy> study = inspector.study()) {
    if (!study->convergence.empty()) {
      drawVerdict(*study, context.scene());
      text("As the steps add up", ink::muted, Face::Small);
      drawConvergence(*study, context.scene().iterations);
    }
    headedChoice("Orbit", {"Start", "End"}, end_);
    drawSteps(context.scene(), end_ == 0 ? study->firstSteps : study->lastSteps,
              end_ == 0 ? 0 : study->steps + 1 - std::ssize(study->lastSteps));
  }
  drawBifurcation(context);
  if (unpinned) inspector.pin.reset();
}

}  // namespace lyapunov::explorer
