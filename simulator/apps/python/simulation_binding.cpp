// Simulation for Python. A robot's description and decisions pass as the messages that a worker would get and send, so
// that one class Robot serves both.
#include <pybind11/stl.h>

#include "apps/python/handle.hpp"
#include "core/episode/episode.hpp"
#include "io/scenario/run_arguments.hpp"
#include "runtime/control/plugin/rules.hpp"
#include "runtime/control/plugin/wire.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/simulation/run_report.hpp"

namespace simrob::host::python {
namespace {

namespace py = pybind11;
using Pairs = std::vector<std::pair<std::string, std::string>>;

template <typename Item>
std::vector<Item> items_of(const Pairs& pairs) {
    std::vector<Item> items;
    items.reserve(pairs.size());
    for (const auto& [first, second] : pairs) {
        items.emplace_back(first, second);
    }
    return items;
}

std::unique_ptr<Handle> open_simulation(std::string scenario, std::uint64_t seed, const Pairs& robots,
                                        const Pairs& controllers, const Pairs& params, const Pairs& values,
                                        std::string step_budget, std::string memory_limit, bool in_process,
                                        Words manual, bool keeps_trace, Handle* sibling) {
    const WithoutGil no_gil;
    return std::make_unique<Handle>(RunSpec{std::move(scenario),
                                            seed,
                                            {items_of<Replacement>(robots), items_of<Replacement>(controllers),
                                             items_of<Setting>(params), items_of<Setting>(values)},
                                            TypedLimits{std::move(step_budget), std::move(memory_limit)}.parsed(),
                                            in_process,
                                            std::move(manual),
                                            keeps_trace},
                                    sibling);
}

/// Without the GIL, and then reports the warnings.
void work_on(Handle& handle, const auto& call) {
    {
        const WithoutGil no_gil;
        call(*Handle::Use(handle));
    }
    report_warnings(handle.take_warnings());
}

void submit(Simulation& simulation, std::size_t robot, std::string_view message) {
    Decision decision;
    wire::Message(message.substr(sizeof(std::uint64_t)))(decision);
    const RobotModel& model = simulation.episode().model().robots->at(robot);
    check_decision(decision, model.drive, model.actuators);
    simulation.control().submit(robot, std::move(decision));
}

using Decisions = std::vector<std::pair<std::size_t, std::string>>;  ///< each robot's place, and its message

Simulation& with_decisions(Simulation& simulation, const Decisions& decisions) {
    for (const auto& [robot, message] : decisions) {
        submit(simulation, robot, message);
    }
    return simulation;
}

void step_with(Handle& handle, const Decisions& decisions) {
    work_on(handle, [&](Simulation& simulation) { with_decisions(simulation, decisions).step(); });
}

py::bytes bytes_of(const auto& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes()};
}

py::tuple samples_of(Handle& handle, std::size_t robot, const py::object& make_array) {
    const Handle::Use simulation(handle);
    const std::vector<Reading>& readings = simulation->episode().state().robots.at(robot).rig.readings();
    py::list samples(readings.size());
    py::dict images;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        samples[i] = py::make_tuple(make_array(bytes_of(readings[i].values)), readings[i].time, readings[i].count);
        if (readings[i].image) images[py::int_(i)] = py::bytes(*readings[i].image);
    }
    return py::make_tuple(simulation->time(), samples, images);
}

py::tuple setup_of(Handle& handle, const std::string& name, const std::vector<std::array<std::string, 3>>& params) {
    std::vector<ParamSpec> declared;
    declared.reserve(params.size());
    for (const auto& [param, type, fallback] : params) {
        declared.push_back({param, type, fallback});
    }
    std::size_t robot = 0;
    wire::Writer writer;
    work_on(handle, [&](Simulation& simulation) {
        robot = simulation.manual_robot(name);
        writer.message(wire::Kind::start, simulation.setup_of(robot, declared));
    });
    return py::make_tuple(robot, py::bytes(writer.bytes.substr(sizeof(std::uint64_t))));
}

py::dict trace_of(Handle& handle) {
    const Handle::Use simulation(handle);
    py::dict columns;
    for (const auto& [name, numbers, texts] : simulation->trace()) {
        py::list words;
        for (const std::string& text : texts) {
            words.append(as_str(text));
        }
        columns[as_str(name)] = texts.empty() ? py::object(bytes_of(numbers)) : words;
    }
    return columns;
}

py::tuple picture_of(Handle& handle, int width, int height, double span) {
    Image image;
    work_on(handle, [&](Simulation& simulation) { image = simulation.picture({width, height, span}); });
    return py::make_tuple(bytes_of(image.pixels), py::cpp_function([image] { return py::bytes(encode_png(image)); }));
}

}  // namespace

void bind_simulation(py::module_& module) {
    using Use = Handle::Use;
    using Number = std::optional<double>;
    const py::class_<SavedState> saved_state(module, "SavedState", "One instant of a simulation, for `restore`.");
    module.def("installation_prefix", [] { return py::bytes(installation_prefix().string()); });
    py::class_<Handle>(module, "Simulation")
        .def(py::init(&open_simulation))
        .def("report_warnings", [](Handle& self) { report_warnings(self.take_warnings()); })
        .def("close", &Handle::close, py::call_guard<WithoutGil>())
        .def_readonly("episode_number", &Handle::episode_number)
        .def("step", step_with)
        .def("samples", samples_of)
        .def("setup", setup_of)
        .def("trace", trace_of)
        .def("picture", picture_of)
        .def("done", [](Handle& self) { return Use(self)->done(); })
        .def("time", [](Handle& self) { return Use(self)->time(); })
        .def("seed", [](Handle& self) { return Use(self)->seed(); })
        .def("result", [](Handle& self) { return Use(self)->result_json(); })
        .def("truth", [](Handle& self) { return report_on(*Use(self)).truth_as_json(); })
        .def("save", [](Handle& self, const Decisions& sent) { return with_decisions(*Use(self), sent).save(); })
        .def("manual_name",
             [](Handle& self, const std::string& name) {
                 const Use simulation(self);
                 return py::bytes(simulation->episode().describe(simulation->manual_robot(name)).name);
             })
        .def("reset",
             [](Handle& self, std::uint64_t seed) {
                 work_on(self, [&](Simulation& simulation) {
                     simulation.reset(seed);
                     ++self.episode_number;
                 });
             })
        .def("restore",
             [](Handle& self, const SavedState& saved) {
                 work_on(self, [&](Simulation& simulation) {
                     simulation.restore(saved);
                     ++self.episode_number;
                 });
             })
        .def("place", [](Handle& self, const std::string& name, Number x, Number y, Number z, Number yaw) {
            work_on(self, [&](Simulation& simulation) { simulation.place(name, {x, y, z, yaw}); });
        });
}

}  // namespace simrob::host::python
