#include "app/explorer/panels/orbit_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/explorer/model/numbers.hpp"
#include "app/explorer/model/wording.hpp"
#include "app/explorer/panels/view_tab.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/svg/figure_words.hpp"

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
  const bool lettered = scene.forcing == Forcing::Cyclic && usesPattern(scene);
  const auto placeOf = [&](std::int64_t step) {
    return plot.at(static_cast<double>(step - first) / static_cast<double>(last - first),
                   values[step - first]);
  };
  for (auto step = first; step <= last && std::isfinite(values[step - first]); ++step) {
    if (step > first) list->AddLine(placeOf(step - 1), placeOf(step), ink::pressed, px(1));
    list->AddCircleFilled(
        placeOf(step), px(2),
        lettered ? inkOfLetter(scene.pattern[step % std::ssize(scene.pattern)]) : ink::text);
  }
}

void drawConvergence(const OrbitStudy& study, const Scene& scene) {
  const std::int64_t iterations = scene.iterations;
  const double factor = unitFactor(scene.figure.unit);
  std::vector<double> exponents;
  exponents.reserve(study.convergence.size());
  for (const auto& estimate : study.convergence) exponents.push_back(estimate.exponent * factor);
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
    list->PathLineTo(plot.at(std::min(share, 1.0), exponent * factor));
  }
  strokePath(list, study.exponent() > study.neutral ? ink::cool : ink::accent, px(1) * 1.5F);
}

void drawVerdict(const OrbitStudy& study, const Scene& scene) {
  const double exponent = study.exponent();
  const bool chaotic = exponent > study.neutral;
  text("λ = " + exponentText(exponent, scene.figure.unit), chaotic ? ink::cool : ink::accent, Face::Title);
  std::string verdict = study.spectrum.empty()
                            ? fmt::format("no period up to {}", groupedDigits(longestPeriod))
                            : "no period found";
  if (!study.finished) {
    verdict = fmt::format("{}% done", 100 * study.steps / scene.iterations);
  } else if (chaotic) {
    verdict = std::isinf(exponent) ? "the orbit escapes" : "chaos, no period";
  }
  if (study.period) verdict = fmt::format("{}period {}", chaotic ? "unstable, " : "", *study.period);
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
  const Axes axes = context.scene().axes;
  const bool brief = axisLabel(axes.a).size() <= 2 && axisLabel(axes.b).size() <= 2;
  const std::string first = (brief ? "Along " : "") + axisLabel(axes.a);
  const std::string second = (brief ? "Along " : "") + axisLabel(axes.b);
  if (int along = inspector.alongA ? 0 : 1;
      headedChoice("Bifurcations", {first.c_str(), second.c_str()}, along)) {
    inspector.alongA = along == 0;
  }
  const Frame frame = context.explorer.frame();
  const auto [alongA, from, to] = inspector.line(frame);
  const Range range = alongA ? Range{from.a, to.a} : Range{from.b, to.b};
  const std::shared_ptr<const Bifurcation> diagram = inspector.diagram();
  const Plot plot(px(168), diagram ? diagram->values : Range{0, 1},
                  axisLabel(alongA ? axes.a : axes.b) + " " + rateText(range.from, frame),
                  rateText(range.to, frame));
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
                     exponent > diagram->neutral ? ink::cool : ink::accent);
    }
  }
  const double share = (rate - range.from) / range.span();
  if (share >= 0 && share <= 1) list->AddLine(box.at(share, 0), box.at(share, 1), ink::text, px(1));
}

}  // namespace

void OrbitTab::drawAttractor(Context& context) {
  const formula::Syntax syntax = syntaxOf(context.scene());
  const std::vector<std::string>& names = syntax.variables;
  if (std::ranges::max(plotted_) >= names.size()) plotted_ = {0, 1};
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  text("Attractor", ink::text, Face::Strong);
  for (const int side : {0, 1}) {
    ImGui::SameLine(end - px(side == 0 ? 140 : 68));
    ImGui::SetNextItemWidth(px(68));
    if (const auto picked = menu(side == 0 ? "##across" : "##up", names[plotted_[side]], names)) {
      if (*picked == plotted_[1 - side]) plotted_[1 - side] = plotted_[side];
      plotted_[side] = *picked;
    }
  }
  const std::shared_ptr<const Attractor> attractor = context.explorer.inspector.attractor();
  if (!attractor || attractor->variables.size() != names.size() || attractor->variables.front().empty()) {
    drawText(ImGui::GetWindowDrawList(), well(px(220)).at(0.5, 0.5), {0.5F, 0.5F},
             attractor ? "The orbit escapes" : "…", ink::muted);
    return;
  }
  const std::vector<double>& across = attractor->variables[plotted_[0]];
  const std::vector<double>& up = attractor->variables[plotted_[1]];
  const Range width = extentOf(across);
  const auto [right, left] = endsText(width);
  const Plot plot(px(220), extentOf(up), names[plotted_[0]] + " " + left, right);
  const auto placeOf = [&](std::size_t step) {
    return plot.at((across[step] - width.from) / width.span(), up[step]);
  };
  ImDrawList* list = ImGui::GetWindowDrawList();
  drawText(list, plot.box().at(0, 0.5) - px(6, 0), {1, 0.5F}, names[plotted_[1]], ink::muted);
  const ImU32 faint = (ink::accent & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, syntax.flow ? 110 : 200);
  const ImVec2 dot(0.6F * px(1), 0.6F * px(1));
  for (std::size_t step = 1; step < across.size(); ++step) {
    syntax.flow ? list->AddLine(placeOf(step - 1), placeOf(step), faint, px(1))
                : list->AddRectFilled(placeOf(step) - dot, placeOf(step) + dot, faint);
  }
  // A short cycle's few points would be lost at the size that suits a cloud.
  const std::size_t last = across.size() - 1;
  const auto isAtLast = [&](std::size_t step) {
    const ImVec2 gap = placeOf(step) - placeOf(last);
    return std::hypot(gap.x, gap.y) < 1e-3;
  };
  const std::size_t longest = syntax.flow ? 1 : 64;
  for (std::size_t period = 1; period <= longest; ++period) {
    if (!isAtLast(last - period)) continue;
    for (std::size_t step = last - period; step < last; ++step)
      list->AddCircleFilled(placeOf(step), px(3), ink::accent);
    break;
  }
}

void OrbitTab::draw(Context& context) {
  if (context.inVolume()) {
    return paragraph(
        "Click a surface, or press I, to open the flat picture through it with that point pinned.",
        ink::muted, Face::Body);
  }
  Inspector& inspector = context.explorer.inspector;
  const Frame frame = context.explorer.frame();
  const bool several = syntaxOf(context.scene()).variables.size() > 1;
  if (!inspector.pin) {
    if (several) {
      const ImGuiIO& io = ImGui::GetIO();
      if (ImGui::IsMousePosValid() && !io.WantCaptureMouse)
        glanced_ = {std::floor(io.MousePos.x) + 0.5, std::floor(io.MousePos.y) + 0.5};
      inspector.glance = frame.ratesAt(glanced_.value_or(frame.centre()));
      drawAttractor(context);
    }
    paragraph("Double-click the picture, or press I, to pin a point and see its orbit.", ink::muted,
              Face::Body);
    if (button("Pin the centre", shareOfLine(1))) inspector.pin = frame.ratesAt(frame.centre());
    return;
  }
  bool unpinned = false;
  for (const auto& [name, rate] :
       {std::pair("Pin's " + axisLabel(context.scene().axes.a), &inspector.pin->a),
        std::pair("Pin's " + axisLabel(context.scene().axes.b), &inspector.pin->b)}) {
    drawRate(context, name, *rate, ImGui::GetFrameHeight() + px(2));
    if (rate != &inspector.pin->a) continue;
    ImGui::SameLine(0, px(2));
    unpinned = iconButton(icon::close, "Remove the pin");
  }

  const std::shared_ptr<const OrbitStudy> study = inspector.study();
  const bool estimated = study && !study->convergence.empty();
  if (estimated) {
    drawVerdict(*study, context.explorer.shown());
    text(unitText(context.scene()), ink::muted, Face::Small);
  }
  if (estimated && context.explorer.surveySeconds())
    text("These will change when the survey ends.", ink::muted, Face::Small);
  if (estimated && study->spectrum.size() > 1) {
    std::string others;
    for (std::size_t index = 1; index < study->spectrum.size(); ++index) {
      others += fmt::format("λ{} = {}    ", index + 1,
                            exponentText(study->spectrum[index], context.scene().figure.unit));
    }
    paragraph(others, ink::text);
  }
  if (several) drawAttractor(context);
  if (estimated) {
    text("As the steps add up", ink::muted, Face::Small);
    drawConvergence(*study, context.explorer.shown());
  }
  if (study && !several) {
    headedChoice("Orbit", {"Start", "End"}, end_);
    drawSteps(context.scene(), end_ == 0 ? study->firstSteps : study->lastSteps,
              end_ == 0 ? 0 : study->steps + 1 - std::ssize(study->lastSteps));
  }
  drawBifurcation(context);
  if (unpinned) inspector.pin.reset();
}

}  // namespace lyapunov::explorer
