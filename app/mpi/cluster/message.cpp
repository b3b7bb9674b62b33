#include "app/mpi/cluster/message.hpp"

namespace lyapunov {
namespace {

constexpr int headLengthBytes = 4;

}  // namespace

// A message is its head's length, the head in CBOR, and the parts.
Bytes pack(const Message& message) {
  std::vector<std::size_t> sizes;
  std::size_t total = 0;
  for (const EncodedBytes& part : message.parts) total += sizes.emplace_back(part.bytes.size());
  const Bytes head = Json::to_cbor(Json::array({message.kind, message.body, sizes}));
  Bytes bytes;
  bytes.reserve(headLengthBytes + head.size() + total);
  appendBigEndian(bytes, static_cast<std::uint32_t>(head.size()), headLengthBytes);
  appendBytes(bytes, head);
  for (const EncodedBytes& part : message.parts) appendBytes(bytes, part.bytes);
  return bytes;
}

Message unpack(int peer, Bytes bytes) {
  const EncodedBytes whole = owning(std::move(bytes));
  const std::size_t headLength =
      readBigEndian({reinterpret_cast<const char*>(whole.bytes.data()), headLengthBytes});
  ByteSpan rest = whole.bytes.subspan(headLengthBytes);
  const Json head = Json::from_cbor(rest.data(), rest.data() + headLength);
  rest = rest.subspan(headLength);
  Message message{peer, head.at(0), head.at(1)};
  for (const std::size_t size : head.at(2)) {
    message.parts.push_back({rest.first(size), whole.owner});
    rest = rest.subspan(size);
  }
  return message;
}

Json bodyOf(const Stretch& stretch) {
  return Json::array({stretch.first, stretch.count, stretch.leftPerLane, stretch.plenty});
}

Stretch stretchIn(const Json& body) { return {body.at(0), body.at(1), body.at(2), body.at(3)}; }

Json bodyOf(const LaneReport& report) {
  Json body{{"rendered", report.rendered},    {"steps", report.steps},
            {"escaped", report.work.escaped}, {"lanes", report.lanes},
            {"threads", report.threads},      {"processor", report.processorSeconds},
            {"devices", Json::array()}};
  body["rays"] = Json::array({report.work.rays.orbits, report.work.rays.hits});
  for (const auto phase : summedPhases) body["seconds"].push_back(report.work.seconds.*phase);
  if (report.work.kernelSeconds) body["kernel"] = *report.work.kernelSeconds;
  for (const auto& [device, pixels] : report.work.contributions) {
    body["devices"].push_back(
        Json::array({device.backend, device.index, device.name, device.driver, pixels}));
  }
  return body;
}

LaneReport reportIn(const Json& body) {
  LaneReport report{.rendered = body.at("rendered"),
                    .steps = body.at("steps"),
                    .lanes = body.at("lanes"),
                    .threads = body.at("threads"),
                    .processorSeconds = body.at("processor")};
  for (std::size_t index = 0; index < summedPhases.size(); ++index) {
    report.work.seconds.*summedPhases.at(index) = body.at("seconds").at(index);
  }
  report.work.escaped = body.at("escaped");
  report.work.rays = {body.at("rays").at(0), body.at("rays").at(1)};
  if (body.contains("kernel")) report.work.kernelSeconds = body.at("kernel").get<double>();
  for (const Json& device : body.at("devices")) {
    report.work.contributions.push_back(
        {{device.at(0), device.at(1), device.at(2), device.at(3)}, device.at(4)});
  }
  return report;
}

}  // namespace lyapunov
