#include "app/cli/verify_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/cli/json.hpp"
#include "engine/base/version.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/svg/svg_text.hpp"

namespace lyapunov {
namespace {

constexpr std::string_view pageStyle = R"(
:root { color-scheme: light dark; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 80rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin-bottom: 0; }
details { border-top: 1px solid #8885; padding: .6rem 0; }
summary { cursor: pointer; font-weight: 600; overflow-wrap: anywhere; }
summary b { display: inline-block; width: 4.5rem; }
table { border-collapse: collapse; margin: .6rem 0; }
th, td { text-align: left; padding: .1rem 1.4rem .1rem 0; overflow-wrap: break-word; }
th, figcaption, p { color: light-dark(#5a5f6b, #a4a9b6); font-weight: 400; }
.pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: .6rem; margin: .6rem 0; }
figure { margin: 0; min-width: 0; }
img { display: block; width: 100%; max-height: 80vh; object-fit: contain; object-position: left; }
img.small { image-rendering: pixelated; }
.fail { color: #e0392f; } .pass { color: #23964b; } .updated { color: #c27c00; }
i { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 .8em; }
)";

std::string htmlFigure(const Image& image, const std::string& caption) {
  if (image.bytes.empty()) return "<figure></figure>";
  constexpr int columnPixels = 420;
  return fmt::format(
      R"(<figure><img{0} alt="{1}" src="data:image/png;base64,{2}"><figcaption>{1}</figcaption></figure>)",
      image.size.width < columnPixels ? R"( class="small")" : "", caption, base64(encodePng(image)));
}

std::string htmlTable(std::span<const Finding> findings) {
  std::string table = "<table><tr><th>Device<th>Name<th>Identical<th>Largest difference<th>Verdict\n";
  for (const Finding& finding : findings) {
    table +=
        fmt::format("<tr><td>{}<td>{}<td>{}<td>{}<td class=\"{}\">{}\n", finding.deviceId(),
                    finding.device ? markupText(finding.device->name) : "-", shareText(finding.identical),
                    finding.largestLevels ? fmt::format("{} levels", *finding.largestLevels) : "-",
                    finding.outcomeName(), markupText(finding.verdictText()));
  }
  return table + "</table>\n";
}

}  // namespace

void VerifyPage::add(std::span<const Finding> findings, const Image& expected,
                     std::span<const Rendition> renditions) {
  const bool failed = std::ranges::any_of(findings, &Finding::failed);
  const bool updated = findings.front().outcome == Finding::Outcome::Updated;
  ++goldens_;
  failed_ += failed ? 1 : 0;
  updated_ += updated ? 1 : 0;
  std::string& page = failed || updated ? rejected_ : accepted_;
  page += fmt::format("<details{0}><summary><b class=\"{1}\">{1}</b>{2}</summary>\n{3}",
                      failed || updated ? " open" : "",
                      failed    ? "fail"
                      : updated ? "updated"
                                : "pass",
                      markupText(findings.front().subject.golden.value_or("")), htmlTable(findings));
  for (const Rendition& rendition : renditions) {
    if (failed && !rendition.rejected) continue;
    page += fmt::format(
        "<div class=\"pictures\">{}{}{}</div>\n", htmlFigure(expected, "Expected"),
        htmlFigure(rendition.actual, fmt::format("Actual, on {}", fmt::join(rendition.devices, ", "))),
        htmlFigure(rendition.difference, "Difference"));
  }
  page += "</details>\n";
}

std::string VerifyPage::html() const {
  const std::string all = fmt::format("{} golden{}", goldens_, goldens_ == 1 ? "" : "s");
  const std::string headline = failed_ > 0    ? fmt::format("{} of {} failed", failed_, all)
                               : updated_ > 0 ? fmt::format("{} of {} updated", updated_, all)
                                              : all + " passed";
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
<p>Lyapunov {2}. In a difference:<i style="background:#444"></i>the same<i style="background:#ffbe00"></i>one colour level
<i style="background:#ff0028"></i>more<i style="background:#285abe"></i>moved by rounding, on a device that does not fuse fma</p>
{3}{4}</html>
)",
                     headline, pageStyle, version(), rejected_, accepted_);
}

}  // namespace lyapunov
