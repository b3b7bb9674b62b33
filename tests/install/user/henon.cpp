#include <iostream>
#include <lyapunov/lyapunov.hpp>

int main(int argc, char** argv) {
  const lyapunov::Engine engine;
  const char* backend = argc > 1 ? argv[1] : "auto";
  const lyapunov::Field field = engine.render({{"map", "henon"}, {"size", {32, 18}}, {"backend", backend}});
  field.save("henon.png");
  std::cout << field.values().size() << " exponents, from " << field.values().front() << "\n";
}
