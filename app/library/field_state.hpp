#pragma once

#include <lyapunov/field.hpp>

#include "app/library/request.hpp"
#include "engine/render/render.hpp"

namespace lyapunov::api {

struct Field::State {
  State(Request asked, const std::shared_ptr<Session>& opener) : request(std::move(asked)), session(opener) {}

  const Request request;
  const SessionLink session;

  /// Each of these is set once. Threads that find one missing each compute it, so that each can be stopped.
  std::mutex mutex;
  std::optional<Scene> surveyed;
  std::optional<RenderedField> computed;
  std::optional<std::vector<float>> inNats;
};

/// Whether a survey would change the scene's numbers, and not just their colours.
bool orbitsAwaitSurvey(const Scene& scene);

}  // namespace lyapunov::api
