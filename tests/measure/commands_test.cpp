#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/measure/run_words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

Finished runWithoutDrivers(const TempFolder& folder, const std::string& drivers,
                           const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"env",
                                   "-u",
                                   "OCL_ICD_FILENAMES",
                                   "-u",
                                   "VK_DRIVER_FILES",
                                   "OCL_ICD_VENDORS=" + drivers,
                                   "VK_ICD_FILENAMES=" + drivers + "/broken.json",
                                   builtProgram()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(command, folder.path());
}

const std::string quickBench =
    "bench --backend cpu:0 --precision f64 --size 64x32 --iterations 300 --repeats 1";

}  // namespace

TEST_CASE("devices describes each device") {
  const TempFolder folder;
  const Finished finished = runWords(folder, "devices --json");
  REQUIRE(finished.status == 0);
  const auto processor = nlohmann::json::parse(finished.out).at("backends").at(0).at("devices").at(0);
  CHECK(processor.at("id") == "cpu:0");
  CHECK(processor.at("f64") == true);
  CHECK(processor.at("fuses_fma").is_boolean());
  CHECK(processor.at("limits").at("threads") >= 1);
}

TEST_CASE("with no driver or a broken one, the processor works and the others say what to install") {
  const TempFolder folder;
  folder.write("none/unrelated", "");
  folder.write("broken/broken.icd", "libmissing.so\n");
  folder.write(
      "broken/broken.json",
      R"({"file_format_version":"1.0.0","ICD":{"library_path":"libmissing.so","api_version":"1.3.0"}})");
  const std::string drivers = folder / GENERATE("none", "broken");
  const Finished listed = runWithoutDrivers(folder, drivers, {"devices"});
  CHECK(listed.status == 0);
  CHECK_THAT(listed.out,
             mentions("opencl    no device") && mentions("vulkan    no device") && mentions("install"));
  CHECK(runWithoutDrivers(folder, drivers, {"render", "--size", "32x32", "-o", "x.png"}).status == 0);
  for (const std::string backend : {"opencl", "vulkan"}) {
    const Finished named =
        runWithoutDrivers(folder, drivers, {"render", "--backend", backend, "-o", "y.png"});
    CHECK(named.status == 1);
    CHECK_THAT(named.err, mentions("--backend: " + backend + " has no device") && mentions("install"));
    CHECK_FALSE(std::filesystem::exists(folder / "y.png"));
  }
}

TEST_CASE("bench runs the product of its lists, in every format") {
  const TempFolder folder;
  const Finished json = runWords(folder, quickBench + " --pattern AB,b6a6 --iterations 100 --json");
  REQUIRE(json.status == 0);
  const auto rows = nlohmann::json::parse(json.out).at("rows");
  REQUIRE(rows.size() == 4);
  CHECK(rows[3].at("pattern") == "B6A6");
  CHECK(rows[3].at("iterations") == 100);
  CHECK_THAT(rows[3].at("mis").get<double>(),
             WithinRel(64 * 32 * 100 / rows[3].at("compute_seconds").get<double>() / 1e6, 1e-9));

  CHECK(rows[3].at("runs").at("seconds") == std::vector{rows[3].at("compute_seconds")});

  CHECK_THAT(runWords(folder, quickBench).out,
             mentions("of floor") && mentions("█") && mentions("prepare cold"));
  CHECK(rows[3].at("new_formula_seconds").is_null());
  CHECK_THAT(runWords(folder, quickBench + " --extended").out, mentions("textbook kernel  new formula"));
  CHECK_THAT(runWords(folder, quickBench + " --format markdown").out, mentions("| device | mis |"));
  CHECK_THAT(runWords(folder, quickBench + " --format csv").out,
             mentions("version,id,backend,") && mentions(",cpu:0,cpu,\""));
}

TEST_CASE("bench takes lists of maps and of presets") {
  const TempFolder folder;
  const auto rowsOf = [&](const std::string& words) {
    return nlohmann::json::parse(runWords(folder, quickBench + " --json " + words).out).at("rows");
  };
  const auto maps = rowsOf("--map tent,henon");
  REQUIRE(maps.size() == 2);
  CHECK(maps[0].at("map") == "tent");
  CHECK_THAT(maps[1].at("scene"), mentions("1 - a*x^2 + y"));
  CHECK(rowsOf("--preset swallow,zircon-zity").at(1).at("pattern") == "B6A6");
  CHECK_THAT(runWords(folder, quickBench + " --map tent,sine").out, mentions("\ncpu:0   sine "));
}

TEST_CASE("bench names a pattern that never repeats") {
  const TempFolder folder;
  const Finished finished =
      runWords(folder, quickBench + " --pattern AB,fibonacci,thue-morse,random -o r.json");
  const auto report = nlohmann::json::parse(folder.read("r.json"));
  std::vector<std::string> patterns;
  for (const auto& row : report.at("rows")) patterns.push_back(row.at("pattern").get<std::string>());
  CHECK(patterns == std::vector<std::string>{"AB", "fibonacci", "thue-morse", "random"});
  CHECK_THAT(finished.out, mentions("\ncpu:0   thue-morse "));
}

TEST_CASE("bench compares a formula with a textbook loop only if it has a compiled one") {
  const TempFolder folder;
  const auto rowFor = [&](const std::string& formula) {
    return nlohmann::json::parse(runWords(folder, quickBench + " --json --x0 0.3 --formula " + formula).out)
        .at("rows")
        .at(0);
  };
  CHECK(rowFor("r*x*(1-x)").at("speedup").is_number());
  const auto other = rowFor("r*sin(x)");
  CHECK(other.at("mis").is_number());
  CHECK(other.at("textbook_mis").is_null());
  CHECK(other.at("speedup").is_null());
}

TEST_CASE("bench exits 1 when it is slower than its baseline, and only then") {
  const TempFolder folder;
  const auto earlier = nlohmann::json::parse(runWords(folder, quickBench + " --json").out);
  for (const auto& [factor, status] : {std::pair{1e-9, 0}, {1e9, 1}}) {
    auto scaled = earlier;
    for (const char* key : {"mis", "effective_mis"})
      scaled["rows"][0][key] = earlier["rows"][0][key].get<double>() * factor;
    folder.write("old.json", "\xef\xbb\xbf" + scaled.dump());
    const Finished finished = runWords(folder, quickBench + " --baseline old.json --tolerance 5%");
    CHECK(finished.status == status);
    CHECK((finished.out.find("SLOWER") != std::string::npos) == (status == 1));
  }
  CHECK_THAT(runWords(folder, quickBench + " --pattern BA --baseline old.json").err,
             mentions("nothing was compared"));
  folder.write("old.json", R"({"rows": [{"failed": 3}]})");
  const Finished damaged = runWords(folder, quickBench + " --baseline old.json");
  CHECK(damaged.status == 2);
  CHECK_THAT(damaged.err, mentions("--baseline: old.json is not the output of bench"));
}

TEST_CASE("bench tells of a fallen floor, and of what it could not compare") {
  const TempFolder folder;
  // Where orbits escape, a row has a floor even if the render beats it.
  const std::string bench = quickBench + " --a 2:5";
  auto old = nlohmann::json::parse(runWords(folder, bench + " --json").out);
  auto& rows = old["rows"];
  rows[0].update({{"mis", 1e-9}, {"effective_mis", 1e-9}, {"floor_mis", 1e-9}});
  folder.write("same.json", old.dump());
  CHECK_THAT(runWords(folder, bench + " --baseline same.json").err,
             !mentions("not compared") && !mentions("fallen"));

  rows[0]["floor_mis"] = 1e14;
  rows.push_back(nlohmann::json(rows[0]));
  rows[1].update({{"id", "vulkan:0"}, {"backend", "vulkan"}, {"device", "llvmpipe (LLVM 9)"}});
  folder.write("old.json", old.dump());
  const Finished finished = runWords(folder, bench + " --pattern AB,BA --baseline old.json");
  CHECK(finished.status == 0);
  CHECK_THAT(finished.err,
             mentions("not compared, from the baseline: 1 of 1 cases on vulkan:0, llvmpipe (LLVM 9)\n") &&
                 mentions("not compared, from this run: 1 of 2 cases on cpu:0, ") &&
                 mentions("the floor of cpu:0 has fallen to as little as 0.0%"));
}

TEST_CASE("a baseline that 0.1.1 saved is compared with, and charted") {
  const TempFolder folder;
  auto old = nlohmann::json::parse(readBytes(LYAPUNOV_SOURCE_DIR "/tests/stored/0.1.1/bench.json"));
  old["rows"][0]["device"] = allDevices().front()->info().name;
  folder.write("old.json", old.dump());
  const auto row = nlohmann::json::parse(runWords(folder,
                                                  "bench --backend cpu:0 --precision f64 --size 64x32 "
                                                  "--threads 1 --repeats 1 --baseline old.json --json")
                                             .out)
                       .at("rows")
                       .at(0);
  CHECK_THAT(row.at("mis_ratio").get<double>(),
             WithinRel(row.at("mis").get<double>() / old["rows"][0]["mis"].get<double>(), 1e-12));
  CHECK_THAT(runWords(folder, "bench --compare old.json -o c.svg").out, mentions("64x32"));
  CHECK_THAT(folder.read("c.svg"), mentions("cpu:0, 1 thread, 64x32"));
}

TEST_CASE("bench leaves out f32 where it is too coarse and says so, unless it was asked for") {
  const TempFolder folder;
  // f32 tells 8 rows of this range apart, but not 512.
  const std::string deep =
      "bench --backend cpu:0 --a 3:3.00001 --size 8x8,8x512 --iterations 50 --repeats 1 --json";
  const Finished finished = runWords(folder, deep);
  REQUIRE(finished.status == 0);
  CHECK(finished.err.starts_with("lyapunov: leaving out f32: --a"));
  CHECK(std::ranges::count(finished.err, '\n') == 1);
  const auto report = nlohmann::json::parse(finished.out);
  std::vector<std::string> cases;
  for (const auto& row : report.at("rows")) {
    cases.push_back(row.at("precision").get<std::string>() + " " + row.at("size").get<std::string>());
  }
  CHECK(cases == std::vector<std::string>{"f64 8x8", "f64 8x512", "f32 8x8"});

  const Finished asked = runWords(folder, deep + " --precision f64,f32");
  CHECK(asked.status == 2);
  CHECK_THAT(asked.err, mentions("finer than f32") && !mentions("leaving out"));
}

TEST_CASE("verify judges each device in both precisions") {
  const TempFolder folder;
  const Finished finished = runWords(folder, "verify --backend cpu:0 --size 20x15 --json");
  CHECK(finished.status == 0);
  const auto rows = nlohmann::json::parse(finished.out).at("rows");
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].at("largest_error") < 1e-5);
  CHECK(rows[0].at("identical") == 1);
  CHECK(rows[1].at("precision") == "f32");
}

TEST_CASE("a wildcard that the shell left alone is named as the cause") {
  const TempFolder folder;
  const Finished finished = runWords(folder, GENERATE("bench --compare *.json", "verify --against g/?.png"));
  CHECK(finished.status == 2);
  CHECK_THAT(finished.err, mentions("the shell did not expand") && mentions("name each file"));
}

TEST_CASE("the table calls a case noisy when the chart does, and gives one run no spread") {
  const TempFolder folder;
  const std::string table = runWords(folder, quickBench + " --repeats 2 --size 1x1,2x2,3x3,4x4 -o c.svg").out;
  CHECK((table.find("noisy") == std::string::npos) ==
        (folder.read("c.svg").find("noisy") == std::string::npos));
  CHECK_THAT(table, mentions("±"));
  CHECK_THAT(runWords(folder, quickBench + " -o r.json").out, mentions("spread") && !mentions("±"));
  CHECK_THAT(runWords(folder, "bench --compare r.json").out, mentions("spread") && !mentions("±"));
}

}  // namespace lyapunov::test
