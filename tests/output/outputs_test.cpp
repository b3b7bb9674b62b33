#include "engine/base/error.hpp"
#include "engine/formats/scene_toml.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

using Names = std::vector<std::string>;

/// The message if opening the outputs is refused as bad input.
std::string refusalOfPaths(const Paths& paths, const Scene& scene = {}, const OutputOptions& options = {}) {
  try {
    const Outputs outputs(paths, scene, options);
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::BadInput) return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("files do not depend on the bands, their order of encoding, or each other") {
  const SamplePicture picture({61, 37}, GENERATE(1, 3));
  const Names names{"é 1.PNG", "b.Tif", "c.tiff", "d.SVG", "e.npy", "f.toml", "g.jpg"};
  const TempFolder alone;
  const TempFolder together;
  Paths paths;
  for (const std::string& name : names) {
    picture.write({alone / name});
    paths.push_back(together / name);
  }
  Outputs outputs(paths, picture.scene);
  const int rows = outputs.rowMultiple();
  const int height = picture.field.size.height;
  std::vector<Sink::Commit> commits;
  for (int top = (height - 1) / rows * rows; top >= 0; top -= rows) {
    commits.insert(commits.begin(), outputs.take(picture.band(top, std::min(rows, height - top))));
  }
  REQUIRE(commits.size() > 1);
  for (const Sink::Commit& commit : commits) commit();
  outputs.finish();
  for (const std::string& name : names) {
    CAPTURE(name);
    CHECK((together.read(name) == alone.read(name)));
  }
  CHECK(together.names().size() == names.size());
}

TEST_CASE("a scene file needs no render") {
  const TempFolder folder;
  const SamplePicture picture;
  Outputs outputs(Paths{folder / "s.toml"}, picture.scene);
  CHECK(!outputs.needRender());
  outputs.finish();
  CHECK(sceneFromToml(folder.read("s.toml"), "s.toml") == picture.scene);
}

TEST_CASE("an output that cannot be written is refused when it is opened") {
  const TempFolder folder;
  folder.write("pictures.png/file", "");
  CHECK_THAT(refusalOfPaths({folder / "x.bmp"}), mentions("x.bmp") && mentions(".png, .tif"));
  CHECK_THAT(refusalOfPaths({folder.path()}), mentions("is a directory"));
  CHECK_THAT(refusalOfPaths({folder / "pictures.png"}), mentions("is a directory"));
  CHECK_THAT(refusalOfPaths({folder / "x.npy", folder / "missing/x.png"}),
             mentions("no folder") && mentions("missing"));
  CHECK_THAT(refusalOfPaths({folder / "pictures.png/file/x.png"}),
             mentions("Not a directory") || mentions("no folder"));
  CHECK_THAT(refusalOfPaths({folder / "x.tif"}, {}, {.depth = 12}), mentions("depth: 12"));
  CHECK_THAT(refusalOfPaths({folder / "x.png"}, {}, {.depth = 16}), mentions(".tif"));
  CHECK_THAT(refusalOfPaths({folder / "x.tif"}, {}, {.dpi = 0}), mentions("dpi: 0"));
  CHECK(folder.names() == Names{"pictures.png"});
}

TEST_CASE("a picture too large for a PNG or a figure is pointed to TIFF") {
  const TempFolder folder;
  CHECK(refusalOfPaths({folder / "x.png"}, {.size = {16384, 16384}}).empty());
  CHECK_THAT(refusalOfPaths({folder / "x.png"}, {.size = {18001, 18000}}),
             mentions("18000x18000") && mentions(".tif"));
  CHECK_THAT(refusalOfPaths({folder / "x.svg"}, {.size = {9000, 9000}}), mentions(".tif"));
  CHECK(refusalOfPaths({folder / "x.tif"}, {.size = {100000, 100000}}).empty());
}

TEST_CASE("a poster's bands may be a single row") {
  const TempFolder folder;
  CHECK(Outputs(Paths{folder / "x.tif"}, {.size = {100000, 100000}}).rowMultiple() == 1);
}

TEST_CASE("an unfinished or interrupted render is never published") {
  const TempFolder folder;
  const SamplePicture picture;
  {
    Outputs outputs(Paths{folder / "x.png", folder / "x.tif", folder / "x.npy"}, picture.scene);
    const int rows = outputs.rowMultiple();
    const Sink::Commit rest = outputs.take(picture.band(rows, picture.field.size.height - rows));
    CHECK_THROWS_WITH(rest(), mentions("row 0 was due"));
    outputs.take(picture.band(0, rows))();
    CHECK_THROWS_WITH(outputs.finish(), mentions("of its 37 rows"));
    rest();
    std::stop_source stop;
    stop.request_stop();
    CHECK_THROWS_WITH(outputs.finish(stop.get_token()), "interrupted");
  }
  CHECK(folder.names().empty());
}

}  // namespace lyapunov::test
