#include "app/explorer/window/textures.hpp"

#include <GLFW/glfw3.h>

#ifndef GL_CLAMP_TO_EDGE  // Windows's header stops at OpenGL 1.1.
#define GL_CLAMP_TO_EDGE 0x812F
#endif

namespace lyapunov::explorer {

Textures::~Textures() {
  for (const auto& [image, name] : names_) glDeleteTextures(1, &name);
}

ImTextureID Textures::of(const std::shared_ptr<const Image>& image) {
  unsigned& name = names_[image];
  if (name == 0) {
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->size.width, image->size.height, 0,
                 image->format == PixelFormat::Rgba8 ? GL_RGBA : GL_RGB, GL_UNSIGNED_BYTE,
                 image->bytes.data());
  }
  return textureId(name);
}

void Textures::sweep() {
  std::erase_if(names_, [](const auto& entry) {
    const bool gone = entry.first.expired();
    if (gone) glDeleteTextures(1, &entry.second);
    return gone;
  });
}

}  // namespace lyapunov::explorer
