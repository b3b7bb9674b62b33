#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/explorer/model/explorer.hpp"

namespace lyapunov::explorer {

/// A text box that the picture follows key by key. Bad text keeps the last picture and shows its error.
class LiveText {
 public:
  using Read = std::function<std::string(const Scene&)>;
  using Apply = std::function<Scene(Scene, std::string_view)>;

  LiveText(std::string gesture, Read read, Apply apply)
      : gesture_(std::move(gesture)), read_(std::move(read)), apply_(std::move(apply)) {}

  /// What the box holds. It is replaced when the scene has changed by other means.
  const std::string& text(const Scene& scene);
  void type(Explorer& explorer, std::string typed);
  /// Empty unless the text is bad.
  const std::string& problem() const { return problem_; }
  /// The character that is at fault, from 1, if the error names one.
  std::optional<int> column() const { return column_; }

 private:
  std::string gesture_;
  Read read_;
  Apply apply_;
  std::string inScene_;
  std::string text_;
  std::string problem_;
  std::optional<int> column_;
};

LiveText patternText();
/// A parameter that drops out of the text for a few keystrokes comes back with its value or range, and two
/// that were the axes with their directions.
LiveText formulaText();

}  // namespace lyapunov::explorer
