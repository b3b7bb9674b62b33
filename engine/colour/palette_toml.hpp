#pragma once

#include <string>
#include <string_view>

#include "engine/toml/toml_table.hpp"
#include "engine/values/palette.hpp"

namespace lyapunov {

/// The `palette` key of a file's top table: a table, or the name of a built-in palette.
std::optional<Palette> paletteIn(const TomlTable& file);

/// A palette's own file is a scene file that needs nothing but its `[palette]`.
Palette paletteFromToml(std::string_view text, std::string_view name);

/// The `[palette]` tables, to end a file with.
std::string paletteToToml(const Palette& palette);

/// The same on one line, in braces.
std::string paletteToInlineToml(const Palette& palette);

}  // namespace lyapunov
