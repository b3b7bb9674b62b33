#include <algorithm>
#include <cstring>

#include "app/library/field_state.hpp"
#include "app/library/figure.hpp"
#include "engine/io/outputs.hpp"
#include "engine/measure/orbit_notes.hpp"
#include "engine/platform/machine.hpp"
#include "engine/render/picture.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/axis_values.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov::api {
namespace {

/// The system would grant more than it has, and then kill the process.
void requireMemory(Size size, std::size_t bytesEach) {
  const double gigabytes = static_cast<double>(size.pixels()) * static_cast<double>(bytesEach) / 1e9;
  const double most = static_cast<double>(memoryBytes()) / 1e9;
  if (gigabytes <= most) return;
  throw badSetting("size",
                   "{} takes {:.0f} GB, and there are {:.0f}; open the scene and save it, which streams",
                   sizeText(size), gigabytes, most);
}

bool isVolumePicture(const Scene& scene) { return scene.volume.layers == 0 && isVolume(scene); }

/// One call's work on a field.
class FieldWork {
 public:
  FieldWork(Field::State& state, const Control& control)
      : state_(state), control_(control), session_(state.session.open()) {}

  template <class Work>
  auto run(const Work& work) {
    return session_->run(means(), [&] { return work(*this); });
  }
  const std::shared_ptr<Session>& session() const { return session_; }
  const Means& means() const { return state_.request.means; }

  const Scene& scene() {
    return once(state_.surveyed,
                [&] { return session_->surveyed(state_.request.scene, means(), control_.stop); });
  }
  /// Its colours may still await their survey, which costs far more than a small field.
  const Scene& orbits() { return orbitsAwaitSurvey(state_.request.scene) ? scene() : state_.request.scene; }

  const RenderedField& computed() {
    return once(state_.computed, [&] {
      const Size size = state_.request.scene.fieldSize();
      requireMemory(size, isVolumePicture(state_.request.scene) ? sizeof(Rgba) : sizeof(float));
      const Crew crew = session_->crew(means());
      if (orbits().volume.layers != 0) return renderVoxels(orbits(), means().cycleExit, crew, options());
      RenderedField rendered = renderField(makeJob(orbits(), means().cycleExit), crew, options());
      warnOfEmptyView(rendered.report);
      return rendered;
    });
  }

  std::span<const float> values() {
    const Scene& asked = state_.request.scene;
    if (isVolumePicture(asked)) {
      throw badSetting("size", "a volume's picture has colours and no exponents")
          .advise("ask for its voxels, as in {}", {{"size", "256x256x256"}});
    }
    const double factor = unitFactor(asked.figure.unit, asked.show);
    if (factor == 1) return computed().field.exponents;
    return once(state_.inNats, [&] {
      std::vector<float> scaled = computed().field.exponents;
      for (float& value : scaled) value = static_cast<float>(value * factor);
      return scaled;
    });
  }

  /// From the values if they are at hand and are all that the picture needs.
  void draw(Sink& sink) {
    if (!has(state_.computed) || scene().autoSamples) {
      warnOfEmptyView(renderPicture(scene(), makeJob(scene(), means().cycleExit), session_->crew(means()),
                                    std::array<Sink*, 1>{&sink}, options()));
      return;
    }
    const lyapunov::Field& field = state_.computed->field;
    const Band whole{{0, 0, field.size.width, field.size.height}, field.exponents, field.rim, field.light};
    if (const Sink::Commit commit = sink.take(whole)) commit();
  }

 private:
  RenderOptions options() const {
    return {.stop = control_.stop, .progress = control_.progress, .warn = control_.warn};
  }

  void warnOfEmptyView(const RenderReport& report) {
    for (const std::string& note : emptyViewNotes(orbits(), report.rays.hits, session_->words())) {
      if (control_.warn) control_.warn(note);
    }
  }

  bool has(const auto& slot) {
    const std::scoped_lock lock(state_.mutex);
    return slot.has_value();
  }

  template <class Value>
  const Value& once(std::optional<Value>& slot, const auto& compute) {
    if (has(slot)) return *slot;
    Value value = compute();
    const std::scoped_lock lock(state_.mutex);
    if (!slot) slot = std::move(value);
    return *slot;
  }

  Field::State& state_;
  const Control& control_;
  std::shared_ptr<Session> session_;
};

Axis axisOf(Field::State& state, Way way) {
  return FieldWork(state, {}).run([&](FieldWork& /*work*/) {
    const Scene& scene = state.request.scene;
    requireMemory(axisShape(scene, way).size, sizeof(double));
    AxisValues axis = axisValues(scene, way);
    return Axis{{axis.size.width, axis.size.height, std::move(axis.values)}, axis.name.text()};
  });
}

}  // namespace

bool orbitsAwaitSurvey(const Scene& scene) {
  return needsSurvey(scene) && (isVolume(scene) || scene.survey.iterations || scene.survey.timeStep ||
                                (scene.timeStep == 0 && isFlow(scene)));
}

int Field::width() const { return state_->request.scene.fieldSize().width; }
int Field::height() const { return state_->request.scene.fieldSize().height / std::max(1, layers()); }
int Field::layers() const { return state_->request.scene.volume.layers; }
Axis Field::across() const { return axisOf(*state_, Way::Across); }
Axis Field::up() const { return axisOf(*state_, Way::Up); }

Axis Field::depth() const {
  const Scene& scene = state_->request.scene;
  if (layers() == 0) return {};
  return {{layers(), 1, depthValues(scene)}, depthOf(scene).value_or(NumberName()).text()};
}

void Field::compute(const Control& control) const {
  FieldWork(*state_, control).run([](FieldWork& work) { return &work.computed(); });
}

std::span<const float> Field::values(const Control& control) const {
  return FieldWork(*state_, control).run([](FieldWork& work) { return work.values(); });
}

Field Field::showing(const std::string& show, const Control& control) const {
  return FieldWork(*state_, control).run([&](FieldWork& work) {
    const auto shown =
        static_cast<Show>(blaming("show", [&] { return indexOfName(show, showNames, "shown"); }));
    if (shown == state_->request.scene.show) return *this;
    Scene scene = work.orbits();
    followIterations(scene, false);
    scene.survey.timeStep = false;
    setShow(scene, shown);
    validate(scene);
    return Field(std::make_shared<State>(Request{scene, work.means()}, work.session()));
  });
}

Settings Field::settings(const Control& control) const {
  return FieldWork(*state_, control).run([](FieldWork& work) { return settingsOf(work.scene()); });
}

std::vector<std::string> Field::notes(const Control& control) const {
  return FieldWork(*state_, control).run([&](FieldWork& work) {
    const Scene& scene = work.orbits();
    std::vector<std::string> lines =
        escapeNotes(scene, std::ranges::count(work.computed().field.exponents, INFINITY));
    std::ranges::move(cycleNotes(scene, findUnstableCycles(scene, control.stop), work.session()->words()),
                      std::back_inserter(lines));
    return lines;
  });
}

Raster<Colour> Field::picture(const Control& control) const {
  return FieldWork(*state_, control).run([](FieldWork& work) {
    const Size size = work.scene().size;
    if (work.scene().volume.layers != 0)
      throw badSetting("size", "voxels are not a picture")
          .advise("give two sides, as in {}", {{"size", "1920x1080"}});
    requireMemory(size, 2 * sizeof(Colour));
    ImageSink sink(work.scene());
    work.draw(sink);
    const Image image = sink.takeImage();
    Raster<Colour> raster{size.width, size.height, std::vector<Colour>(size.pixels())};
    std::memcpy(raster.values.data(), image.bytes.data(), image.bytes.size());
    return raster;
  });
}

Figure Field::figure(const Control& control) const {
  return FieldWork(*state_, control).run([](FieldWork& work) { return figureOf(work.scene()); });
}

void Field::save(const std::filesystem::path& path, const SaveOptions& options,
                 const Control& control) const {
  FieldWork(*state_, control).run([&](FieldWork& work) {
    refuseZeroByte(path.string());
    Outputs outputs({&path, 1}, work.scene(), {options.depth, options.dpi});
    if (outputs.needRender()) work.draw(outputs);
    outputs.finish(control.stop);
    return true;
  });
}

}  // namespace lyapunov::api
