#include "app/mpi/cluster/coordinator.hpp"

#include <random>

#include "app/mpi/cluster/band_work.hpp"
#include "app/mpi/cluster/hello.hpp"
#include "app/program/render_options.hpp"
#include "engine/animation/render_film.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov {
namespace {

/// An empty file that lasts as long as this does.
class Marker {
 public:
  explicit Marker(const std::filesystem::path& folder)
      : path_(folder / fmt::format(".lyapunov-{:08x}.marker", std::random_device()())) {
    PendingFile(path_).publish();
  }
  ~Marker() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace

RenderReport Coordinator::renderPicture(const Picture& picture, Outputs& outputs,
                                        const RenderOptions& options) {
  const Stopwatch whole;
  const Order order{picture};
  const Team team = assemble(order, options);
  const double assembling = whole.seconds();
  StretchQueue queue = bandQueue(picture, outputs, team.lanes, options);
  const LaneReport lanes = work(team, queue);
  queue.finish();

  // The lanes' phases overlap without a common clock, so all of the work counts as computing.
  RenderReport report{lanes.work.contributions};
  for (const auto phase : summedPhases) report.seconds.*phase = lanes.work.seconds.*phase / team.lanes;
  report.escaped = lanes.work.escaped;
  report.rays = lanes.work.rays;
  report.seconds.prepare += assembling;
  report.seconds.compute = whole.seconds() - assembling;
  report.seconds.write = queue.writingSeconds();
  report.mis = lanes.steps / report.seconds.compute / 1e6;
  return report;
}

LaneReport Coordinator::renderFilm(const Film& film, const RenderOptions& options) {
  FilmWriter writer(film, resolveThreads(invocation_.arguments), options);
  Order order{film};
  std::deque<Marker> markers;
  for (const FrameNames& names : film.sequences())
    order.markers.push_back(markers.emplace_back(names.folder()).path());
  const Team team = assemble(order, options);
  markers.clear();
  LaneReport report = work(team, writer.start(team.lanes));
  writer.finish();
  return report;
}

Coordinator::Team Coordinator::assemble(const Order& order, const RenderOptions& options) {
  sendToAll({.kind = Message::Kind::Order, .body = bodyOf(order)});
  const Scene scene = order.typicalScene();
  const Crew crew = shareOfCrew(invocation_.arguments, scene.precision, share_);
  Team team{order.workFor(crew)};
  team.lanes = team.work.lanes;
  const Hello own = helloFrom(crew, scene, team.lanes, options);
  for (int awaited = link_.ranks() - 1; awaited > 0;) {
    if (invocation_.stop.stop_requested()) throw interruption();
    const std::optional<Message> message = receive();
    if (!message) continue;
    const Hello hello = helloIn(message->body.at(1));
    requireSameArithmetic(own, hello, message->body.at(0));
    team.lanes += hello.lanes;
    --awaited;
  }
  return team;
}

LaneReport Coordinator::work(const Team& team, StretchQueue& queue) {
  LaneReport report;
  std::jthread ownLanes([&] { report = runLanes(team.work, queue); });
  queue.guarded([&] {
    while ((present_ > 0 || link_.receiving()) && !queue.stop().stop_requested()) {
      answerClaims(queue);
      std::optional<Message> message = receive();
      if (!message) continue;
      if (message->kind == Message::Kind::Warning) {
        queue.warn(message->body);
        continue;
      }
      const Stretch stretch = stretchIn(message->body);
      queue.advance(stretch.count);
      queue.deliver(stretch, std::move(message->parts));
    }
  });
  ownLanes.join();
  report.add(reported_);
  return report;
}

std::optional<Message> Coordinator::receive() {
  std::optional<Message> message = link_.receive();
  if (!message) return std::nullopt;
  switch (message->kind) {
    case Message::Kind::Failure:
      throw Error({message->body.at(0).get<Error::Kind>(), message->body.at(1).get<std::string>()});
    case Message::Kind::Claim:
      claims_.push_back({message->peer, message->body});
      return std::nullopt;
    case Message::Kind::Goodbye:
      --present_;
      reported_.add(reportIn(message->body));
      return std::nullopt;
    default:
      return message;
  }
}

void Coordinator::answerClaims(StretchQueue& queue) {
  for (; !claims_.empty(); claims_.pop_front()) {
    const std::optional<Stretch> stretch = queue.claim(claims_.front().most, false);
    if (stretch && stretch->count == 0) return;
    link_.send({claims_.front().rank, Message::Kind::Grant, stretch ? bodyOf(*stretch) : Json()});
  }
}

void Coordinator::sendToAll(Message message) {
  for (message.peer = 1; message.peer < link_.ranks(); ++message.peer) link_.send(message);
  link_.flush();
}

void Coordinator::dismiss() {
  if (invocation_.stop.stop_requested()) return;
  sendToAll({.kind = Message::Kind::End});
  while (present_ > 0 && !invocation_.stop.stop_requested()) {
    const std::optional<Message> message = link_.receive();
    if (message && message->kind == Message::Kind::Goodbye) --present_;
  }
}

}  // namespace lyapunov
