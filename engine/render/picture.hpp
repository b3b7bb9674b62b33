#pragma once

#include "engine/colour/colourer.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// Renders the scene's job. With `samples` at auto it goes over strips of the picture several times, and the
/// sinks get bands that hold their pixels' light. Voxels are drawn layer by layer, and a region is of the
/// scene's whole field. Otherwise it is `render`.
RenderReport renderPicture(const Scene& scene, const Job& job, const Crew& crew, std::span<Sink* const> sinks,
                           const RenderOptions& options = {});

/// A volume's voxels in memory, with the layers one below another.
RenderedField renderVoxels(const Scene& scene, bool cycleExit, const Crew& crew,
                           const RenderOptions& options = {});

/// Gathers a whole picture in memory.
class ImageSink final : public Sink {
 public:
  /// `unlit` is as colourerOf takes it.
  explicit ImageSink(const Scene& scene, const std::optional<Colourer>& unlit = {},
                     PixelFormat format = PixelFormat::Rgb8);

  Commit take(const Band& band) override;
  Image takeImage() { return std::move(image_); }

 private:
  Colourer colourer_;
  int samples_;
  Image image_;
};

}  // namespace lyapunov
