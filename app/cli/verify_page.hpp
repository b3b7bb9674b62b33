#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/cli/verify_findings.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

/// A picture that some devices gave for a golden.
struct Rendition {
  std::vector<std::string> devices;
  Image actual;
  Image difference;
  std::int64_t differingPixels = 0;
  bool rejected = false;  ///< They failed, or it has replaced the golden.
};

/// One HTML page of all findings, which needs no other file.
class VerifyPage {
 public:
  /// All that was found of one golden. `expected` is empty if it could not be read.
  void add(std::span<const Finding> findings, const Image& expected, std::span<const Rendition> renditions);
  std::string html() const;

 private:
  std::string rejected_;  ///< These come first.
  std::string accepted_;
  int goldens_ = 0;
  int failed_ = 0;
  int updated_ = 0;
};

}  // namespace lyapunov
