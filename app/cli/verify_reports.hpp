#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <span>

#include "app/cli/verify_page.hpp"
#include "engine/files/pending_file.hpp"

namespace lyapunov {

/// The files that --diff, --html and --junit ask for.
class VerifyReports {
 public:
  /// Throws bad input if one cannot be written, or would replace an input or a scene.
  VerifyReports(const Arguments& arguments, std::span<const VerifySubject> subjects);

  /// As VerifyPage takes them.
  void add(std::span<const Finding> findings, const Image& expected, std::span<const Rendition> renditions);
  void finish(const std::vector<Finding>& findings);

 private:
  void writeDifferences(std::span<const Finding> findings, const Image& expected,
                        std::span<const Rendition> renditions);

  std::vector<std::string> inputs_;  ///< Named, or found in a folder.
  std::unique_ptr<PendingFile> junit_;
  std::unique_ptr<PendingFile> html_;
  VerifyPage page_;
  std::unique_ptr<PendingFile> worstFile_;
  Rendition worst_;
  std::filesystem::path folder_;
  std::set<std::string> namesInFolder_;
};

}  // namespace lyapunov
