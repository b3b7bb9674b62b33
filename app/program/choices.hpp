#pragma once

#include <span>

#include "app/program/arguments.hpp"
#include "engine/scene/settings.hpp"

// The words that a shell offers for an option's value.
namespace lyapunov {

/// The words must outlast the result.
ChoiceSource choiceOf(std::span<const std::string_view> words);
ChoiceSource choicesFor(const Setting& setting);

Choices presetChoices();
/// It starts no driver, so it names no device.
Choices backendChoices();

}  // namespace lyapunov
