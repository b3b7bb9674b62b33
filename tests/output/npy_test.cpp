#include <cstdio>

#include "engine/formats/npy.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

const std::string docsFolder = LYAPUNOV_SOURCE_DIR "/docs";

/// What the statements print, with NumPy as `np` and the manual's example as `example`.
std::string numpyOutput(const TempFolder& folder, const std::string& statements) {
  const Finished python = run({"env", "PYTHONPATH=" + docsFolder, LYAPUNOV_NUMPY_PYTHON, "-B", "-c",
                               "import numpy as np, load_field as example\n" + statements},
                              folder.path());
  INFO(python.err);
  REQUIRE(python.status == 0);
  return python.out;
}

}  // namespace

TEST_CASE("NumPy reads every sample, and would write the same file") {
  const TempFolder folder;
  const SamplePicture picture({61, 37}, 2);
  picture.write({folder / "f.npy"});
  CHECK(numpyOutput(
            folder,
            "f = np.load('f.npy'); np.save('again.npy', f); print(f.dtype, f.shape, f[0, 0], f[-1, -1])") ==
        "float32 (74, 122) inf -inf\n");
  CHECK((folder.read("again.npy") == folder.read("f.npy")));
  CHECK((readNpy(folder / "f.npy") == picture.field));
}

TEST_CASE("arrays that NumPy saves are read, or refused with the cause") {
  const TempFolder folder;
  numpyOutput(folder, R"(
f = np.arange(6, dtype='float32').reshape(2, 3)
np.save('fortran.npy', np.asfortranarray(f))
with open('version2.npy', 'wb') as file:
    np.lib.format.write_array(file, f, version=(2, 0))
np.save('double.npy', f.astype('float64'))
np.save('flat.npy', f.ravel())
np.save('nan.npy', f * np.float32('nan')))");
  const Field expected{{3, 2}, {0, 1, 2, 3, 4, 5}};
  CHECK(readNpy(folder / "fortran.npy") == expected);
  CHECK(readNpy(folder / "version2.npy") == expected);
  CHECK_THROWS_WITH(readNpy(folder / "double.npy"), mentions("float32"));
  CHECK_THROWS_WITH(readNpy(folder / "flat.npy"), mentions("(6,)"));
  CHECK_THROWS_WITH(readNpy(folder / "nan.npy"), mentions("NaN"));
  CHECK_THROWS_WITH(readNpy(folder.write("text.npy", "1, 2, 3")), mentions("not a NumPy"));
  for (const std::size_t size : {4, 9, 60, 140}) {
    CHECK_THROWS_WITH(readNpy(folder.write("cut.npy", folder.read("fortran.npy").substr(0, size))),
                      mentions("truncated"));
  }
}

TEST_CASE("the manual's NumPy example finds each sample's rates in any view") {
  SamplePicture picture({7, 5}, 2);
  picture.scene.view = GENERATE(View{{2, 4}, {3.5, 3}}, View{{2, 4}, {3.5, 3}, 33, -12, true});
  const TempFolder folder;
  picture.write({folder / "f.npy", folder / "f.toml"});
  const std::string printed =
      numpyOutput(folder, "_, a, b = example.load('f.npy', 'f.toml'); print(a[8, 3], b[8, 3])");
  Rates rates;
  REQUIRE(std::sscanf(printed.c_str(), "%lf %lf", &rates.a, &rates.b) == 2);
  const Rates expected = Grid(picture.scene.view, picture.field.size).atPixel(3, 8);
  CHECK_THAT(rates.a, WithinAbs(expected.a, 1e-12));
  CHECK_THAT(rates.b, WithinAbs(expected.b, 1e-12));
}

TEST_CASE("the manual's NumPy example reports a render in nats") {
  // The samples are at rates 2, 2.5, ... 4.5: superstable, ln 0.5, ... and escaping.
  const TempFolder folder;
  REQUIRE(runLyapunov(folder, {"render", "--pattern", "B", "--b", "1.75:4.75", "--size", "6x1", "-o", "f.npy",
                               "-o", "f.toml"})
              .status == 0);
  const Finished example =
      run({LYAPUNOV_NUMPY_PYTHON, docsFolder + "/load_field.py", "f.npy", "f.toml"}, folder.path());
  CHECK_THAT(example.out, mentions("-inf: 1, +inf: 1") && mentions("-0.87") && mentions("B = 3.5"));
}

}  // namespace lyapunov::test
