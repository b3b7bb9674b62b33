#include "app/mpi/cluster/assistant.hpp"

#include <deque>

#include "app/mpi/cluster/hello.hpp"
#include "app/mpi/cluster/order.hpp"
#include "engine/base/error.hpp"

namespace lyapunov {
namespace {

/// Rank 0's queue, as another rank sees it.
class RemoteQueue final : public WorkSource {
 public:
  explicit RemoteQueue(Link& link)
      : link_(link), name_(fmt::format("rank {} on {}", link.rank(), link.hostName())) {}

  std::optional<Stretch> claim(int most) override {
    std::unique_lock lock(mutex_);
    if (claimedAhead_ > 0) {
      --claimedAhead_;
    } else {
      link_.send({0, Message::Kind::Claim, most});
    }
    if (!granted_.wait(lock, stop_.get_token(), [&] { return !grants_.empty(); })) return std::nullopt;
    const std::optional<Stretch> stretch = grants_.front();
    grants_.pop_front();
    // The next answer then arrives while the lane works on this one.
    if (stretch && stretch->plenty) {
      ++claimedAhead_;
      link_.send({0, Message::Kind::Claim, most});
    }
    return stretch;
  }

  void deliver(const Stretch& stretch, Parts parts) override {
    link_.send({0, Message::Kind::Result, bodyOf(stretch), std::move(parts)});
  }

  /// Rank 0 counts a stretch's progress when it arrives.
  RenderOptions options() override {
    return {.stop = stop_.get_token(), .warn = [this](const std::string& message) {
              link_.send({0, Message::Kind::Warning, name_ + ": " + message});
            }};
  }

  void fail(std::exception_ptr error) override {
    if (!stop_.request_stop()) return;
    try {
      std::rethrow_exception(error);
    } catch (const std::exception& cause) {
      const auto* known = dynamic_cast<const Error*>(&cause);
      link_.send({0, Message::Kind::Failure,
                  Json::array({known != nullptr ? known->kind() : Error::Kind::Failed,
                               name_ + ": " + endingOf(cause).message})});
    }
  }

  const std::string& name() const { return name_; }
  void abandon() { stop_.request_stop(); }

  void grant(const Json& body) {
    const std::scoped_lock lock(mutex_);
    grants_.push_back(body.is_null() ? std::nullopt : std::optional(stretchIn(body)));
    granted_.notify_one();
  }

 private:
  Link& link_;
  std::string name_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable_any granted_;
  std::deque<std::optional<Stretch>> grants_;
  int claimedAhead_ = 0;
};

LaneReport fulfil(const Order& order, Link& link, RemoteQueue& queue,
                  const std::function<Crew(Precision)>& chooseCrew) {
  for (const std::filesystem::path& marker : order.markers) {
    if (std::filesystem::exists(marker)) continue;
    throw badInput(
        "-o: '{}' is not the folder that rank 0 sees; stills need a file system that all ranks share",
        std::filesystem::absolute(marker).parent_path().string());
  }
  const Scene scene = order.typicalScene();
  const Crew crew = chooseCrew(scene.precision);
  const LaneWork work = order.workFor(crew);
  link.send({0, Message::Kind::Hello,
             Json::array({queue.name(), bodyOf(helloFrom(crew, scene, work.lanes, queue.options()))})});
  return runLanes(work, queue);
}

}  // namespace

void assist(Link& link, const std::stop_token& stop, const std::function<Crew(Precision)>& chooseCrew) {
  RemoteQueue queue(link);
  const auto work = [&](const std::stop_token& dismissal, const Json& order) {
    const std::stop_callback onDismissal(dismissal, [&] { queue.abandon(); });
    LaneReport report;
    queue.guarded([&] { report = fulfil(orderIn(order), link, queue, chooseCrew); });
    link.send({0, Message::Kind::Goodbye, bodyOf(report)});
  };

  std::jthread worker;
  while (!stop.stop_requested()) {
    const std::optional<Message> message = link.receive();
    if (!message) continue;
    if (message->kind == Message::Kind::End) break;
    if (message->kind == Message::Kind::Order) worker = std::jthread(work, message->body);
    if (message->kind == Message::Kind::Grant) queue.grant(message->body);
  }
  if (!worker.joinable()) link.send({0, Message::Kind::Goodbye, bodyOf(LaneReport{})});
}

}  // namespace lyapunov
