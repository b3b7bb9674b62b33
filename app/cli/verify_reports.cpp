#include "app/cli/verify_reports.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/files/folders.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/png.hpp"

namespace lyapunov {
namespace {

std::filesystem::path reportPath(const Arguments& arguments, const char* option) {
  std::filesystem::path path = arguments.text(option).value_or("");
  if (path.empty()) throw badInput("{}: it needs a name", option);
  for (const char* inputs : {"--against", "SCENE"}) {
    for (const std::string& input : arguments.all(inputs)) {
      if (std::error_code absent; std::filesystem::equivalent(path, input, absent))
        throw badInput("{}: {} is an input too; name another", option, path.string());
    }
  }
  return path;
}

/// The extension keeps `--html *.png` from replacing a golden.
std::unique_ptr<PendingFile> reportFile(const Arguments& arguments, const char* option,
                                        std::initializer_list<std::string_view> extensions) {
  if (!arguments.has(option)) return nullptr;
  const std::filesystem::path path = reportPath(arguments, option);
  if (std::ranges::count(extensions, extensionOf(path)) == 0)
    throw badInput("{}: {} does not end in {}", option, path.string(), *extensions.begin());
  return std::make_unique<PendingFile>(path);
}

}  // namespace

VerifyReports::VerifyReports(const Arguments& arguments) {
  const std::string differences = arguments.text("--diff").value_or("");
  if (carriesScene(differences)) {
    worstFile_ = reportFile(arguments, "--diff", {".png"});
  } else if (arguments.has("--diff")) {
    folder_ = reportPath(arguments, "--diff");
    if (const std::error_code error = makeFolders(folder_))
      throw badInput("--diff: cannot make the folder {}: {}", folder_.string(), error.message());
  }
  junit_ = reportFile(arguments, "--junit", {".xml"});
  html_ = reportFile(arguments, "--html", {".html", ".htm"});
}

void VerifyReports::writeDifferences(std::span<const Finding> findings, const Image& expected,
                                     std::span<const Rendition> renditions) {
  // It leaves room for the rest within 255 bytes.
  const std::string file = fmt::format(
      "{:.50}", std::filesystem::path(findings.front().subject.golden.value_or("")).filename().string());
  std::string name = file;
  for (int count = 2; !namesInFolder_.insert(name).second; ++count) name = fmt::format("{}-{}", file, count);
  // What an earlier run wrote for a golden that now passes would mislead.
  const auto renew = [&](const std::string& ending, const Image* image) {
    const std::filesystem::path path = folder_ / fmt::format("{}-{}.png", name, ending);
    if (image != nullptr && !image->bytes.empty()) return writePng(path, *image);
    std::error_code absent;
    std::filesystem::remove(path, absent);
  };
  renew("expected", std::ranges::any_of(renditions, &Rendition::rejected) ? &expected : nullptr);
  for (const Rendition& rendition : renditions) {
    for (std::string device : rendition.devices) {
      std::erase(device, ':');
      renew(device + "-actual", rendition.rejected ? &rendition.actual : nullptr);
      renew(device + "-difference", rendition.rejected ? &rendition.difference : nullptr);
    }
  }
}

void VerifyReports::add(std::span<const Finding> findings, const Image& expected,
                        std::span<const Rendition> renditions) {
  if (html_) page_.add(findings, expected, renditions);
  if (!folder_.empty()) writeDifferences(findings, expected, renditions);
  if (!worstFile_) return;
  const auto badness = [](const Rendition& rendition) {
    return std::tuple(!rendition.difference.bytes.empty(), rendition.rejected, rendition.differingPixels);
  };
  for (const Rendition& rendition : renditions) {
    if (badness(rendition) > badness(worst_)) worst_ = rendition;
  }
}

void VerifyReports::finish(const std::vector<Finding>& findings) {
  const auto publish = [](PendingFile& file, const auto& content) {
    file.write(content);
    file.publish();
  };
  if (junit_) publish(*junit_, junitXml(findings));
  if (html_) publish(*html_, page_.html());
  if (!worst_.difference.bytes.empty()) publish(*worstFile_, encodePng(worst_.difference));
}

}  // namespace lyapunov
