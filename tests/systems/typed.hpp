#pragma once

#include <string>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/measure/point.hpp"
#include "engine/scene/settings.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {

/// The scene that these options give, each as its key, a blank and its text.
inline Scene typed(const std::vector<std::string>& options, const Scene& from = {}) {
  Edits edits;
  std::string order;
  for (const std::string& option : options) {
    const std::string key = option.substr(0, option.find(' '));
    Value value =
        parseValue(*std::ranges::find(sceneSettings(), key, &Setting::key), option.substr(key.size() + 1));
    order += key;
    if (auto* amounts = std::get_if<Amounts>(&value)) {
      order += ":" + amounts->begin()->first;
      amounts->merge(amountsIn(edits[key]));
    }
    order += ' ';
    edits[key] = value;
  }
  edits[rangeOrderKey] = order;
  return edited(from, edits);
}

inline PointFindings pointOf(const std::vector<std::string>& options,
                             const std::shared_ptr<Device>& device = allDevices().front()) {
  const Scene scene = typed(options);
  requirePoint(scene);
  return studyPoint(scene, {{device}});
}

}  // namespace lyapunov::test
