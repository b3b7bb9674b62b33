#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/explorer/panels/file_chooser.hpp"
#include "engine/io/outputs.hpp"

namespace lyapunov::explorer {

void copyCommandLine(Context& context);

/// What the command line says of exports.
struct ExportDefaults {
  std::optional<std::string> name;
  OutputOptions options;
};

/// Opening, saving and exporting.
class FileDialogs {
 public:
  explicit FileDialogs(ExportDefaults defaults) : defaults_(std::move(defaults)) {}

  void draw(Context& context);
  /// Asks which entry, if the file has several. Throws bad input.
  void open(Context& context, const std::filesystem::path& path);

 private:
  void drawEntries(Context& context);
  void drawExportOptions(Context& context);
  Scene sceneToExport(const Context& context) const;

  ExportDefaults defaults_;
  FileChooser chooser_;
  std::filesystem::path parFile_;
  std::vector<std::string> entries_;
  std::optional<Size> sizeSeen_;  ///< The export's size and samples are reset when these change.
  int samplesSeen_ = 1;
  Size size_;
  int samples_ = 1;
  bool autoSeen_ = false;
  bool autoSamples_ = false;
  int fit_ = 0;
};

}  // namespace lyapunov::explorer
