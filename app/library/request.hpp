#pragma once

#include <lyapunov/settings.hpp>

#include "app/library/session.hpp"

namespace lyapunov::api {

/// What a call's settings come to.
struct Request {
  Scene scene;  ///< Valid, and not yet surveyed.
  Means means;
};

/// Reads any file. It warns of what an import could not reproduce, and of settings that have no effect.
Request requestOf(const Settings& settings, Session& session, const Control& control);

/// Those that give a surveyed scene again.
Settings settingsOf(const Scene& scene);

/// The system would take it for the name's end.
void refuseZeroByte(const std::string& path);

}  // namespace lyapunov::api
