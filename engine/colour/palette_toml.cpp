#include "engine/colour/palette_toml.hpp"

#include <vector>

#include "engine/colour/named_palettes.hpp"

namespace lyapunov {
namespace {

Rgb colourAt(const TomlTable& table, std::string_view key, const std::string& text) {
  if (const std::optional<Rgb> colour = parseRgb(text)) return *colour;
  throw badInput("{}: '{}' is not a colour; write it as in \"#ffc300\"", table.where(key), text);
}

std::string_view spellingIn(const TomlTable& table, std::string_view british, std::string_view american) {
  if (!table.has(american)) return british;
  if (table.has(british)) throw badInput("{}: `{}` is here too; keep one", table.where(american), british);
  return american;
}

Gradient gradientIn(const TomlTable& palette, std::string_view side) {
  const std::optional<TomlTable> table = palette.table(side);
  if (!table) throw badInput("{}: it is missing; add a table [palette.{}]", palette.where(side), side);
  table->allowOnly({"colours", "range", "contrast", "curve", "stepped", "colors", "positions", "reverse",
                    "repeat", "offset", "mirror", "equalise", "quantiles"});
  const std::string_view key = spellingIn(*table, "colours", "colors");
  const auto colours = table->texts(key);
  if (!colours) throw badInput("{}: it is missing from [palette.{}]", table->where("colours"), side);

  Gradient gradient;
  for (const std::string& text : *colours) gradient.colours.push_back(colourAt(*table, key, text));
  gradient.range = table->number("range").value_or(gradient.range);
  gradient.contrast = table->number("contrast").value_or(gradient.contrast);
  gradient.stepped = table->flag("stepped").value_or(gradient.stepped);
  if (const auto curve = table->text("curve")) gradient.curve = parseCurve(table->where("curve"), *curve);
  gradient.positions = table->numbers("positions").value_or(gradient.positions);
  for (double& position : gradient.positions) position = tidyPosition(position);
  gradient.reverse = table->flag("reverse").value_or(gradient.reverse);
  gradient.repeat = table->number("repeat").value_or(gradient.repeat);
  gradient.offset = table->number("offset").value_or(gradient.offset);
  gradient.mirror = table->flag("mirror").value_or(gradient.mirror);
  gradient.equalise = table->number("equalise").value_or(gradient.equalise);
  gradient.quantiles = table->numbers("quantiles").value_or(gradient.quantiles);
  return gradient;
}

Rgb lastColourOf(const Gradient& gradient) {
  if (gradient.colours.empty()) return {};
  return gradient.reverse ? gradient.colours.front() : gradient.colours.back();
}

Palette paletteOfTable(const TomlTable& table) {
  table.allowOnly(
      {"order", "chaos", "minus_infinity", "plus_infinity", "neutral", "neutral_colour", "neutral_color"});
  Palette palette{.order = gradientIn(table, "order"), .chaos = gradientIn(table, "chaos")};
  const auto colour = [&](std::string_view key, Rgb otherwise) {
    const std::optional<std::string> text = table.text(key);
    return text ? colourAt(table, key, *text) : otherwise;
  };
  palette.minusInfinity = colour("minus_infinity", lastColourOf(palette.order));
  palette.plusInfinity = colour("plus_infinity", lastColourOf(palette.chaos));
  palette.neutral = table.number("neutral").value_or(palette.neutral);
  palette.neutralColour = colour(spellingIn(table, "neutral_colour", "neutral_color"), palette.neutralColour);
  validate(palette);
  return palette;
}

template <class Item, class Spell>
std::string tomlList(const std::vector<Item>& items, Spell spell, bool wrapped) {
  constexpr std::size_t perLine = 8;
  wrapped = wrapped && items.size() > perLine;
  std::string text = "[";
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) text += ',';
    if (wrapped && index % perLine == 0) text += "\n ";
    if (wrapped || index > 0) text += ' ';
    text += spell(items[index]);
  }
  return text + (wrapped ? ",\n]" : "]");
}

std::string tomlColour(Rgb colour) { return tomlText(hexOf(colour)); }

std::string gradientKeys(const Gradient& gradient, std::string_view separator) {
  const bool wrapped = separator == "\n";
  std::string text = "range = " + tomlNumber(gradient.range);
  const auto add = [&](std::string_view key, const auto& value) {
    text += fmt::format("{}{} = {}", separator, key, value);
  };
  add("contrast", tomlNumber(gradient.contrast));
  add("curve", tomlText(nameOf(gradient.curve)));
  add("stepped", gradient.stepped);
  if (gradient.reverse) add("reverse", true);
  if (gradient.repeat != 1) add("repeat", tomlNumber(gradient.repeat));
  if (gradient.offset != 0) add("offset", tomlNumber(gradient.offset));
  if (gradient.mirror) add("mirror", true);
  if (gradient.equalise != 0) add("equalise", tomlNumber(gradient.equalise));
  if (!gradient.quantiles.empty()) add("quantiles", tomlList(gradient.quantiles, tomlNumber, wrapped));
  add("colours", tomlList(gradient.colours, tomlColour, wrapped));
  if (!gradient.positions.empty()) add("positions", tomlList(gradient.positions, tomlNumber, wrapped));
  return text;
}

std::string sharedKeys(const Palette& palette, std::string_view separator) {
  std::string text = fmt::format("minus_infinity = {}{}plus_infinity = {}", tomlColour(palette.minusInfinity),
                                 separator, tomlColour(palette.plusInfinity));
  if (palette.neutral == 0 && palette.neutralColour == Palette{}.neutralColour) return text;
  return text + fmt::format("{0}neutral = {1}{0}neutral_colour = {2}", separator, tomlNumber(palette.neutral),
                            tomlColour(palette.neutralColour));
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
                     sharedKeys(palette, "\n"), gradientKeys(palette.order, "\n"),
                     gradientKeys(palette.chaos, "\n"));
}

std::string paletteToInlineToml(const Palette& palette) {
  return fmt::format("{{{}, order = {{{}}}, chaos = {{{}}}}}", sharedKeys(palette, ", "),
                     gradientKeys(palette.order, ", "), gradientKeys(palette.chaos, ", "));
}

}  // namespace lyapunov
