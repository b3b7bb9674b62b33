#include "engine/formats/npy.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

const std::string volumeOptions = " --pattern ABC --c 2:4 --backend cpu ";

}  // namespace

TEST_CASE("a volume's picture carries its scene, and is drawn again from it") {
  const TempFolder folder;
  const std::string report =
      succeed(folder, "lyapunov render" + volumeOptions + "--size 32x18 -o a.png -o a.svg");
  CHECK_THAT(report, mentions("400 iterations") && mentions("--level") && !mentions("nothing to see"));
  succeed(folder, "lyapunov render a.png -o b.png && cmp a.png b.png && ! grep -q bottom-axis a.svg");
}

TEST_CASE("voxels are written with their shape, and verified against") {
  const TempFolder folder;
  succeed(folder, "lyapunov render" + volumeOptions + "--size 7x5x3 -o v.npy -o v.toml");
  CHECK_THAT(succeed(folder, "head -c 100 v.npy"), mentions("'shape': (3, 5, 7)"));
  CHECK(readNpy(folder.path() / "v.npy").size == Size{7, 15});
  CHECK_THAT(succeed(folder, "lyapunov verify v.toml --against v.npy --backend cpu:0"), mentions("pass"));
  CHECK(shell(folder, "lyapunov verify v.toml --c 2:3.9 --against v.npy --backend cpu:0").status == 1);
}

TEST_CASE("a volume that cannot be drawn says why") {
  const TempFolder folder;
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"--eye 3,3,3", "--eye: 3,3,3 is on its target"},
           {"--eye 1,2", "--eye: '1,2' is not a point"},
           {"--target 1e9,3,3", "times the box's side"},
           {"--c 3:3", "--c: the range 3:3 is empty"},
           {"--cut 2", "--cut: 2 leaves the box empty"},
           {"--cut 5", "--cut: 5 is outside the box"},
           {"--look fur", "glass"},
           {"--steps 0", "--steps: 0 is out of range"},
           {"--size 9000x9000x9000 -o v.npy", "too many voxels"},
           {"--size 8x8x0 -o v.npy", "is empty"},
           {"--size 8x8x8 --samples 2 -o v.npy", "a voxel is one sample"},
           {"--size 8x8x8 -o v.png", "the scene is 8x8x8 voxels"},
           {"--size 8x8 -o v.npy", "--size 256x256x256"},
           {"--c 3 --size 8x8x8 -o v.npy", "no third range"},
           {"--show period", "periods have no such order"},
           {"--x0 0:1", "a volume has three directions"}}) {
    CHECK_THAT(onlyMessage(shell(folder, fmt::format("lyapunov render{}{}", volumeOptions, options)), 2),
               mentions(message));
  }
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov discover" + volumeOptions), 2), mentions("flat"));
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov animate --turntable -o a.gif"), 2),
             mentions("only a volume"));
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("voxels are never taken for a picture, nor rays for exponents") {
  const TempFolder folder;
  succeed(folder, "lyapunov render" + volumeOptions + "--size 8x8x8 -o v.npz -o v.toml");
  succeed(folder, "lyapunov render --backend cpu --size 8x8 -o flat.png -o flat.npy");
  for (const std::string command :
       {"render v.npz", "animate v.npz --turntable -o a.gif", "verify v.toml --against flat.png"})
    CHECK_THAT(onlyMessage(shell(folder, "lyapunov " + command), 2),
               mentions("lyapunov: the scene is 8x8x8 voxels"));
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov verify v.toml --size 8x8 --against flat.npy"), 2),
             mentions("holds its voxels"));
  CHECK(folder.names().size() == 4);
}

TEST_CASE("a sweep that leaves a setting's range is what is blamed") {
  const TempFolder folder;
  succeed(folder, "lyapunov render" + volumeOptions + "--cut 3 -o v.toml");
  for (const std::string sweep : {"cut=2:4", "fov=30:400", "level=0:1e7", "morph=0:2"}) {
    CHECK_THAT(onlyMessage(shell(folder, "lyapunov animate v.toml -o %d.png --sweep " + sweep), 2),
               mentions("lyapunov: --sweep: "));
  }
}

TEST_CASE("a level that leaves nothing to see says so, as does an idle setting") {
  const TempFolder folder;
  CHECK_THAT(succeed(folder, "lyapunov render" + volumeOptions + "--size 8x8 --level -500"),
             mentions("nothing to see") && mentions("--level -500"));
  CHECK_THAT(succeed(folder, "lyapunov render --size 8x8 --level -1"), mentions("--level has no effect"));
}

TEST_CASE("a turntable's frames are the scene at each turn") {
  const TempFolder folder;
  const std::string scene = volumeOptions + "--size 16x9 --steps 100 ";
  succeed(folder, "lyapunov animate --turntable --frames 4 -o %d.png" + scene);
  succeed(folder, "lyapunov render -o turned.toml --turn 90" + scene);
  succeed(folder, "lyapunov verify turned.toml --against 1.png --tolerance 12 --backend cpu:0");
  CHECK(shell(folder, "lyapunov verify turned.toml --against 2.png --tolerance 12 --backend cpu:0").status ==
        1);
}

TEST_CASE("verify and bench take a volume") {
  const TempFolder folder;
  const std::string scene = " --pattern ABC --c 2:4 --backend cpu:0 --precision f64 --size 12x8 --steps 100";
  CHECK_THAT(shell(folder, "lyapunov verify" + scene).out, mentions("pass"));
  CHECK_THAT(shell(folder, "lyapunov bench --repeats 1 --json" + scene).out, mentions("\"failed\": false"));
}

TEST_CASE("the golden volumes are drawn again") {
  const TempFolder folder;
  const Finished finished =
      shell(folder, "lyapunov verify --backend cpu --against '" LYAPUNOV_SOURCE_DIR "/tests/volume/golden'");
  INFO(finished.out << finished.err);
  CHECK(finished.status == 0);
}

}  // namespace lyapunov::test
