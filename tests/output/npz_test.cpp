#include "engine/formats/npz.hpp"

#include "engine/io/open.hpp"
#include "tests/output/numpy_output.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {

TEST_CASE("an .npz gives NumPy the channel in bits, both axes and the scene, and opens again", "[linux]") {
  SamplePicture picture({4, 2}, 2);
  picture.scene =
      typed({"map henon", "param a=1:2", "param b=0:1", "unit nats", "title Hénon's 𝜆"}, picture.scene);
  const TempFolder folder;
  picture.write({folder / "f.npz", folder / "f.npy", folder / "f.toml"});
  CHECK(printedByNumpy(folder, R"(
import zipfile
assert zipfile.ZipFile('f.npz').testzip() is None
f = np.load('f.npz')
assert np.array_equal(f['exponent'], np.load('f.npy'))
assert str(f['scene']) == open('f.toml', encoding='utf-8').read()
print(*f.files, *f['axes'], f['exponent'].dtype, f['across'].shape, f['across'][0], *f['up']))") ==
        "scene axes exponent across up a b float32 (8,) 1.0625 0.875 0.625 0.375 0.125\n");
  CHECK(openScene(folder / "f.npz").scene == picture.scene);
  CHECK((readNpzChannels(folder / "f.npz") == std::map<Show, Field>{{Show::Exponent, picture.field}}));
}

TEST_CASE("a turned view's .npz has each sample's place", "[linux]") {
  SamplePicture picture({7, 5});
  picture.scene = typed({"rotate 33", "skew -12", "show period"}, picture.scene);
  const TempFolder folder;
  picture.write({folder / "f.npz"});
  const Rates expected = Grid(picture.scene.view, {7, 5}).atPixel(3, 4);
  CHECK(printedByNumpy(folder,
                       "f = np.load('f.npz'); print(f['period'].shape, f['up'][4, 3], f['across'][4, 3])") ==
        fmt::format("(5, 7) {} {}\n", expected.a, expected.b));
}

TEST_CASE("voxels' .npz has all three axes", "[linux]") {
  const TempFolder folder;
  REQUIRE(runLyapunov(folder, {"render", "--pattern", "ABC", "--c", "3:4", "--size", "4x1x2", "-o", "v.npz"})
              .status == 0);
  CHECK(printedByNumpy(
            folder, "f = np.load('v.npz'); print(f['exponent'].shape, *f['axes'], *f['up'], *f['depth'])") ==
        "(2, 1, 4) B A C 3.0 3.25 3.75\n");
}

TEST_CASE("an .npz that NumPy has saved again is read, or refused with the cause", "[linux]") {
  const SamplePicture picture;
  const TempFolder folder;
  picture.write({folder / "f.npz"});
  printedByNumpy(folder, R"(
import zipfile
f = dict(np.load('f.npz'))
np.savez('plain.npz', notes=[1, 2], **f)
np.savez_compressed('small.npz', **{**f, 'scene': str(f['scene']).encode()})
with zipfile.ZipFile('small.npz', 'a') as archive:
    archive.comment = b'for the paper'
np.savez('other.npz', x=[1])
np.savez('numbers.npz', scene=[1])
with zipfile.ZipFile('f.npz') as source, zipfile.ZipFile('bzip.npz', 'w', zipfile.ZIP_BZIP2) as archive:
    archive.writestr('scene.npy', source.read('scene.npy')))");
  for (const char* name : {"plain.npz", "small.npz"}) {
    CHECK(openScene(folder / name).scene == picture.scene);
    CHECK((readNpzChannels(folder / name).at(Show::Exponent) == picture.field));
  }
  CHECK_THROWS_WITH(openScene(folder / "other.npz"), mentions("has no scene"));
  CHECK_THROWS_WITH(readNpzChannels(folder / "other.npz"), mentions("no array named exponent"));
  CHECK_THROWS_WITH(openScene(folder / "numbers.npz"), mentions("not text"));
  CHECK_THROWS_WITH(openScene(folder / "bzip.npz"), mentions("Deflate"));
  std::string bytes = folder.read("f.npz");
  CHECK_THROWS_WITH(openScene(folder.write("cut.npz", bytes.substr(0, bytes.size() - 9))),
                    mentions("truncated"));
  CHECK_THROWS_WITH(openScene(folder.write("cut.npz", bytes.substr(0, 5000))), mentions("truncated"));
  bytes[bytes.find("exponent.npy") + 1000] ^= 1;
  CHECK_THROWS_WITH(readNpzChannels(folder.write("bad.npz", bytes)),
                    mentions("exponent.npy in it is damaged"));
}

}  // namespace lyapunov::test
