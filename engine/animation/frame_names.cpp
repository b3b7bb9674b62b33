#include "engine/animation/frame_names.hpp"

#include "engine/base/error.hpp"

namespace lyapunov {

FrameNames::FrameNames(const std::filesystem::path& path) : folder_(path.parent_path()) {
  const std::string name = path.filename().string();
  for (std::string_view rest = name; !rest.empty();) {
    std::string& text = digits_ == 0 ? before_ : after_;
    if (rest[0] != '%' || rest.starts_with("%%")) {
      text += rest[0];
      rest.remove_prefix(rest[0] == '%' ? 2 : 1);
      continue;
    }
    rest.remove_prefix(rest.starts_with("%0") ? 2 : 1);
    const bool padded = !rest.empty() && rest[0] >= '1' && rest[0] <= '9';
    if (digits_ != 0 || !rest.substr(padded ? 1 : 0).starts_with('d')) {
      throw badSetting(
          "output",
          "'{}' must have one %d, or %01d to %09d, for the frame's number; write %% for a percent sign",
          path.string());
    }
    digits_ = padded ? rest[0] - '0' : 1;
    rest.remove_prefix(padded ? 2 : 1);
  }
  if (digits_ == 0) {
    throw badSetting(
        "output",
        "'{}' is neither a video nor numbered; use .mp4, .webm or .gif, or a name like frames/%04d.png",
        path.string());
  }
}

std::filesystem::path FrameNames::at(int frame) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, frame, digits_, after_);
}

}  // namespace lyapunov
