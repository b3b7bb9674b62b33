#pragma once

#include <string>
#include <vector>

namespace lyapunov {

/// Rows of text under headings, printed to stdout.
struct TextTable {
  struct Column {
    std::string heading;
    bool numeric = false;
  };

  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;

  void printAligned() const;
  void printMarkdown() const;
  /// RFC 4180. Text that a spreadsheet would take for a formula gets an apostrophe before it.
  void printCsv() const;
};

}  // namespace lyapunov
