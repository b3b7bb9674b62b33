#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/explorer/model/export_plan.hpp"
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
  explicit FileDialogs(ExportDefaults defaults)
      : name_(std::move(defaults.name)), picture_(defaults.options) {}

  void draw(Context& context);
  /// Asks which entry, if the file has several. Throws bad input.
  void open(Context& context, const std::filesystem::path& path);

 private:
  void openAndFit(Context& context, const std::filesystem::path& path,
                  const std::optional<std::string>& entry);
  void drawEntries(Context& context);

  std::optional<std::string> name_;
  ExportPlan picture_;
  ExportPlan film_;
  FileChooser chooser_;
  std::filesystem::path parFile_;
  std::vector<std::string> entries_;
};

}  // namespace lyapunov::explorer
