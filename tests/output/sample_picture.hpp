#pragma once

#include <filesystem>
#include <limits>
#include <random>
#include <vector>

#include "engine/colour/colourer.hpp"
#include "tests/support/write_outputs.hpp"

namespace lyapunov::test {

using Paths = std::vector<std::filesystem::path>;

/// A scene with a made-up field that has smooth parts, noise and both infinities.
struct SamplePicture {
  explicit SamplePicture(Size size = {61, 37}, int samples = 1) {
    scene.size = size;
    scene.samples = samples;
    field.size = scene.fieldSize();
    std::minstd_rand random(3);
    for (int index = 0; index < field.size.pixels(); ++index) {
      const float smooth = static_cast<float>(index % 1000) / -300;
      field.exponents.push_back(index / 200 % 3 == 0 ? static_cast<float>(random() % 3000) / 1000 - 2
                                                     : smooth);
    }
    field.exponents.front() = std::numeric_limits<float>::infinity();
    field.exponents.back() = -std::numeric_limits<float>::infinity();
  }

  void write(const Paths& paths, const OutputOptions& options = {}) const {
    writeOutputs(paths, scene, field, options);
  }
  Image image(PixelFormat format = PixelFormat::Rgb8) const {
    return Colourer(scene.palette).colour(field, scene.samples, format);
  }
  Band band(int top, int height) const {
    const std::size_t width = field.size.width;
    return {{0, top, field.size.width, height},
            std::span(field.exponents).subspan(top * width, height * width)};
  }

  Scene scene;
  Field field;
};

}  // namespace lyapunov::test
