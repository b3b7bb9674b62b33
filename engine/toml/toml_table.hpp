#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.hpp"

namespace lyapunov {

/// What a reader knows of its files, for messages about slips in them.
struct TomlHints {
  std::vector<std::string_view> topKeys;
  /// The right spelling of a key's value that is not TOML, or nothing.
  std::string (*respelt)(std::string_view key, std::string_view typed) = nullptr;
};

/// A table of a TOML file. A missing key gives nothing; a value of the wrong kind is bad input that names
/// the file, the line and the key.
class TomlTable {
 public:
  /// The top table. Messages call the file `name`.
  static TomlTable parse(std::string_view text, std::string_view name, const TomlHints& hints = {});

  /// Refuses any other key, and says which would work.
  void allowOnly(const std::vector<std::string_view>& known) const;
  /// Refuses a key of the top table that was written below this table's heading.
  void refuseTopKey(std::string_view key) const;
  /// In the file's order.
  std::vector<std::string> keys() const;
  bool has(std::string_view key) const;
  bool holdsText(std::string_view key) const;
  bool holdsList(std::string_view key) const;

  std::optional<bool> flag(std::string_view key) const;
  std::optional<double> number(std::string_view key) const;
  std::optional<std::int64_t> count(std::string_view key) const;
  std::optional<std::string> text(std::string_view key) const;
  std::optional<std::pair<double, double>> pair(std::string_view key) const;
  std::optional<std::vector<double>> numbers(std::string_view key) const;
  std::optional<std::vector<std::string>> texts(std::string_view key) const;
  std::optional<TomlTable> table(std::string_view key) const;

  std::string json() const;

  /// `file:line`, with the table's own line if the key is missing.
  std::string placeOf(std::string_view key) const;
  std::string where(std::string_view key) const { return fmt::format("{}: {}", placeOf(key), key); }
  /// Gives an error about a setting the place of its key.
  Error located(const Error& error) const;

 private:
  struct Node;
  explicit TomlTable(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

  std::shared_ptr<const Node> node_;
};

/// A float that reads back with the same bits.
std::string tomlNumber(double value);
std::string tomlText(std::string_view text);
/// The same document in ASCII, given that only its tomlText strings hold anything else.
std::string asciiToml(std::string_view document);

/// The comment on the first line of a file, which is how a built-in file describes itself.
std::string_view tomlHeading(std::string_view text);

}  // namespace lyapunov
