// The library, call for call. lyapunov/_core.pyi declares it, and the files beside that make it Python's.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <lyapunov/engine.hpp>

#include "app/python/watched_call.hpp"
#include "app/python/wording.hpp"

namespace lyapunov::python {
namespace {

namespace py = pybind11;
using namespace api;
using namespace py::literals;
using Pairs = std::vector<std::pair<std::string, std::string>>;

/// It must close before the drivers' own statics are destroyed, which were made after this file's.
std::optional<Engine> engine;

/// Numbers that NumPy reads in place. The buffer protocol, unlike pybind11's arrays, suits any NumPy.
struct Array {
  std::shared_ptr<const void> owner;
  const void* data;
  std::string format;
  py::ssize_t itemBytes;
  std::vector<py::ssize_t> shape;
  bool readOnly;

  py::buffer_info info() const {
    std::vector<py::ssize_t> strides(shape.size(), itemBytes);
    for (std::size_t index = shape.size() - 1; index > 0; --index)
      strides[index - 1] = strides[index] * shape[index];
    return {const_cast<void*>(data), itemBytes, format, std::ssize(shape), shape, strides, readOnly};
  }
};

template <class Number, class Item>
Array arrayOf(std::vector<Item> items, std::vector<py::ssize_t> shape) {
  const auto owner = std::make_shared<std::vector<Item>>(std::move(items));
  return {owner,          owner->data(),    py::format_descriptor<Number>::format(),
          sizeof(Number), std::move(shape), false};
}

Array arrayOf(std::vector<double> numbers) {
  const auto count = std::ssize(numbers);
  return arrayOf<double>(std::move(numbers), {count});
}

Settings settingsFrom(const Pairs& pairs) {
  Settings settings;
  for (const auto& [key, text] : pairs) settings.emplace_back(key, text);
  return settings;
}

Pairs pairsFrom(const Settings& settings) {
  Pairs pairs;
  for (const auto& [key, text] : settings) pairs.emplace_back(key, text);
  return pairs;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature.
void translateError(std::exception_ptr thrown) try {
  if (thrown) std::rethrow_exception(thrown);
} catch (const Error& error) {
  PyErr_SetObject(error.kind() == Error::Kind::BadInput ? PyExc_ValueError : PyExc_RuntimeError,
                  py::module_::import("lyapunov._settings").attr("with_pairs")(decoded(error.what())).ptr());
}

void bindSettings(py::module_& core) {
  py::class_<SettingInfo>(core, "SettingInfo")
      .def_readonly("key", &SettingInfo::key)
      .def_readonly("help", &SettingInfo::help)
      .def_readonly("words", &SettingInfo::words)
      .def_property_readonly(
          "separator",
          [](const SettingInfo& info) { return std::string(info.separator != 0 ? 1 : 0, info.separator); })
      .def_property_readonly("kind", [](const SettingInfo& info) {
        constexpr std::array names{"flag", "whole", "number", "text", "path", "named"};
        return names.at(static_cast<std::size_t>(info.kind));
      });
  core.def("setting_table", settingTable, py::return_value_policy::reference);
  core.def("setting_info", settingInfo, py::return_value_policy::reference);
}

std::vector<py::ssize_t> shapeOf(const Field& field) {
  if (field.layers() == 0) return {field.height(), field.width()};
  return {field.layers(), field.height(), field.width()};
}

void bindField(py::module_& core) {
  py::class_<Array>(core, "Array", py::buffer_protocol()).def_buffer(&Array::info);
  py::class_<Field>(core, "Field")
      .def_property_readonly("shape", shapeOf)
      .def("compute",
           [](const Field& field, py::handle watcher) {
             watch(watcher, [&](const Control& control) { field.compute(control); });
           })
      .def("values",
           [](const Field& field, py::handle watcher) {
             const auto values =
                 watched(watcher, [&](const Control& control) { return field.values(control); });
             return Array{
                 std::make_shared<Field>(field), values.data(), "f", sizeof(float), shapeOf(field), true};
           })
      .def("showing",
           [](const Field& field, py::handle watcher, const std::string& show) {
             return watched(watcher, [&](const Control& control) { return field.showing(show, control); });
           })
      .def("axis",
           [](const Field& field, py::handle watcher, std::size_t index) {
             constexpr std::array ways{&Field::across, &Field::up, &Field::depth};
             Axis axis = watched(watcher, [&](const Control&) { return (field.*ways.at(index))(); });
             return std::pair(axis.name, arrayOf<double>(std::move(axis.values), {axis.height, axis.width}));
           })
      .def("settings",
           [](const Field& field, py::handle watcher) {
             return pairsFrom(
                 watched(watcher, [&](const Control& control) { return field.settings(control); }));
           })
      .def("notes",
           [](const Field& field, py::handle watcher) {
             return watched(watcher, [&](const Control& control) { return field.notes(control); });
           })
      .def("picture",
           [](const Field& field, py::handle watcher) {
             auto picture = watched(watcher, [&](const Control& control) { return field.picture(control); });
             return arrayOf<std::uint8_t>(std::move(picture.values), {picture.height, picture.width, 3});
           })
      .def("figure",
           [](const Field& field, py::handle watcher) {
             return watched(watcher, [&](const Control& control) { return field.figure(control); });
           })
      .def("save", [](const Field& field, py::handle watcher, const std::string& path, int depth,
                      std::optional<double> dpi) {
        watch(watcher, [&](const Control& control) { field.save(path, {depth, dpi}, control); });
      });
  py::class_<Figure>(core, "Figure")
      .def_readonly("title", &Figure::title)
      .def_readonly("across_label", &Figure::acrossLabel)
      .def_readonly("up_label", &Figure::upLabel)
      .def_readonly("value_label", &Figure::valueLabel)
      .def_readonly("has_range", &Figure::hasRange)
      .def_readonly("corners", &Figure::corners)
      .def_readonly("bar_ends", &Figure::barEnds)
      .def_readonly("infinities", &Figure::infinities)
      .def_readonly("bar", &Figure::bar)
      .def_readonly("legend", &Figure::legend);
}

Field openField(py::handle watcher, const Pairs& pairs) {
  return watched(watcher, [&](const Control& control) { return engine->open(settingsFrom(pairs), control); });
}

py::dict studyPoint(py::handle watcher, const Pairs& pairs) {
  Point point =
      watched(watcher, [&](const Control& control) { return engine->point(settingsFrom(pairs), control); });
  return py::dict("exponents"_a = arrayOf(point.exponents), "errors"_a = arrayOf(point.errors),
                  "dimension"_a = point.dimension, "period"_a = point.period, "at_rest"_a = point.atRest,
                  "notes"_a = point.notes, "settings"_a = pairsFrom(point.settings));
}

void bindCurve(py::module_& core) {
  py::class_<Curve>(core, "Curve")
      .def_readonly("axis", &Curve::axis)
      .def_readonly("notes", &Curve::notes)
      .def("at", [](const Curve& curve) { return arrayOf(curve.at); })
      .def("channels",
           [](const Curve& curve) {
             py::dict channels;
             for (const auto& [name, values] : curve.channels) channels[name.c_str()] = arrayOf(values);
             return channels;
           })
      .def("settings", [](const Curve& curve) { return pairsFrom(curve.settings); })
      .def("save", [](const Curve& curve, py::handle watcher, const std::string& path) {
        watch(watcher, [&](const Control& control) { curve.save(path, control); });
      });
}

Curve measureCurve(py::handle watcher, const Pairs& pairs, std::optional<int> count) {
  return watched(watcher,
                 [&](const Control& control) { return engine->curve(settingsFrom(pairs), count, control); });
}

/// Each buffer is of contiguous doubles.
Array measurePoints(py::handle watcher, const Pairs& pairs,
                    const std::vector<std::tuple<std::string, std::string, py::buffer>>& arrays) {
  std::vector<std::vector<double>> copies;  // Python could change or free its own meanwhile.
  copies.reserve(arrays.size());
  std::vector<Coordinate> coordinates;
  for (const auto& [key, name, buffer] : arrays) {
    const py::buffer_info info = buffer.request();
    const auto* first = static_cast<const double*>(info.ptr);
    coordinates.push_back({key, name, copies.emplace_back(first, first + info.size)});
  }
  return arrayOf(watched(watcher, [&](const Control& control) {
    return engine->points(settingsFrom(pairs), coordinates, control);
  }));
}

py::list listDevices(py::handle watcher) {
  py::list list;
  for (const Device& device : watched(watcher, [](const Control&) { return engine->devices(); }))
    list.append(
        py::make_tuple(device.id, decoded(device.name), decoded(device.driver), device.kind, device.hasF64));
  return list;
}

}  // namespace

PYBIND11_MODULE(_core, core) {
  engine.emplace(keywordWords);
  Py_AtExit([] {
    stopAllCalls();
    engine.reset();
  });
  if (const py::object atFork = py::getattr(py::module_::import("os"), "register_at_fork", py::none());
      !atFork.is_none())
    atFork(py::arg("after_in_child") = py::cpp_function(forgetAllCalls));
  py::register_local_exception_translator(translateError);

  bindSettings(core);
  bindField(core);
  bindCurve(core);
  core.def("open", openField)
      .def("point", studyPoint)
      .def("curve", measureCurve)
      .def("points", measurePoints);
  core.def("devices", listDevices).def("version", version);
}

}  // namespace lyapunov::python
