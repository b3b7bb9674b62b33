#pragma once

#include <deque>

#include "app/mpi/cluster/host_share.hpp"
#include "app/mpi/cluster/link.hpp"
#include "app/mpi/cluster/order.hpp"

namespace lyapunov {

/// Rank 0. It hands out the work of one picture or film, writes the results, and renders like any other rank.
class Coordinator {
 public:
  Coordinator(Link& link, const HostShare& share, Invocation& invocation)
      : link_(link), share_(share), invocation_(invocation), present_(link.ranks() - 1) {}

  RenderReport renderPicture(const Picture& picture, Outputs& outputs, const RenderOptions& options);
  LaneReport renderFilm(const Film& film, const RenderOptions& options);

  /// Call it last, whatever has happened. It waits until the other ranks have dropped their work.
  void dismiss();

 private:
  struct Team {
    LaneWork work;  ///< Rank 0's own.
    int lanes = 0;
  };

  struct Claim {
    int rank;
    int most;
  };

  /// Sends the order, and waits until every rank has shown that it can fill it.
  Team assemble(const Order& order, const RenderOptions& options);
  LaneReport work(const Team& team, StretchQueue& queue);
  /// Deals with claims, failures and goodbyes, and gives any other message.
  std::optional<Message> receive();
  void answerClaims(StretchQueue& queue);
  void sendToAll(Message message);

  Link& link_;
  HostShare share_;
  Invocation& invocation_;
  int present_;  ///< The other ranks that have not said goodbye.
  std::deque<Claim> claims_;
  LaneReport reported_;
};

}  // namespace lyapunov
