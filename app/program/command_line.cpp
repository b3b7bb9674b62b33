#include "app/program/command_line.hpp"

#include <algorithm>

#include "engine/colour/palette_toml.hpp"

namespace lyapunov {
namespace {

/// Collects the options whose values differ from what they would otherwise be.
class OptionWords {
 public:
  template <class Value>
  void add(std::string_view option, const Value& value, const Value& otherwise = {}) {
    if (value != otherwise) text += fmt::format(" {} {}", option, shellWord(fmt::format("{}", value)));
  }

  std::string text;
};

std::string pairText(double first, double second) { return fmt::format("{}:{}", first, second); }
std::string rangeText(const Range& range) { return pairText(range.from, range.to); }
std::string paletteRangeText(const Palette& palette) {
  return pairText(-palette.order.range, palette.chaos.range);
}
std::string contrastText(const Palette& palette) {
  return pairText(palette.order.contrast, palette.chaos.contrast);
}

bool differOnlyInScale(Palette palette, const Palette& other) {
  palette.order.range = other.order.range;
  palette.chaos.range = other.chaos.range;
  palette.order.contrast = other.order.contrast;
  palette.chaos.contrast = other.chaos.contrast;
  return palette == other;
}

void addPalette(OptionWords& words, const Palette& palette) {
  for (const NamedPalette& named : namedPalettes()) {
    if (!differOnlyInScale(palette, named.palette)) continue;
    words.add("--palette", named.name, namedPalettes().front().name);
    words.add("--range", paletteRangeText(palette), paletteRangeText(named.palette));
    words.add("--contrast", contrastText(palette), contrastText(named.palette));
    return;
  }
  words.add("--palette", paletteToInlineToml(palette));
}

}  // namespace

std::string shellWord(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-.,:/";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string optionWords(const Mention& mention) {
  std::string option = mention.setting == "output" ? "-o" : "--" + mention.setting;
  std::ranges::replace(option, '_', '-');
  return plainWords({option, mention.value});
}

std::string commandLine(const Scene& scene) {
  const Scene standard;
  OptionWords words;
  words.add("--pattern", shortPattern(scene.pattern));
  words.add("--formula", scene.formula);
  for (const auto& [name, value] : scene.parameters) words.add("--param", fmt::format("{}={}", name, value));
  words.add("--a", rangeText(scene.view.a));
  words.add("--b", rangeText(scene.view.b));
  for (std::size_t index = 0; index < scene.constants.size(); ++index) {
    if (const auto& value = scene.constants[index]) {
      words.add(fmt::format("--{}", static_cast<char>('c' + index)), fmt::format("{}", *value));
    }
  }
  words.add("--rotate", scene.view.rotation);
  words.add("--skew", scene.view.skew);
  if (scene.view.swapAxes) words.text += " --swap-axes";
  words.add("--x0", scene.x0, standard.x0);
  words.add("--iterations", scene.iterations, standard.iterations);
  words.add("--warmup", scene.warmup, defaultWarmup(scene.iterations));
  words.add("--precision", nameOf(scene.precision), nameOf(standard.precision));
  words.add("--size", sizeText(scene.size), sizeText(standard.size));
  words.add("--samples", scene.samples, standard.samples);
  addPalette(words, scene.palette);
  return "lyapunov render" + words.text;
}

}  // namespace lyapunov
