#include "engine/colour/palette_toml.hpp"

#include <vector>

#include "engine/colour/named_palettes.hpp"

namespace lyapunov {
namespace {

Rgb colourAt(const TomlTable& table, std::string_view key, const std::string& text) {
  if (const std::optional<Rgb> colour = parseRgb(text)) return *colour;
  throw badInput("{}: '{}' is not a colour; write it as in \"#ffc300\"", table.where(key), text);
}

Gradient gradientIn(const TomlTable& palette, std::string_view side) {
  const std::optional<TomlTable> table = palette.table(side);
  if (!table) throw badInput("{}: it is missing; add a table [palette.{}]", palette.where(side), side);
  table->allowOnly({"colours", "range", "contrast", "curve", "stepped"});
  const auto colours = table->texts("colours");
  if (!colours) throw badInput("{}: it is missing from [palette.{}]", table->where("colours"), side);

  Gradient gradient;
  for (const std::string& text : *colours) gradient.colours.push_back(colourAt(*table, "colours", text));
  gradient.range = table->number("range").value_or(gradient.range);
  gradient.contrast = table->number("contrast").value_or(gradient.contrast);
  gradient.stepped = table->flag("stepped").value_or(gradient.stepped);
  if (const auto curve = table->text("curve")) gradient.curve = parseCurve(table->where("curve"), *curve);
  return gradient;
}

Palette paletteOfTable(const TomlTable& table) {
  table.allowOnly({"order", "chaos", "minus_infinity", "plus_infinity"});
  Palette palette{.order = gradientIn(table, "order"), .chaos = gradientIn(table, "chaos")};
  const auto limit = [&](std::string_view key, const Gradient& gradient) {
    const std::optional<std::string> text = table.text(key);
    return text ? colourAt(table, key, *text) : gradient.colours.back();
  };
  palette.minusInfinity = limit("minus_infinity", palette.order);
  palette.plusInfinity = limit("plus_infinity", palette.chaos);
  validate(palette);
  return palette;
}

std::string colourList(const std::vector<Rgb>& colours, bool wrapped) {
  constexpr std::size_t perLine = 8;
  wrapped = wrapped && colours.size() > perLine;
  std::string text = "[";
  for (std::size_t index = 0; index < colours.size(); ++index) {
    if (index > 0) text += ',';
    if (wrapped && index % perLine == 0) text += "\n ";
    if (wrapped || index > 0) text += ' ';
    text += tomlText(hexOf(colours[index]));
  }
  return text + (wrapped ? ",\n]" : "]");
}

std::string gradientKeys(const Gradient& gradient, std::string_view separator) {
  return fmt::format("range = {1}{0}contrast = {2}{0}curve = {3}{0}stepped = {4}{0}colours = {5}", separator,
                     tomlNumber(gradient.range), tomlNumber(gradient.contrast),
                     tomlText(nameOf(gradient.curve)), gradient.stepped,
                     colourList(gradient.colours, separator == "\n"));
}

std::string infinityKeys(const Palette& palette, std::string_view separator) {
  return fmt::format("minus_infinity = {}{}plus_infinity = {}", tomlText(hexOf(palette.minusInfinity)),
                     separator, tomlText(hexOf(palette.plusInfinity)));
}

}  // namespace

std::optional<Palette> paletteIn(const TomlTable& file) {
  try {
    if (file.holdsText("palette")) return namedPalette(file.text("palette").value_or(""));
    const std::optional<TomlTable> table = file.table("palette");
    return table ? std::optional(paletteOfTable(*table)) : std::nullopt;
  } catch (const Error& error) {
    throw file.located(error);
  }
}

Palette paletteFromToml(std::string_view text, std::string_view name) {
  if (std::optional<Palette> palette = paletteIn(TomlTable::parse(text, name))) return *palette;
  throw badInput("{}: it has no [palette] table", name);
}

std::string paletteToToml(const Palette& palette) {
  return fmt::format("[palette]\n{}\n\n[palette.order]\n{}\n\n[palette.chaos]\n{}\n",
                     infinityKeys(palette, "\n"), gradientKeys(palette.order, "\n"),
                     gradientKeys(palette.chaos, "\n"));
}

std::string paletteToInlineToml(const Palette& palette) {
  return fmt::format("{{{}, order = {{{}}}, chaos = {{{}}}}}", infinityKeys(palette, ", "),
                     gradientKeys(palette.order, ", "), gradientKeys(palette.chaos, ", "));
}

}  // namespace lyapunov
