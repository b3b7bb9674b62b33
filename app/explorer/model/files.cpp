#include "app/explorer/model/files.hpp"

#include <array>

#include "app/explorer/model/folder.hpp"
#include "engine/base/text.hpp"
#include "engine/io/open.hpp"
#include "engine/numerics/flat_start.hpp"

namespace lyapunov::explorer {

bool openFile(Explorer& explorer, const std::filesystem::path& path,
              const std::optional<std::string>& entry) {
  if (extensionOf(path) == ".map") {
    Scene scene = explorer.scene();
    scene.palette = openPalette(std::filesystem::absolute(path).string());
    explorer.go(scene);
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
  const Job job = makeJob(scene, explorer.cycleExit());
  auto outputs = std::make_shared<Outputs>(std::span(&path, 1), scene, options);
  explorer.exportTo(path, job.precision, [job, outputs](const Crew& crew, const RenderOptions& reporting) {
    if (outputs->needRender()) render(job, crew, std::array<Sink*, 1>{outputs.get()}, reporting);
    outputs->finish(reporting.stop);
  });
}

}  // namespace lyapunov::explorer
