#pragma once

#include <map>
#include <memory>

#include "app/explorer/window/imgui.hpp"
#include "engine/values/image.hpp"

namespace lyapunov::explorer {

/// A texture for each image that is drawn. Images never change, so each is uploaded once.
class Textures {
 public:
  Textures() = default;
  Textures(const Textures&) = delete;
  Textures& operator=(const Textures&) = delete;
  ~Textures();

  ImTextureID of(const std::shared_ptr<const Image>& image);
  /// Frees the textures of images that are gone. Call it before each frame.
  void sweep();

 private:
  std::map<std::weak_ptr<const Image>, unsigned, std::owner_less<>> names_;
};

}  // namespace lyapunov::explorer
