#pragma once

#include <memory>
#include <optional>

#include "app/explorer/model/attractor.hpp"
#include "app/explorer/model/crews.hpp"
#include "app/explorer/model/frame.hpp"
#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/measure/bifurcation.hpp"

namespace lyapunov::explorer {

/// Studies the pinned point in the background, and again whenever the scene changes.
class Inspector {
 public:
  /// The line through the pin on which one rate varies, from one side of the picture to the other.
  struct Line {
    bool alongA = false;
    Rates from;
    Rates to;

    bool operator==(const Line&) const = default;
  };

  Inspector(Crews& crews, Mailbox& mailbox) : crews_(crews), mailbox_(mailbox), tracer_(mailbox) {}

  std::optional<Rates> pin;
  /// Without a pin, the point whose attractor is wanted. Each update forgets it.
  std::optional<Rates> glance;
  bool alongA = false;
  Size diagramSize{320, 160};

  /// Call after each frame.
  void update(const Scene& scene);
  bool busy() const { return orbits_.busy() || diagrams_.busy() || tracer_.busy(); }

  /// There must be a pin.
  Line line(const Frame& frame) const;
  /// These are null without a pin, and lag behind it until the new ones are ready.
  const std::shared_ptr<const OrbitStudy>& study() const { return study_; }
  const std::shared_ptr<const Bifurcation>& diagram() const { return diagram_; }
  const std::shared_ptr<const Attractor>& attractor() const { return tracer_.latest(); }

 private:
  struct Subject {
    Scene scene;
    Rates pin;
    Line line;
    Size diagramSize;
  };

  Crews& crews_;
  Mailbox& mailbox_;
  AttractorTracer tracer_;
  std::optional<Subject> subject_;
  std::shared_ptr<const OrbitStudy> study_;
  std::shared_ptr<const Bifurcation> diagram_;
  Worker orbits_;
  Worker diagrams_;
};

}  // namespace lyapunov::explorer
