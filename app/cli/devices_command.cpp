#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/program/program.hpp"
#include "backends/gpu_admission.hpp"
#include "engine/base/error.hpp"
#include "engine/base/version.hpp"
#include "engine/measure/probe.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {
namespace {

Json deviceJson(Device& device) {
  const DeviceInfo& info = device.info();
  Json json{
      {"id", info.id()},    {"name", info.name},    {"driver", info.driver},   {"kind", kindName(info.kind)},
      {"f64", info.hasF64}, {"fuses_fma", nullptr}, {"limits", Json::object()}};
  for (const auto& [name, value] : info.limits) json["limits"][name] = value;
  try {
    json["fuses_fma"] = fusesFma(device, info.hasF64 ? Precision::F64 : Precision::F32);
  } catch (const std::exception& problem) {
    json["error"] = endingOf(problem).message;
  }
  return json;
}

/// For each driver's device and each precision, whether `auto` takes it for the default scene, or why not.
Json autoVerdicts(const std::vector<BackendListing>& listings, const std::stop_token& stop) {
  Json verdicts = Json::object();
  for (const Precision precision : {Precision::F64, Precision::F32}) {
    Scene scene;
    scene.precision = precision;
    for (const auto& [id, reason] : whyEachIsLeftOut(listings, makeJob(scene), stop)) {
      verdicts[id][std::string(nameOf(precision))] = {{"used", !reason}, {"reason", reason.value_or("")}};
    }
  }
  return verdicts;
}

void printAutoVerdict(const Json& verdict, std::string_view where) {
  if (verdict["used"] == true)
    return fmt::print("{:10}auto uses it{} for long jobs that it makes quicker\n", "", where);
  fmt::print("{:10}auto leaves it out{}: {}\n", "", where, verdict["reason"].get<std::string>());
}

void printDevice(const DeviceInfo& info, const Json& json) {
  std::vector<std::string> limits;
  for (auto [name, value] : info.limits) {
    const bool large = name.ends_with("_bytes") && value >= 1 << 20;
    if (large) name.erase(name.rfind('_'));
    std::ranges::replace(name, '_', ' ');
    limits.push_back(large ? fmt::format("{} {} MiB", name, value >> 20) : fmt::format("{} {}", name, value));
  }
  const std::string arithmetic = json.contains("error")
                                     ? "cannot run kernels: " + json["error"].get<std::string>()
                                 : json["fuses_fma"] == true ? "fuses fma"
                                                             : "does not fuse fma, so its last bits differ";
  fmt::print("{:<10}{}\n", info.id(), info.name);
  fmt::print("{:10}{}; driver {}\n", "", kindName(info.kind), info.driver);
  fmt::print("{:10}{}; {}\n", "", info.hasF64 ? "f64 and f32" : "f32 only", arithmetic);
  fmt::print("{:10}{}\n", "", fmt::join(limits, ", "));
  if (!json.contains("auto")) return;
  const Json& verdicts = json["auto"];
  if (verdicts["f64"] == verdicts["f32"]) return printAutoVerdict(verdicts["f64"], "");
  printAutoVerdict(verdicts["f64"], " in f64");
  printAutoVerdict(verdicts["f32"], " in f32");
}

int runDevices(Invocation& invocation) {
  const bool asText = !invocation.arguments.has("--json");
  Json json{{"version", version()}, {"backends", Json::array()}};
  const std::vector<BackendListing> listings = listBackends();
  const Json verdicts = autoVerdicts(listings, invocation.stop);
  for (const BackendListing& listing : listings) {
    Json backend{{"name", listing.name}, {"devices", Json::array()}, {"unusable", listing.unusable}};
    if (listing.devices.empty()) backend["absence"] = listing.absence;
    if (listing.devices.empty() && asText) fmt::print("{:<10}no device: {}\n", listing.name, listing.absence);
    for (const auto& device : listing.devices) {
      if (invocation.stop.stop_requested()) throw interruption();
      Json& described = backend["devices"].emplace_back(deviceJson(*device));
      if (verdicts.contains(device->info().id())) described["auto"] = verdicts[device->info().id()];
      if (asText) printDevice(device->info(), described);
    }
    if (asText && !listing.devices.empty()) {
      for (const std::string& reason : listing.unusable)
        fmt::print("{:<10}unusable: {}\n", listing.name, reason);
    }
    json["backends"].push_back(backend);
  }
  if (!asText) printJson(json);
  return 0;
}

}  // namespace

Command devicesCommand() {
  return {"devices",
          "List every device, and say which of them auto uses, and why a backend has none",
          {{"--json", "", "Print the list as one JSON object"}},
          runDevices};
}

}  // namespace lyapunov
