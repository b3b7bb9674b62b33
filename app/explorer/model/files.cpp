#include "app/explorer/model/files.hpp"

#include <array>

#include "app/explorer/model/folder.hpp"
#include "app/explorer/model/locks.hpp"
#include "engine/base/text.hpp"
#include "engine/io/open.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/platform/files.hpp"
#include "engine/render/picture.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov::explorer {

bool openFile(Explorer& explorer, const std::filesystem::path& path,
              const std::optional<std::string>& entry) {
  if (holdsOnlyPalette(path)) {
    choosePalette(explorer, openPalette(absolutePath(path).string() + (entry ? "#" + *entry : "")));
    if (extensionOf(path) == ".png")
      explorer.notices.done("That PNG has no scene, so its colours were taken");
    return false;
  }
  const OpenedScene opened = openScene(path, {.entry = entry});
  explorer.visit(opened.scene);
  for (const std::string& note : opened.notes) explorer.notices.problem(note);
  return true;
}

void saveScene(Explorer& explorer, const std::filesystem::path& path) {
  checkEnding(path, std::array<std::string_view, 1>{".toml"});
  Outputs({&path, 1}, explorer.scene()).finish();
  explorer.notices.done("Saved " + path.filename().string());
}

void startExport(Explorer& explorer, const Scene& scene, const std::filesystem::path& path,
                 const OutputOptions& options) {
  refuseFlatStart(scene);
  validate(scene);
  // A file that cannot be written is refused at once, though the scene that it will hold may not be known
  // yet.
  auto outputs = std::make_shared<Outputs>(std::span(&path, 1), scene, options);
  if (needsSurvey(scene)) outputs.reset();
  explorer.exportTo(path, scene.precision,
                    [=, processor = explorer.processor(), cycleExit = explorer.cycleExit()](
                        const Crew& crew, const RenderOptions& reporting) mutable {
                      const Scene ready = surveyed(scene, processor, reporting.stop);
                      if (!outputs) outputs = std::make_shared<Outputs>(std::span(&path, 1), ready, options);
                      if (outputs->needRender())
                        renderPicture(ready, makeJob(ready, cycleExit), crew,
                                      std::array<Sink*, 1>{outputs.get()}, reporting);
                      outputs->finish(reporting.stop);
                    });
}

}  // namespace lyapunov::explorer
