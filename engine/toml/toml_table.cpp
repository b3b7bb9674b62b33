#include "engine/toml/toml_table.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

constexpr std::string_view decimalCommaHint = "; a decimal needs a point, not a comma, as in 3.25";

bool stoppedAtDecimalComma(std::string_view line, std::size_t column) {
  return column >= 2 && column <= line.size() && line[column - 1] == ',' && line[column - 2] >= '0' &&
         line[column - 2] <= '9';
}

/// Empty unless the line is a key and a value that is plain but for its spelling.
std::string respeltLine(std::string_view line, const TomlHints& hints) {
  const std::size_t sign = line.find_first_of("=:");
  if (hints.respelt == nullptr || sign == std::string_view::npos) return "";
  try {
    static_cast<void>(toml::parse(trimmed(line)));
    return "";  // Its fault is another, such as being there twice.
  } catch (const toml::parse_error&) {
    const std::string_view key = trimmed(line.substr(0, sign));
    const std::string_view typed = trimmed(split(line.substr(sign + 1), '#').front());
    const std::string value = typed.find_first_of("\"'") == typed.npos ? hints.respelt(key, typed) : "";
    return value.empty() ? "" : fmt::format("{} = {}", key, value);
  }
}

/// toml++ recurses once for each part of a dotted key, and has no limit of its own.
/// The keys of tables within a list add up over its lines.
void refuseDeepKeys(std::string_view text, std::string_view name) {
  constexpr int maxDots = 4096;
  std::ptrdiff_t inKeys = 0;
  for (int number = 1; const std::string_view line : split(text, '\n')) {
    inKeys += std::ranges::count(line.substr(0, line.rfind('=') + 1), '.');
    if (std::max(inKeys, std::ranges::count(line, '.')) > maxDots)
      throw badInput("{}:{}: it is past the limit of {} dots in a line, or in all keys", name, number,
                     maxDots);
    ++number;
  }
}

std::optional<double> numberIn(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  return node.value_exact<double>();
}

}  // namespace

struct TomlTable::Node {
  std::shared_ptr<const toml::table> file;
  const toml::table* table;
  std::string name;
  std::vector<std::string_view> topKeys;

  /// `convert` gives nothing for a value that is not what `expected` describes.
  template <class Convert>
  static auto read(const TomlTable& from, std::string_view key, std::string_view expected, Convert convert) {
    const toml::node* node = from.node_->table->get(key);
    if (node == nullptr) return decltype(convert(*node)){};
    auto value = convert(*node);
    if (!value) throw badInput("{}: expected {}", from.where(key), expected);
    return value;
  }
};

TomlTable TomlTable::parse(std::string_view text, std::string_view name, const TomlHints& hints) {
  refuseDeepKeys(text, name);
  try {
    const auto file = std::make_shared<const toml::table>(toml::parse(text));
    return TomlTable(std::make_shared<const Node>(Node{file, file.get(), std::string(name), hints.topKeys}));
  } catch (const toml::parse_error& error) {
    const toml::source_position position = error.source().begin;
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::string_view line = position.line - 1 < lines.size() ? lines[position.line - 1] : "";
    if (const std::string right = respeltLine(line, hints); !right.empty()) {
      throw badInput("{}:{}: not valid TOML; write {}", name, position.line, right);
    }
    throw badInput("{}:{}: not valid TOML: {}{}", name, position.line, error.description(),
                   stoppedAtDecimalComma(line, position.column) ? decimalCommaHint : "");
  }
}

void TomlTable::allowOnly(const std::vector<std::string_view>& known) const {
  for (const std::string& key : keys()) {
    if (std::ranges::count(known, key) > 0) continue;
    refuseTopKey(key);
    throw badInput("{}: there is no such key here; {}", where(key), nameAdvice(key, known));
  }
}

void TomlTable::refuseTopKey(std::string_view key) const {
  if (std::ranges::count(node_->topKeys, key) == 0) return;
  throw badInput("{}: it follows a [heading], so it is in that table; move it above the first heading",
                 where(key));
}

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> names;
  for (const auto& [key, value] : *node_->table) names.emplace_back(key.str());
  std::ranges::stable_sort(names, [&](const std::string& one, const std::string& other) {
    return node_->table->get(one)->source().begin < node_->table->get(other)->source().begin;
  });
  return names;
}

bool TomlTable::has(std::string_view key) const { return node_->table->contains(key); }

bool TomlTable::holdsList(std::string_view key) const { return (*node_->table)[key].is_array(); }

bool TomlTable::holdsText(std::string_view key) const { return (*node_->table)[key].is_string(); }

std::optional<bool> TomlTable::flag(std::string_view key) const {
  return Node::read(*this, key, "true or false",
                    [](const toml::node& node) { return node.value_exact<bool>(); });
}

std::optional<double> TomlTable::number(std::string_view key) const {
  return Node::read(*this, key, "a number, with no quotes", numberIn);
}

std::optional<std::int64_t> TomlTable::count(std::string_view key) const {
  const std::optional<double> value = number(key);
  if (!value) return std::nullopt;
  return parseCount(where(key), fmt::format("{}", *value));
}

std::optional<std::string> TomlTable::text(std::string_view key) const {
  return Node::read(*this, key, "text in quotes",
                    [](const toml::node& node) { return node.value_exact<std::string>(); });
}

std::optional<std::pair<double, double>> TomlTable::pair(std::string_view key) const {
  const toml::array* list = (*node_->table)[key].as_array();
  if (list != nullptr && list->size() > 2) {
    throw badInput("{}: expected two numbers, not {}{}", where(key), list->size(), decimalCommaHint);
  }
  return Node::read(*this, key, "two numbers in brackets, as in [2, 4]",
                    [&](const toml::node&) -> std::optional<std::pair<double, double>> {
                      if (list == nullptr || list->size() != 2) return std::nullopt;
                      const std::optional<double> first = numberIn(list->front());
                      const std::optional<double> second = numberIn(list->back());
                      if (!first || !second) return std::nullopt;
                      return std::pair(*first, *second);
                    });
}

std::optional<std::vector<double>> TomlTable::numbers(std::string_view key) const {
  return Node::read(*this, key, "a list of numbers in brackets",
                    [](const toml::node& node) -> std::optional<std::vector<double>> {
                      if (!node.is_array()) return std::nullopt;
                      std::vector<double> items;
                      for (const toml::node& item : *node.as_array()) {
                        const std::optional<double> number = numberIn(item);
                        if (!number) return std::nullopt;
                        items.push_back(*number);
                      }
                      return items;
                    });
}

std::optional<std::vector<std::string>> TomlTable::texts(std::string_view key) const {
  return Node::read(*this, key, "a list of quoted texts in brackets",
                    [](const toml::node& node) -> std::optional<std::vector<std::string>> {
                      if (!node.is_array() || !node.is_homogeneous(toml::node_type::string))
                        return std::nullopt;
                      std::vector<std::string> items;
                      for (const toml::node& item : *node.as_array())
                        items.push_back(item.as_string()->get());
                      return items;
                    });
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
  return Node::read(*this, key, "a table", [&](const toml::node& node) -> std::optional<TomlTable> {
    if (!node.is_table()) return std::nullopt;
    return TomlTable(
        std::make_shared<const Node>(Node{node_->file, node.as_table(), node_->name, node_->topKeys}));
  });
}

std::string TomlTable::json() const {
  std::ostringstream text;
  text << toml::json_formatter(*node_->table);
  return text.str();
}

std::string TomlTable::placeOf(std::string_view key) const {
  const toml::node* node = node_->table->get(key);
  return fmt::format("{}:{}", node_->name, (node != nullptr ? node : node_->table)->source().begin.line);
}

Error TomlTable::located(const Error& error) const {
  const Error::Parts& parts = error.parts();
  return parts.setting.empty() || !parts.place.empty() ? error : error.at(placeOf(parts.setting), true);
}

std::string tomlNumber(double value) {
  const std::string digits = fmt::format("{}", value);
  return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
}

std::string tomlText(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    const auto code = static_cast<unsigned char>(letter);
    quoted += code < ' ' || code == 0x7F ? fmt::format("\\u{:04X}", code) : std::string(1, letter);
  }
  return quoted + '"';
}

std::string asciiToml(std::string_view document) {
  std::string ascii;
  for (const std::uint32_t code : codePointsOf(document)) {
    ascii += code < 0x80 ? std::string(1, static_cast<char>(code)) : fmt::format("\\U{:08X}", code);
  }
  return ascii;
}

std::string_view tomlHeading(std::string_view text) {
  return text.starts_with('#') ? trimmed(text.substr(1, text.find('\n'))) : std::string_view();
}

}  // namespace lyapunov
