#include "app/cli/text_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "engine/base/printable.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

using CellText = std::function<std::string(const std::string& cell, std::size_t column)>;

std::vector<std::string> headingsOf(const TextTable& table) {
  std::vector<std::string> headings(table.columns.size());
  std::ranges::transform(table.columns, headings.begin(), &TextTable::Column::heading);
  return headings;
}

std::string joinedCells(const std::vector<std::string>& row, std::string_view separator,
                        const CellText& text) {
  std::vector<std::string> cells(row.size());
  for (std::size_t column = 0; column < row.size(); ++column) cells[column] = text(row[column], column);
  return fmt::format("{}", fmt::join(cells, separator));
}

std::size_t codePoints(std::string_view text) { return std::ranges::count_if(text, startsCharacter); }

}  // namespace

void TextTable::printAligned() const {
  std::vector<std::vector<std::string>> lines{headingsOf(*this)};
  lines.insert(lines.end(), rows.begin(), rows.end());
  std::vector<std::size_t> widths(columns.size());
  for (auto& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      line[column] = printable(line[column]);
      widths[column] = std::max(widths[column], codePoints(line[column]));
    }
  }
  for (const auto& line : lines) {
    const std::string text = joinedCells(line, "  ", [&](const std::string& cell, std::size_t column) {
      const std::string padding(widths[column] - codePoints(cell), ' ');
      return columns[column].numeric ? padding + cell : cell + padding;
    });
    fmt::print("{}\n", text.substr(0, text.find_last_not_of(' ') + 1));
  }
}

void TextTable::printMarkdown() const {
  const CellText escaped = [](const std::string& cell, std::size_t /*column*/) {
    std::string text;
    for (const char character : printable(cell)) {
      if (std::string_view("\\|*_`<[&~").find(character) != std::string_view::npos) text += '\\';
      text += character;
    }
    return text;
  };
  const CellText rule = [&](const std::string& /*cell*/, std::size_t column) {
    return columns[column].numeric ? "--:" : "---";
  };
  fmt::print("| {} |\n|{}|\n", joinedCells(headingsOf(*this), " | ", escaped),
             joinedCells(headingsOf(*this), "|", rule));
  for (const auto& row : rows) fmt::print("| {} |\n", joinedCells(row, " | ", escaped));
}

void TextTable::printCsv() const {
  const CellText quoted = [&](const std::string& cell, std::size_t column) {
    std::string text = !columns[column].numeric && cell.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char character : printable(cell)) text.append(character == '"' ? 2 : 1, character);
    return text.find_first_of(",\"\r\n") == std::string::npos ? text : fmt::format("\"{}\"", text);
  };
  fmt::print("{}\r\n", joinedCells(headingsOf(*this), ",", quoted));
  for (const auto& row : rows) fmt::print("{}\r\n", joinedCells(row, ",", quoted));
}

}  // namespace lyapunov
