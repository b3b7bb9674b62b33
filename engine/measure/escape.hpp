#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "engine/base/error.hpp"
#include "engine/render/crew.hpp"

namespace lyapunov {

/// When and why the orbit escapes, for a valid scene with no axes in use whose orbit does.
std::string escapeText(Scene scene, const Crew& processor, const std::function<Wording>& wording,
                       const std::stop_token& stop = {});

}  // namespace lyapunov
