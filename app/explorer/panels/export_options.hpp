#pragma once

#include <string>

#include "app/explorer/model/export_plan.hpp"
#include "app/explorer/panels/context.hpp"

// The export dialogs' controls. They always take the same rows, so that nothing moves under the pointer.
namespace lyapunov::explorer {

inline constexpr int pictureOptionRows = 4;
inline constexpr int filmOptionRows = 3;

/// `ending` is the file's extension, which 16 bits change. They return whether a size or resolution was
/// taken, or throw bad input once all is drawn.
bool drawPictureOptions(Context& context, ExportPlan& plan, std::string& ending);
bool drawFilmOptions(Context& context, ExportPlan& plan, const std::string& ending);

/// The picture with the export's frame on it, as large as the box allows.
void drawExportPreview(Context& context, const ExportPlan& plan, const Box& room);

}  // namespace lyapunov::explorer
