#pragma once

#include "app/cli/json.hpp"
#include "engine/animation/lanes.hpp"

namespace lyapunov {

/// Every message goes to or from rank 0.
struct Message {
  enum class Kind {
    Order,    ///< From rank 0: an Order.
    Hello,    ///< The answer: a Hello.
    Claim,    ///< The most units that a lane wants.
    Grant,    ///< The answer: a Stretch, or null once there is no more.
    Result,   ///< A Stretch, with its parts.
    Warning,  ///< Its text.
    Failure,  ///< An error's kind and text.
    Goodbye,  ///< A LaneReport. A rank sends one, and nothing after it.
    End,      ///< From rank 0, once: drop any work and leave.
  };

  int peer = 0;  ///< The rank that it goes to, or came from.
  Kind kind = Kind::End;
  Json body;
  Parts parts;
};

Bytes pack(const Message& message);
/// The parts keep `bytes` alive.
Message unpack(int peer, Bytes bytes);

Json bodyOf(const Stretch& stretch);
Stretch stretchIn(const Json& body);
Json bodyOf(const LaneReport& report);
LaneReport reportIn(const Json& body);

}  // namespace lyapunov
