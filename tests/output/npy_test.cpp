#include "engine/formats/npy.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

/// What the statements print, with NumPy as `np`.
std::string numpyOutput(const TempFolder& folder, const std::string& statements) {
  const Finished python =
      run({LYAPUNOV_NUMPY_PYTHON, "-B", "-c", "import numpy as np\n" + statements}, folder.path());
  INFO(python.err);
  REQUIRE(python.status == 0);
  return python.out;
}

}  // namespace

TEST_CASE("NumPy reads every sample, and would write the same file", "[linux]") {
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

TEST_CASE("arrays that NumPy saves are read, or refused with the cause", "[linux]") {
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

}  // namespace lyapunov::test
