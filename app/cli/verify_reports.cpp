#include "app/cli/verify_reports.hpp"

#include <algorithm>
#include <iterator>

#include "app/program/program.hpp"
#include "engine/base/text.hpp"
#include "engine/files/folders.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/png.hpp"

namespace lyapunov {
namespace {

/// Whether writing or removing it would lose an input, or any golden.
bool mustBeKept(const std::filesystem::path& path, std::span<const std::string> inputs) try {
  std::error_code absent;
  const auto isSame = [&](const std::string& input) {
    return std::filesystem::equivalent(path, input, absent);
  };
  return std::filesystem::exists(path, absent) &&
         (std::ranges::any_of(inputs, isSame) || hasOwnScene(path.string()) ||
          (carriesScene(path) && sceneBeside(path.string())));
} catch (const Error&) {
  return false;  // It is no picture, such as an empty file from mktemp.
}

std::filesystem::path reportPath(const Arguments& arguments, const char* option,
                                 std::span<const std::string> inputs) {
  std::filesystem::path path = arguments.text(option).value_or("");
  if (path.empty()) throw badInput("{}: it needs a name", option);
  if (mustBeKept(path, inputs))
    throw badInput("{}: {} is an input, or has a scene; name another", option, path.string());
  return path;
}

/// The extension keeps `--html *.png` from replacing a golden.
std::unique_ptr<PendingFile> reportFile(const Arguments& arguments, const char* option,
                                        std::span<const std::string> inputs,
                                        std::initializer_list<std::string_view> extensions) {
  if (!arguments.has(option)) return nullptr;
  const std::filesystem::path path = reportPath(arguments, option, inputs);
  if (std::ranges::count(extensions, extensionOf(path)) == 0)
    throw badInput("{}: {} does not end in {}", option, path.string(), *extensions.begin());
  return std::make_unique<PendingFile>(path);
}

}  // namespace

VerifyReports::VerifyReports(const Arguments& arguments, std::span<const VerifySubject> subjects)
    : inputs_(arguments.all("--against")) {
  std::ranges::copy(arguments.all("SCENE"), std::back_inserter(inputs_));
  for (const VerifySubject& subject : subjects)
    inputs_.insert(inputs_.end(), {subject.golden.value_or(""), subject.sceneFile.value_or("")});
  const std::string differences = arguments.text("--diff").value_or("");
  if (carriesScene(differences)) {
    worstFile_ = reportFile(arguments, "--diff", inputs_, {".png"});
  } else if (arguments.has("--diff")) {
    folder_ = reportPath(arguments, "--diff", inputs_);
    if (const std::error_code error = makeFolders(folder_))
      throw badInput("--diff: cannot make the folder {}: {}", folder_.string(), error.message());
  }
  junit_ = reportFile(arguments, "--junit", inputs_, {".xml"});
  html_ = reportFile(arguments, "--html", inputs_, {".html", ".htm"});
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
    if (mustBeKept(path, inputs_))
      return tell(fmt::format("--diff: {} is an input, or has a scene, so it is left alone", path.string()));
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
