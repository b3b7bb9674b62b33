#include <nlohmann/json.hpp>
#include <numbers>

#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

nlohmann::json orbitReport(const std::string& arguments) {
  return nlohmann::json::parse(succeed(TempFolder(), "lyapunov " + arguments + " --backend cpu --json"));
}

}  // namespace

TEST_CASE("the report counts the pixels that escape") {
  // The logistic map throws 1/2 out for every rate above 4, and none below.
  const std::string half = "render --pattern B --b 3:5 --size 20x10 --iterations 300";
  const TempFolder folder;
  CHECK_THAT(succeed(folder, "lyapunov " + half), mentions("100 of 200 pixels (50%) escaped"));
  CHECK_THAT(succeed(folder, "lyapunov " + half + " --samples 2"), mentions("400 of 800 samples"));
  CHECK(orbitReport(half + " --samples auto --relief 1 -o p.png").at("escaped") == 100);
}

TEST_CASE("the report says nothing of ordinary orbits, or of neutral cycles") {
  for (const char* scene :
       {"", "--map standard --iterations 300", "--formula 'x -> x + r*y; y -> y' --start y=0"}) {
    const auto report = orbitReport(std::string("render --size 24x16 ") + scene);
    CHECK(report.at("notes").empty());
    CHECK(report.at("escaped") == 0);
    CHECK(report.at("unstable_cycles").at("found") == 0);
  }
}

TEST_CASE("an orbit on an unstable cycle is reported, with a start that gives the textbook's exponent") {
  const std::string point = "point --pattern A --a 4 --iterations 20000";
  const auto stuck = orbitReport(point);
  CHECK_THAT(stuck.at("exponents").at(0).get<double>(), WithinAbs(2, 1e-9));
  const auto freed = orbitReport(point + " --x0 " + stuck.at("unstable_cycles").at("start").at("x").dump());
  CHECK_THAT(freed.at("exponents").at(0).get<double>(), WithinAbs(1, 0.01));
  CHECK(freed.at("notes").empty());

  const TempFolder folder;
  CHECK_THAT(succeed(folder,
                     "lyapunov point --map lorenz --param rho=28 --param sigma=10 --start x=0 --start y=0 "
                     "--start z=0 --dt 0.01 --iterations 1000"),
             mentions("unstable cycle") && mentions("--start x=0.3 avoids"));
}

TEST_CASE("no start is offered for the doubling map") {
  const auto report = orbitReport("point --formula 'mod(2*x, 1)' --x0 0.3 --iterations 1000");
  CHECK(report.at("unstable_cycles").at("found") == 1);
  CHECK(report.at("unstable_cycles").at("start").is_null());
  CHECK_THAT(report.at("notes").dump(), mentions("binary"));
  CHECK(orbitReport("point --formula 'mod(1.999999*x, 1)' --x0 0.3 --iterations 1000").at("notes").empty());
}

TEST_CASE("a picture's unstable cycles are counted if it is tiny, and otherwise said to be an estimate") {
  // Zero is a fixed point with a slope of r.
  const std::string line = "lyapunov render --pattern B --b 0:2 --x0 0 --iterations 300 --size ";
  const TempFolder folder;
  CHECK_THAT(succeed(folder, line + "10x4"), mentions("20 of 40 pixels sit") && !mentions("estimated"));
  CHECK_THAT(succeed(folder, line + "60x40"),
             mentions("an estimated 50% of the pixels") && mentions("--x0 0.3"));
}

TEST_CASE("point gives a flow a time step whose bias is small, and says when it is at rest") {
  // With the survey's step of 1/4, this is off by 6e-5.
  const auto report = orbitReport("point --formula 'dx/dt = 1 - x; dy/dt = -2*y' --iterations 4000");
  CHECK_THAT(report.at("exponents").at(0).get<double>(), WithinAbs(-std::numbers::log2e, 1e-5));
  CHECK(report.at("at_rest") == true);
}

}  // namespace lyapunov::test
