#include "app/mpi/cluster/link.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <limits>
#include <list>
#include <mutex>

#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov {

struct Transfer {
  int peer = 0;
  Bytes bytes;
  MPI_Request request = MPI_REQUEST_NULL;
};

namespace {

/// A nap lasts a quarter of the silence before it, so an answer is seen soon and idling costs little.
constexpr double napShare = 0.25;
constexpr double shortestNap = 200e-6;
/// Others wait for rank 0 at any time, and it for them only after it has spoken.
constexpr double longestNapOfRankZero = 2e-3;
constexpr double longestNap = 10e-3;

bool isComplete(Transfer& transfer) {
  int complete = 0;
  MPI_Test(&transfer.request, &complete, MPI_STATUS_IGNORE);
  return complete != 0;
}

}  // namespace

struct Link::State {
  int rank = 0;
  int ranks = 0;
  int rankOnHost = 0;
  int ranksOnHost = 0;
  MPI_Comm host = MPI_COMM_NULL;
  std::list<Transfer> outgoing;
  std::list<Transfer> incoming;
  Stopwatch silence;

  std::mutex mutex;
  std::condition_variable posted;
  std::list<Transfer> unsent;

  void startSends() {
    const std::scoped_lock lock(mutex);
    for (Transfer& transfer : unsent) {
      MPI_Isend(transfer.bytes.data(), static_cast<int>(transfer.bytes.size()), MPI_BYTE, transfer.peer, 0,
                MPI_COMM_WORLD, &transfer.request);
      silence = {};
    }
    outgoing.splice(outgoing.end(), unsent);
  }

  void startReceives() {
    // Open MPI looks for a match before it reads its queues, so only a second miss means that there is none.
    for (int misses = 0; misses < 2;) {
      int found = 0;
      MPI_Message message = MPI_MESSAGE_NULL;
      MPI_Status status;
      MPI_Improbe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &message, &status);
      misses = found != 0 ? 0 : misses + 1;
      if (found == 0) continue;
      int size = 0;
      MPI_Get_count(&status, MPI_BYTE, &size);
      Transfer& transfer = incoming.emplace_back(Transfer{status.MPI_SOURCE, Bytes(size)});
      MPI_Imrecv(transfer.bytes.data(), size, MPI_BYTE, &message, &transfer.request);
      silence = {};
    }
  }

  std::optional<Message> takeArrival() {
    for (auto transfer = incoming.begin(); transfer != incoming.end(); ++transfer) {
      const bool complete = isComplete(*transfer);
      if (!complete && rank != 0) break;
      if (!complete) continue;
      Transfer arrived = std::move(*transfer);
      incoming.erase(transfer);
      return unpack(arrived.peer, std::move(arrived.bytes));
    }
    return std::nullopt;
  }

  void nap() {
    // A long message moves only while both of its ends call MPI.
    const bool moving = !incoming.empty() || !outgoing.empty();
    const std::chrono::duration<double> length(std::clamp(
        silence.seconds() * napShare, shortestNap, rank == 0 || moving ? longestNapOfRankZero : longestNap));
    std::unique_lock lock(mutex);
    posted.wait_for(lock, length, [&] { return !unsent.empty(); });
  }
};

Link::Link() : state_(std::make_unique<State>()) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  if (provided < MPI_THREAD_FUNNELED) throw failure("this MPI library does not allow threads");
  MPI_Comm_rank(MPI_COMM_WORLD, &state_->rank);
  MPI_Comm_size(MPI_COMM_WORLD, &state_->ranks);
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, state_->rank, MPI_INFO_NULL, &state_->host);
  MPI_Comm_rank(state_->host, &state_->rankOnHost);
  MPI_Comm_size(state_->host, &state_->ranksOnHost);
}

Link::~Link() = default;

int Link::rank() const { return state_->rank; }
int Link::ranks() const { return state_->ranks; }
int Link::rankOnHost() const { return state_->rankOnHost; }

std::string Link::hostName() const {
  std::array<char, MPI_MAX_PROCESSOR_NAME> name{};
  int length = 0;
  MPI_Get_processor_name(name.data(), &length);
  return {name.data(), static_cast<std::size_t>(length)};
}

Bytes Link::gatherOnHost(ByteSpan own) const {
  Bytes all(own.size() * state_->ranksOnHost);
  const int size = static_cast<int>(own.size());
  MPI_Allgather(own.data(), size, MPI_BYTE, all.data(), size, MPI_BYTE, state_->host);
  return all;
}

void Link::send(const Message& message) {
  Bytes bytes = pack(message);
  if (bytes.size() > std::numeric_limits<int>::max()) {
    throw failure("a piece of {} bytes is too large for MPI; lower --size or --samples", bytes.size());
  }
  const std::scoped_lock lock(state_->mutex);
  state_->unsent.push_back({message.peer, std::move(bytes)});
  state_->posted.notify_one();
}

void Link::flush() { state_->startSends(); }

std::optional<Message> Link::receive() {
  flush();
  for (auto transfer = state_->outgoing.begin(); transfer != state_->outgoing.end();) {
    transfer = isComplete(*transfer) ? state_->outgoing.erase(transfer) : std::next(transfer);
  }
  state_->startReceives();
  std::optional<Message> message = state_->takeArrival();
  if (!message) state_->nap();
  return message;
}

bool Link::receiving() const { return !state_->incoming.empty(); }

bool Link::close(const std::stop_token& stop) {
  flush();
  while (!stop.stop_requested() && (receiving() || !state_->outgoing.empty())) receive();
  if (stop.stop_requested()) return false;
  MPI_Comm_free(&state_->host);
  MPI_Finalize();
  return true;
}

}  // namespace lyapunov
