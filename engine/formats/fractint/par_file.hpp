#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lyapunov {

struct ParSetting {
  std::string key;  ///< In lower case.
  std::string value;
  int line = 0;
};

/// `Name { key=value ... }` in a Fractint parameter file.
struct ParEntry {
  std::string name;
  int line = 0;
  std::vector<ParSetting> settings;
  bool closed = false;

  /// The last setting with this key, or null.
  const ParSetting* find(std::string_view key) const;
};

/// Every entry, whatever its type. Text between entries is passed over, as these files often came by mail.
std::vector<ParEntry> parseParFile(std::string_view text);

}  // namespace lyapunov
