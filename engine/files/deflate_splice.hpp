#pragma once

#include "engine/files/bytes.hpp"

namespace lyapunov {

/// The most room that leaveOpen needs past the end of a stream.
inline constexpr std::size_t spliceBytes = sizeof(std::uint64_t);

/// Rewrites the end of a whole raw deflate stream so that another can follow it, and the two read as one.
/// libdeflate always marks its last block as final, and does not say where that block starts or ends.
/// The stream must be sound: this is for our own, not for files.
void leaveOpen(Bytes& stream);

}  // namespace lyapunov
