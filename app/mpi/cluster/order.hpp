#pragma once

#include <variant>

#include "app/cli/json.hpp"
#include "app/cli/render_command.hpp"
#include "engine/animation/film.hpp"
#include "engine/animation/lanes.hpp"

namespace lyapunov {

/// What the ranks are to make. Only rank 0 reads the user's files, so all agree on it.
struct Order {
  std::variant<Picture, Film> subject;
  /// A file in each folder of stills. A rank that cannot see them would write its frames elsewhere.
  std::vector<std::filesystem::path> markers;

  /// The picture's scene, or that of the film's middle frame.
  Scene typicalScene() const;
  /// The order outlives the work.
  LaneWork workFor(const Crew& crew) const;
};

Json bodyOf(const Order& order);
Order orderIn(const Json& body);

}  // namespace lyapunov
