#include "tests/formula/formulas.hpp"

#include <algorithm>
#include <array>

#include "engine/formula/scalar.hpp"
#include "engine/scene/system_of.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

std::string randomTerm(std::mt19937& random, int depth) {
  constexpr std::array leaves{"x", "x", "x", "x", "r", "r", "k", "pi", "0.3", "2", "1", "0"};
  // Each @ stands for a smaller term.
  constexpr std::array shapes{"(@+@)",
                              "(@-@)",
                              "(@+@)",
                              "@*@",
                              "@*@",
                              "@/(@)",
                              "(-@)",
                              "(@)^2",
                              "(@)^3",
                              "(@)^-2",
                              "(@)^0.5",
                              "abs(@)^k",
                              "k^(@)",
                              "(@)^(@)",
                              "sin(@)",
                              "cos(@)",
                              "tan(@)",
                              "exp(@)",
                              "log(@)",
                              "sqrt(@)",
                              "abs(@)",
                              "atan(@)",
                              "atan2(@,x)",
                              "asin(sin(@)/2)",
                              "acos(@)",
                              "sinh(@)",
                              "cosh(@)",
                              "sign(@)",
                              "step(@)",
                              "(0<x<@?@:@)",
                              "(x<r&&@>0||x>1?@:@)",
                              "tanh(@)",
                              "floor(@+0.1)",
                              "min(@,@)",
                              "max(@,@)",
                              "mod(@,0.77)",
                              "mod(x+@,r)",
                              "(x<@?@:@)",
                              "(@>=x?@:@)",
                              "(@>r?@:@)",
                              "(r<=@?@:@)",
                              "(x==@?@:@)",
                              "(r!=@?@:@)"};
  if (depth == 0 || random() % 8 == 0) return leaves[random() % leaves.size()];
  std::string text;
  for (const char letter : std::string_view(shapes[random() % shapes.size()])) {
    text += letter == '@' ? randomTerm(random, depth - 1) : std::string(1, letter);
  }
  return text;
}

Parameters parametersFor(const std::string& text) {
  Parameters parameters;
  for (const std::string& name : formula::parse(text).parameters) parameters[name] = name == "k" ? 1.25 : 2;
  return parameters;
}

}  // namespace

std::string randomFormula(std::mt19937& random, int depth) { return randomTerm(random, depth) + " - x/k"; }

template <class Scalar>
std::function<PlainStep(Scalar x, Scalar rate)> stepperOf(const std::string& text) {
  const formula::System system = systemOf({.formula = text, .parameters = parametersFor(text)});
  const Formula parsed(system.syntax);
  std::vector<Scalar> registers(parsed.code().registers);
  std::ranges::transform(parsed.uniforms(system.arguments()), &registers[FIRST_UNIFORM_REGISTER],
                         [](formula::Scaled uniform) { return static_cast<Scalar>(uniform.value()); });
  return [code = parsed.code(), registers](Scalar x, Scalar rate) mutable {
    registers[X_REGISTER] = x;
    registers[RATE_REGISTER] = rate;
    typename formula::OneLane<Scalar>::Block block{registers.data()};
    for (const auto& [op, to, from] : code.instructions) {
      formula::OneLane<Scalar>::execute(&block, static_cast<int>(op), to, from[0], from[1], from[2], from[3]);
    }
    return PlainStep{registers[code.summed.next], registers[code.slope]};
  };
}

template std::function<PlainStep(float, float)> stepperOf(const std::string&);
template std::function<PlainStep(double, double)> stepperOf(const std::string&);

PlainStep stepOf(const std::string& text, double x, double rate) { return stepperOf<double>(text)(x, rate); }

Scene formulaScene(const std::string& text, int warmup, int iterations) {
  Scene scene = sceneOf("AAB", {0.5, 3.5}, {0.51, 3.47});
  scene.formula = text;
  scene.parameters = parametersFor(text);
  scene.x0 = 0.37;
  scene.warmup = warmup;
  scene.iterations = iterations;
  return scene;
}

}  // namespace lyapunov::test
