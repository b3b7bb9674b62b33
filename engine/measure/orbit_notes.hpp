#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/measure/unstable_cycles.hpp"

// What a report says of orbits whose exponents are not what they seem. With nothing to say there are no
// lines.
namespace lyapunov {

/// `escaped` counts samples of the scene's field.
std::vector<std::string> escapeNotes(const Scene& scene, std::int64_t escaped);
/// For a picture with fewer than two ranges, as that of a curve's file.
std::vector<std::string> stripeNotes(const Scene& scene);
/// `hits` counts a volume's rays that met something.
std::vector<std::string> emptyViewNotes(const Scene& scene, std::int64_t hits,
                                        const std::function<Wording>& wording);
std::vector<std::string> cycleNotes(const Scene& scene, const UnstableCycles& cycles,
                                    const std::function<Wording>& wording);

}  // namespace lyapunov
