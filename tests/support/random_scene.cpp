#include "tests/support/random_scene.hpp"

#include <cmath>

namespace lyapunov::test {

Scene randomScene(std::mt19937& random) {
  const auto upTo = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
  const auto within = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto anyScale = [&] { return std::ldexp(within(-1, 1), upTo(200) - 100); };
  const auto range = [&] {
    const double from = anyScale();
    return Range{from, from * within(-2, 0.5)};
  };
  const auto colour = [&] {
    const auto channel = [&] { return static_cast<std::uint8_t>(random()); };
    return Rgb{channel(), channel(), channel()};
  };

  Scene scene{.pattern = "", .view = {range(), range(), within(-400, 400), within(-80, 80), upTo(2) == 1}};
  for (int runs = upTo(6); runs > 0; --runs)
    scene.pattern.append(upTo(9), static_cast<char>('A' - 1 + upTo(6)));
  for (auto& constant : std::span(scene.rates).subspan(2)) constant = anyScale();
  scene.x0 = anyScale();
  scene.iterations = 1 + upTo(maxIterations - 1);
  scene.warmup = upTo(static_cast<int>(scene.iterations) - 1);
  scene.precision = upTo(2) == 1 ? Precision::F32 : Precision::F64;
  scene.size = {upTo(3000), upTo(3000)};
  scene.samples = upTo(maxSamples);

  scene.palette = namedPalettes()[random() % namedPalettes().size()].palette;
  const bool ownColours = upTo(2) == 1;
  for (Gradient* gradient : {&scene.palette.order, &scene.palette.chaos}) {
    gradient->range = within(0.1, 10);
    gradient->contrast = within(0.1, 10);
    if (!ownColours) continue;
    gradient->colours.resize(upTo(20));
    gradient->positions.clear();
    for (Rgb& each : gradient->colours) each = colour();
    gradient->curve = upTo(2) == 1 ? Curve::Linear : Curve::Exponential;
    gradient->stepped = upTo(2) == 1;
    scene.palette.minusInfinity = colour();
    scene.palette.plusInfinity = colour();
  }
  return scene;
}

std::string mistyped(std::string text, std::mt19937& random) {
  for (auto slips = 1 + random() % 3; slips > 0 && !text.empty(); --slips) {
    const std::size_t at = random() % text.size();
    switch (random() % 7) {
      case 0:
        text.resize(at);
        break;
      case 1:
      case 2:
        text.erase(at, 1 + random() % 4);
        break;
      case 3:
        text.insert(at, 1, text[at]);
        break;
      default:
        text[at] = text[random() % text.size()];
    }
  }
  return text;
}

}  // namespace lyapunov::test
