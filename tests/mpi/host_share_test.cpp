#include "app/mpi/cluster/host_share.hpp"

#include "app/mpi/cluster/hello.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {

TEST_CASE("ranks that may use the same cores divide them") {
  const auto threads = [](const std::vector<Cores>& allowed) {
    std::vector<int> counts(allowed.size());
    for (int rank = 0; rank < std::ssize(allowed); ++rank) counts[rank] = threadsOfRank(allowed, rank);
    return counts;
  };
  CHECK(threads({0xFFFF, 0xFFFF, 0xFFFF}) == std::vector{6, 5, 5});
  CHECK(threads({0x00FF, 0xFF00, 0x00FF}) == std::vector{4, 8, 4});
  CHECK(threads({0x3, 0x3, 0x3}) == std::vector{1, 1, 1});
}

TEST_CASE("a host's GPUs are dealt out to its ranks") {
  const auto device = [](const std::string& uuid, DeviceInfo::Kind kind) {
    return std::make_shared<ProxyDevice>(nullptr, DeviceInfo{.kind = kind, .uuid = uuid}, Appetite{});
  };
  using enum DeviceInfo::Kind;
  const Devices all{device("b", DiscreteGpu), device("a", DiscreteGpu), device("c", DiscreteGpu),
                    device("d", IntegratedGpu), device("e", Software)};
  const auto dealt = [&](int ranks) {
    std::string text;
    for (int rank = 0; rank < ranks; ++rank) {
      for (const auto& own : gpusOfRank(all, {rank, ranks})) text += own->info().uuid;
      text += ' ';
    }
    return text;
  };
  CHECK(dealt(1) == "abc ");
  CHECK(dealt(2) == "ac b ");
  CHECK(dealt(5) == "a b c a b ");
  CHECK(gpusOfRank({all.back()}, {}).empty());
}

TEST_CASE("a rank of another version is refused") {
  CHECK_THROWS_WITH(requireSameArithmetic({.version = "1.0"}, {.version = "1.1"}, "rank 3 on north"),
                    mentions("rank 3 on north runs version 1.1"));
}

}  // namespace lyapunov::test
