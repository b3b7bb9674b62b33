#pragma once

#include "app/cli/json.hpp"
#include "app/program/command_line.hpp"
#include "engine/measure/orbit_notes.hpp"

namespace lyapunov {

inline std::vector<std::string> cycleNotes(const Scene& scene, const UnstableCycles& cycles) {
  return cycleNotes(scene, cycles, optionWords);
}

inline Json cyclesJson(const UnstableCycles& cycles) {
  return {
      {"examined", cycles.examined},
      {"found", cycles.found},
      {"start", cycles.remedy ? Json::object({{cycles.remedy->variable, cycles.remedy->value}}) : Json()}};
}

}  // namespace lyapunov
