#include <cmath>
#include <future>
#include <lyapunov/engine.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {

TEST_CASE("settings are numbers, pairs, flags or text") {
  const api::Settings settings{{"a", {2, 3.5}},  {"size", {640, 480}}, {"warmup", 0},
                               {"x0", 0.1},      {"swap_axes", true},  {"iterations", 1'000'000'000},
                               {"pattern", "AB"}};
  std::vector<std::string> texts;
  std::ranges::transform(settings, std::back_inserter(texts), &api::Setting::text);
  CHECK(texts == std::vector<std::string>{"2:3.5", "640x480", "0", "0.1", "true", "1000000000", "AB"});
}

TEST_CASE("a field outlives its engine, and threads share its values") {
  const api::Field field = api::Engine().open(
      {{"pattern", "B"}, {"b", {2.125, 2.625}}, {"size", {2, 1}}, {"iterations", 500}, {"backend", "cpu"}});
  auto other = std::async(std::launch::async, [&] { return field.values(); });
  const std::span<const float> values = field.values();
  CHECK(other.get().data() == values.data());
  CHECK(field.across().values == std::vector{2.25, 2.5});
  CHECK_THAT(values[0], WithinAbs(-2, 1e-6));
  CHECK_THAT(values[1], WithinAbs(-1, 1e-6));
  const api::Field periods = field.showing("period");
  CHECK(periods.values()[1] == 1);

  const TempFolder folder;
  field.save(folder / "field.png");
  CHECK(api::Engine().open({{"scene", folder / "field.png"}}).picture().values == field.picture().values);
}

TEST_CASE("a point, a curve and a list of points have the fixed point's exponent") {
  const api::Engine engine;
  const api::Settings scene{{"pattern", "A"}, {"iterations", 1000}};
  const auto with = [&](const api::Setting& rate) {
    api::Settings settings = scene;
    settings.push_back(rate);
    return settings;
  };
  const std::vector rates{2.3};
  CHECK_THAT(engine.point(with({"a", 2.3})).exponents.at(0), WithinAbs(std::log2(0.3), 1e-12));
  CHECK_THAT(engine.curve(with({"a", {2.2, 2.4}}), 1).channels.at(0).second.at(0),
             WithinAbs(std::log2(0.3), 1e-12));
  CHECK_THAT(engine.points(scene, {{"a", "", rates}}).at(0), WithinAbs(std::log2(0.3), 1e-12));
  CHECK_THROWS_WITH(engine.points({}, {{"a", "", rates}, {"b", "", {}}}), mentions("0 values for 1 points"));
}

TEST_CASE("errors have their kind, and the engine's wording") {
  const api::Engine engine(
      [](const std::string& key, const std::string& value) { return "<" + key + " " + value + ">"; });
  const auto isOfKind = [](api::Error::Kind kind) {
    return Catch::Predicate<api::Error>([kind](const api::Error& error) { return error.kind() == kind; });
  };
  CHECK_THROWS_WITH(engine.open({{"formula", "k*x"}}), mentions("<param k=1>"));
  CHECK_THROWS_MATCHES(engine.open({{"colour", "red"}}), api::Error, isOfKind(api::Error::Kind::BadInput));

  const std::stop_source source;
  const api::Control control{.stop = source.get_token(), .progress = [&](double) { source.request_stop(); }};
  CHECK_THROWS_MATCHES(engine.render({{"iterations", 1e9}, {"backend", "cpu"}}, control), api::Error,
                       isOfKind(api::Error::Kind::Interrupted));
}

}  // namespace lyapunov::test
