#pragma once

#include <map>
#include <memory>
#include <string>

#include "app/explorer/model/crews.hpp"
#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/values/field.hpp"
#include "engine/values/image.hpp"

namespace lyapunov::explorer {

/// Small pictures of whatever scenes are on show, made on the CPU in the background.
class Thumbnails {
 public:
  Thumbnails(Crews& crews, Mailbox& mailbox) : crews_(crews), mailbox_(mailbox) {}

  /// Ask in every frame that shows it. Until it is ready, this gives the last picture of that name, or null.
  /// They are made in the order of asking, but an urgent one goes first.
  std::shared_ptr<const Image> want(const std::string& name, const Scene& scene, Size size,
                                    bool urgent = false);

  /// Call after each frame. It starts on those asked for, if it may, and forgets those long unseen.
  void update(bool mayRender);
  bool busy() const { return worker_.busy(); }

 private:
  struct Entry {
    Scene wanted;
    Size size;
    Scene drawn;  ///< What the field is of: surveyed, and small.
    std::uint64_t lastWanted = 0;
    std::uint64_t order = 0;
    bool queued = false;
    bool current = false;                ///< The image is of `wanted`.
    std::shared_ptr<const Field> field;  ///< For `wanted`, or null.
    std::shared_ptr<const Image> image;
  };

  void draw(const std::string& name, Entry entry, const std::stop_token& stop);

  Crews& crews_;
  Mailbox& mailbox_;
  std::map<std::string, Entry> entries_;
  std::uint64_t frame_ = 1;
  std::uint64_t asked_ = 0;
  Worker worker_;
};

}  // namespace lyapunov::explorer
