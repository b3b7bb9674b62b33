#include "app/explorer/panels/devices_tab.hpp"

#include <algorithm>

namespace lyapunov::explorer {
namespace {

bool isInUse(const Explorer& explorer, const DeviceInfo& device) {
  return explorer.backend() == device.id() || (explorer.backend() == device.backend && device.index == 0);
}

void drawDevice(Explorer& explorer, const std::string& id, const std::string& name, bool chosen) {
  ImGui::PushID(id.c_str());
  if (listRow(chosen, px(28))) explorer.useBackend(id);
  ImGui::PopID();
  const ImVec2 start = lastItem().at(0, 0.5);
  ImDrawList* list = ImGui::GetWindowDrawList();
  drawText(list, start + px(9, 0), {0, 0.5F}, id, chosen ? ink::accent : ink::text, Face::Body);
  drawText(list, start + px(92, 0), {0, 0.5F}, fitted(name, Face::Small, lastItem().size().x - px(100)),
           ink::muted);
  tooltip(name);
  const auto problem = explorer.devices.problems.find(id);
  if (problem != explorer.devices.problems.end()) paragraph(problem->second, ink::problem);
}

}  // namespace

void useNextDevice(Explorer& explorer) {
  explorer.devices.whenListed([&explorer](const DeviceList::Listing& listing) {
    const std::vector<DeviceInfo>& all = listing.devices;
    if (all.size() < 2)
      return explorer.notices.problem("The CPU is the only device; the Devices tab says why");
    auto at = std::find_if(all.begin(), all.end(),
                           [&](const DeviceInfo& device) { return isInUse(explorer, device); });
    std::size_t index = at == all.end() ? 0 : at - all.begin();
    // A device that has failed would hand back to the CPU, and hide those after it.
    do {
      index = (index + 1) % all.size();
    } while (index > 0 && explorer.devices.problems.contains(all[index].id()));
    explorer.useBackend(all[index].id());
  });
}

void DevicesTab::draw(Context& context) {
  Explorer& explorer = context.explorer;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 2));
  drawDevice(explorer, "auto", "The CPU, joined by GPUs on long renders", explorer.backend() == "auto");
  if (const std::optional<DeviceList::Listing>& listing = explorer.devices.listing()) {
    for (const DeviceInfo& device : listing->devices) {
      drawDevice(explorer, device.id(), (device.hasF64 ? "" : "f32 only: ") + device.name,
                 isInUse(explorer, device));
    }
    for (const std::string& absence : listing->absences) paragraph(absence);
  } else {
    paragraph("Looking for devices…");
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({});

  label("Precision");
  if (int chosen = static_cast<int>(context.scene().precision); choice({"f64", "f32"}, chosen)) {
    context.edit([&](Scene& scene) { scene.precision = static_cast<Precision>(chosen); });
  }
  if (bool on = explorer.cycleExit(); toggle("Skip orbits once they repeat", on)) explorer.useCycleExit(on);
  comparison_.draw(context);
  scores_.draw(context);
}

}  // namespace lyapunov::explorer
