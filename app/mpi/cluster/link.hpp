#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/mpi/cluster/message.hpp"

namespace lyapunov {

/// All of this program's MPI. Only the thread that made it calls MPI, and it sleeps while it waits, where
/// MPI's own blocking calls would spin on a core that should be rendering.
class Link {
 public:
  Link();
  ~Link();
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  int rank() const;
  int ranks() const;
  /// Among the ranks of this host.
  int rankOnHost() const;
  std::string hostName() const;
  /// Every rank calls it, with as many bytes. It gives those of this host's ranks, one after another.
  Bytes gatherOnHost(ByteSpan own) const;

  /// Any thread may send. The message sets out at the next `flush` or `receive`.
  void send(const Message& message);
  void flush();
  /// Moves all transfers on, and gives a message or, after a few milliseconds at most, nothing. Only on
  /// the way to rank 0 can a short message overtake a long one.
  std::optional<Message> receive();
  /// Whether a message is part of the way here.
  bool receiving() const;

  /// Completes the transfers and leaves the job together with the other ranks. False if stopped first.
  bool close(const std::stop_token& stop);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lyapunov
