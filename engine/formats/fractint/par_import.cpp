#include "engine/formats/fractint/par_import.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/fractint/fractint_colours.hpp"
#include "engine/formats/fractint/par_colours.hpp"
#include "engine/formats/fractint/par_view.hpp"

namespace lyapunov {
namespace {

namespace fs = std::filesystem;

/// What differs between the programs that write entries.
struct Release {
  bool early = false;  ///< `a` is horizontal, and the pattern has 16 bits.
  ColourDepth depth = ColourDepth::Six;
  int inside = 1;  ///< The colour of chaos if the entry names none.
  bool insideOneIsZero = false;
};

/// Fractint wrote 17.31 as 1731. Iterated Dynamics, which followed it, writes 1, 100, 101, 1/2 and so on.
Release releaseOf(const std::vector<double>& numbers) {
  const double first = numbers.front();
  const auto fractintBefore = [&](int release) { return first < 1 || (first > 101 && first < release); };
  const auto dynamicsFrom = [&](const std::vector<double>& release) {
    return first < 100 && numbers >= release;
  };
  return {.early = fractintBefore(1732),
          .depth = dynamicsFrom({1, 3, 3})   ? ColourDepth::Eight
                   : dynamicsFrom({1, 3, 1}) ? ColourDepth::DimEight
                                             : ColourDepth::Six,
          .inside = dynamicsFrom({1, 4}) ? 0 : 1,
          .insideOneIsZero = fractintBefore(1731)};
}

constexpr std::size_t maxParBytes = std::size_t{16} << 20;
constexpr std::size_t mostParNotes = 20;

/// The keys that are read, then those that make no difference to a Lyapunov picture.
constexpr auto knownParKeys = std::to_array<std::string_view>(
    {"type",    "reset",      "params", "maxiter",  "corners", "center-mag",  "colors",
     "map",     "inside",     "logmap", "float",    "passes",  "periodicity", "bailout",
     "outside", "cyclerange", "video",  "savename", "sound",   "rseed"});

/// Files written under DOS name their palettes in any case, and with folders that are long gone.
std::optional<fs::path> findMapFile(const fs::path& parFile, std::string_view written) {
  std::string name = lowerCase(written.substr(written.find_last_of("/\\:") + 1));
  if (!name.ends_with(".map")) name += ".map";
  for (const char* folder : {".", "map", "maps", "../map", "../maps"}) {
    std::error_code absent;
    for (const auto& file : fs::directory_iterator(parFile.parent_path() / folder, absent)) {
      if (lowerCase(file.path().filename().string()) == name) return file.path();
    }
  }
  return std::nullopt;
}

std::string patternOfOrder(std::uint32_t order) {
  std::string pattern = "A";
  for (auto bit = std::bit_width(order); bit > 0; --bit) pattern += (order >> (bit - 1) & 1) != 0 ? 'A' : 'B';
  return pattern + 'B';
}

class ParImport {
 public:
  ParImport(const ParEntry& entry, const fs::path& file) : entry_(entry), file_(file) {}

  OpenedScene run(Size size) {
    if (!entry_.closed) throw badInput("{}: its closing brace is missing", whereEntry());
    const ParSetting* reset = entry_.find("reset");
    const Release release = reset != nullptr ? releaseOf(numbers(*reset)) : Release();
    Scene& scene = opened_.scene;
    scene.size = size;
    scene.view = viewOfFrame(frame(), size, release.early);
    readOrbit(release.early);
    const std::optional<std::vector<Rgb>> listed = colours(release.depth);
    opened_.lacksItsPalette = !listed;
    if (listed) scene.palette = fractintPalette(*listed, colouring(release));
    for (const ParSetting& setting : entry_.settings) {
      if (std::ranges::count(knownParKeys, setting.key) > 0) continue;
      if (opened_.notes.size() >= mostParNotes) {
        note(setting, "this setting is not reproduced, and later ones are not listed");
        break;
      }
      note(setting, "this setting is not reproduced");
    }
    opened_.located = [place = whereEntry()](const Error& error) { return error.at(place); };
    return opened_;
  }

 private:
  std::string whereEntry() const {
    return fmt::format("{}:{}: {}", file_.string(), entry_.line, entry_.name);
  }

  std::string where(const ParSetting& setting) const {
    return fmt::format("{}:{}: {}", file_.string(), setting.line, setting.key);
  }

  void note(const ParSetting& setting, std::string_view text) {
    opened_.notes.push_back(fmt::format("{}: {}", where(setting), text));
  }

  std::vector<double> numbers(const ParSetting& setting) const {
    std::vector<double> values;
    for (const std::string_view part : split(setting.value, '/')) {
      values.push_back(part.empty() ? 0 : parseNumber(where(setting), part));
    }
    return values;
  }

  ParFrame frame() const {
    const ParSetting* corners = entry_.find("corners");
    const ParSetting* centre = entry_.find("center-mag");
    // With no value, these two only say how Fractint is to write views.
    if (corners != nullptr && corners->value.empty()) corners = nullptr;
    if (centre != nullptr && !centre->value.empty() && (corners == nullptr || centre > corners)) {
      return frameOfCentre(where(*centre), numbers(*centre));
    }
    if (corners != nullptr) return frameOfCorners(where(*corners), numbers(*corners));
    return {.across = {16, 0}, .up = {0, 12}};
  }

  void readOrbit(bool early) {
    const ParSetting standard{"params", "0/0.5", entry_.line};
    const ParSetting& params = entry_.find("params") != nullptr ? *entry_.find("params") : standard;
    std::vector<double> values = numbers(params);
    values.resize(3);
    const auto whole = [&](double value) {
      return parseCount(where(params), fmt::format("{}", std::trunc(value)));
    };

    Scene& scene = opened_.scene;
    scene.pattern = patternOfOrder(static_cast<std::uint32_t>(whole(values[0])) & (early ? 0xFFFFU : ~0U));
    if (values[1] == 0 || values[1] == 1) {
      note(params, fmt::format("the seed {} asks for a {} start, which cannot be reproduced; using x0 = {}",
                               values[1], values[1] == 0 ? "carried-over" : "random", scene.x0));
    } else {
      scene.x0 = values[1];
    }

    const ParSetting* maxiter = entry_.find("maxiter");
    const std::int64_t summed = (maxiter != nullptr ? parseCount(where(*maxiter), maxiter->value) : 150) / 2;
    if (summed < 1) throw badInput("{}: {} sums nothing; use 2 or more", where(*maxiter), maxiter->value);
    const std::int64_t filter = whole(values[2]) != 0 ? whole(values[2]) : summed;
    // Fractint advances x before it takes the slope.
    const auto period = static_cast<std::int64_t>(scene.pattern.size());
    scene.warmup = filter * period + 1;
    scene.iterations = scene.warmup + summed * period;
  }

  FractintColouring colouring(const Release& release) {
    FractintColouring rule{.inside = release.inside};
    if (const ParSetting* logmap = entry_.find("logmap")) {
      rule.logmap = logmap->value != "0" && !lowerCase(logmap->value).starts_with('n');
    }
    if (const ParSetting* inside = entry_.find("inside")) {
      if (inside->value.find_first_not_of("0123456789") == std::string::npos) {
        rule.inside = std::min(parseInt(where(*inside), inside->value), fractintColourCount - 1);
      } else {
        note(*inside, "only a colour's number applies to this fractal; using 1, as Fractint does");
        rule.inside = 1;
        return rule;
      }
    }
    if (release.insideOneIsZero && rule.inside == 1) rule.inside = 0;
    return rule;
  }

  /// Nothing if they are in a file that is not found.
  std::optional<std::vector<Rgb>> colours(ColourDepth depth) {
    const ParSetting* setting = entry_.find("colors");
    if (setting == nullptr) setting = entry_.find("map");
    if (setting == nullptr) return vgaColours(depth);
    if (setting->key == "colors" && !setting->value.starts_with('@')) {
      return decodeParColours(where(*setting), setting->value, depth);
    }
    const std::string name = setting->value.substr(setting->value.starts_with('@') ? 1 : 0);
    if (const std::optional<fs::path> map = findMapFile(file_, name)) {
      return parMapColours(parseFractintMap(readTextFile(*map, maxMapBytes), map->string()), depth);
    }
    note(*setting,
         fmt::format("the palette {} is not beside this file, so its colours are not reproduced", name));
    return std::nullopt;
  }

  const ParEntry& entry_;
  const fs::path& file_;
  OpenedScene opened_;
};

/// As many as a message has room for. Those that contain `sought` come first.
std::string someNames(const std::vector<ParEntry>& entries, std::string_view sought) {
  constexpr std::size_t room = 500;
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const ParEntry& entry : entries) names.push_back(entry.name);
  std::stable_partition(names.begin(), names.end(), [part = lowerCase(sought)](std::string_view name) {
    return lowerCase(name).find(part) != std::string::npos;
  });
  std::string text;
  std::size_t shown = 0;
  for (; shown < names.size() && text.size() < room; ++shown)
    text += fmt::format("{}{:.80}", shown > 0 ? ", " : "", names[shown]);
  if (shown == names.size()) return text;
  return fmt::format("{} and {} more, or give part of a name to list those that have it", text,
                     names.size() - shown);
}

}  // namespace

OpenedScene importParEntry(const ParEntry& entry, const fs::path& file, Size size) {
  return ParImport(entry, file).run(size);
}

std::vector<ParEntry> lyapunovEntries(const fs::path& path) {
  std::vector<ParEntry> entries = parseParFile(readTextFile(path, maxParBytes));
  std::erase_if(entries, [](const ParEntry& entry) {
    const ParSetting* type = entry.find("type");
    return type == nullptr || lowerCase(type->value) != "lyapunov";
  });
  if (entries.empty()) throw badInput("{}: it has no entry with type=lyapunov", path.string());
  return entries;
}

OpenedScene openParEntry(const fs::path& path, const std::optional<std::string>& name, Size size) {
  const std::vector<ParEntry> entries = lyapunovEntries(path);
  // Names ignore case, unless that is all that tells two entries apart.
  const bool exact = name && std::ranges::count(entries, *name, &ParEntry::name) > 0;
  const auto isWanted = [&](const ParEntry& entry) {
    if (!name) return entries.size() == 1;
    return exact ? entry.name == *name : lowerCase(entry.name) == lowerCase(*name);
  };
  if (const auto found = std::ranges::find_if(entries, isWanted); found != entries.end()) {
    OpenedScene opened = importParEntry(*found, path, size);
    if (std::ranges::count_if(entries, isWanted) > 1) {
      opened.notes.push_back(
          fmt::format("{} has several entries named {}; this is the first", path.string(), found->name));
    }
    return opened;
  }
  const std::string names = someNames(entries, name.value_or(""));
  if (!name) {
    throw badSetting("entry", "{} has {} entries; choose one of {}", path.string(), entries.size(), names);
  }
  throw badSetting("entry", "{} has no Lyapunov entry '{}'; choose one of {}", path.string(), *name, names);
}

Palette paletteOfPar(const fs::path& path) {
  const std::vector<ParEntry> entries = lyapunovEntries(path);
  if (entries.size() > 1) {
    throw badSetting("palette", "{} has several entries", path.string())
        .advise("render one first, with {} and {}", {{"entry", "NAME"}, {"output", "colours.toml"}});
  }
  const OpenedScene opened = importParEntry(entries.front(), path, parSize);
  if (opened.lacksItsPalette) {
    throw badSetting("palette", "the .map file that {} names is not found; put it in the same folder",
                     path.string());
  }
  return opened.scene.palette;
}

}  // namespace lyapunov
