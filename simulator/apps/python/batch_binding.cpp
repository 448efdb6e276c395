// Steps many simulations of one robot at once, on all cores and without the GIL, between rows of NumPy arrays.
#include <fmt/format.h>
#include <pybind11/stl.h>

#include "apps/python/handle.hpp"
#include "core/episode/episode.hpp"
#include "core/model/letter_case.hpp"
#include "runtime/control/control_loop.hpp"

namespace simrob::host::python {
namespace {

namespace py = pybind11;

/// A row of `measures`. sdk/python/simrob/_episodes.py has the same.
struct Measures {
    double progress;  ///< in the step, as are the next two
    double contacts;
    double verdict;  ///< 1 for success, -1 for failure, and otherwise 0
    double has_succeeded;
    double is_terminated;
    double is_truncated;
    double goal_x;  ///< in the frame of the odometry; NaN if the task hands over no such goal
    double goal_y;
};

/// All of a robot that its observations and actions are scaled by.
std::vector<double> scales_of(const RobotModel& robot) {
    const DriveSpec& drive = robot.drive;
    std::vector<double> scales{drive.max_speed, drive.max_turn_rate, drive.max_steer};
    for (const SensorSpec& sensor : robot.sensors) {
        scales.insert(scales.end(),
                      {static_cast<double>(sensor.value_count), sensor.min_range, sensor.max_range,
                       static_cast<double>(sensor.image.width), static_cast<double>(sensor.image.height)});
    }
    for (const ActuatorSpec& actuator : robot.actuators) {
        scales.insert(scales.end(), {static_cast<double>(actuator.value_count), actuator.least, actuator.most});
    }
    return scales;
}

Vec3 goal_of(const Episode& episode, std::size_t robot) {
    const Value* reach = episode.scenario().robots[robot].task.find("reach");
    const Value* frame = reach != nullptr ? reach->find("hand_goal") : nullptr;
    if (frame == nullptr || lower_case(frame->text) != "odometry") return Vec3::Constant(invalid);
    return read_point(*episode.controller_of(robot).inherited_params.find("goal"));
}

/// Since the start.
Measures totals_of(const Simulation& simulation, std::size_t robot) {
    const Episode& episode = simulation.episode();
    const std::optional<Judgement>& judgement = episode.judgement(robot);
    const bool has_succeeded = judgement && judgement->verdict.success;
    const bool is_time_up = simulation.time() + time_tolerance >= episode.scenario().duration;
    const bool is_terminated = judgement && !is_time_up;
    return {episode.progress_of(robot),
            static_cast<double>(episode.vehicle(robot).contacts()),
            has_succeeded   ? 1.0
            : is_terminated ? -1.0
                            : 0.0,  // running out of time is no failure of the last step
            has_succeeded ? 1.0 : 0.0,
            is_terminated ? 1.0 : 0.0,
            simulation.done() && !is_terminated ? 1.0 : 0.0};
}

/// The drive's two or three values, if it has wheels, and then those of each servo and joint.
Decision decision_for(const RobotModel& robot, std::span<const double> action) {
    Decision decision;
    const auto take = [&](std::size_t count) {
        if (count > action.size()) throw std::length_error("an action is too short");
        const std::span<const double> first = std::exchange(action, action.subspan(count)).first(count);
        return std::vector(first.begin(), first.end());
    };
    if (std::ranges::count(robot.drive.forms, Command::Form::move) > 0) {
        const std::vector<double> values = take(3);
        decision.command = {.form = Command::Form::move, .speed = values[0], .turn_rate = values[2], .left = values[1]};
    } else if (robot.drive.wheel_count > 0) {
        const std::vector<double> values = take(2);
        const bool steers = std::ranges::count(robot.drive.forms, Command::Form::steer) > 0;
        decision.command = steers ? Command{Command::Form::steer, values[0], values[1]}
                                  : Command{Command::Form::turn, values[0], 0, values[1]};
    }
    for (std::size_t i = 0; i < robot.actuators.size(); ++i) {
        if (robot.actuators[i].holds()) decision.actuations.push_back({i, take(robot.actuators[i].value_count)});
    }
    return decision;
}

/// The rows of an array of doubles.
class Rows {
public:
    Rows(const py::buffer& array, std::size_t count) : info_(array.request(true)) {
        const bool is_plain = info_.format == "d" && PyBuffer_IsContiguous(info_.view(), 'C') != 0;
        if (!is_plain || info_.ndim != 2 || std::cmp_not_equal(info_.shape[0], count))
            throw std::invalid_argument("expected a row of doubles for each simulation");
    }

    std::span<double> operator[](std::size_t row) const {
        return {static_cast<double*>(info_.ptr) + row * info_.shape[1], static_cast<std::size_t>(info_.shape[1])};
    }

private:
    py::buffer_info info_;
};

class Batch {
public:
    /// `sensors` are those to read, by their places in the description.
    Batch(std::vector<Handle*> handles, std::vector<std::size_t> sensors, std::size_t threads)
        : handles_(std::move(handles)),
          sensors_(std::move(sensors)),
          goals_(handles_.size()),
          threads_(std::min(threads > 0 ? threads : usable_cores(), handles_.size())) {
        const Handle::Use first(*handles_.at(0));
        scales_ = scales_of(first->episode().describe(first->manual_robot({})));
    }

    /// Each that has a seed starts again, and each other takes a step.
    void advance(const std::map<std::size_t, std::uint64_t>& seeds, const py::buffer& actions,
                 const py::buffer& readings, const py::buffer& measures) {
        const std::array<Rows, 3> rows{Rows(actions, handles_.size()), Rows(readings, handles_.size()),
                                       Rows(measures, handles_.size())};
        {
            const WithoutGil no_gil;
            const std::unique_lock lock(in_use_, std::try_to_lock);
            if (!lock) throw std::runtime_error("another thread is using this environment; give each thread its own");
            share_out([&](std::size_t i, std::size_t /*slot*/) {
                const Handle::Use simulation(*handles_[i]);
                const auto seed = seeds.find(i);
                if (seed != seeds.end()) {
                    reset(*simulation, seed->second);
                    ++handles_[i]->episode_number;
                }
                const std::size_t robot = simulation->manual_robot({});
                const Measures before = totals_of(*simulation, robot);
                if (seed == seeds.end()) step(*simulation, rows[0][i]);
                if (goals_[i].first != handles_[i]->episode_number)
                    goals_[i] = {handles_[i]->episode_number, goal_of(simulation->episode(), robot)};
                observe(*simulation, rows[1][i]);
                measure(before, totals_of(*simulation, robot), goals_[i].second, rows[2][i]);
            });
        }
        for (Handle* handle : handles_) {
            report_warnings(handle->take_warnings());
        }
    }

private:
    /// Where each thread has many, it keeps those that its cache holds.
    void share_out(const ThreadGroup::Job& job) {
        if (handles_.size() >= 16 * threads_.size()) return threads_.for_each(handles_.size(), job);
        threads_.for_each_in_order(handles_.size(), job);
    }

    void reset(Simulation& simulation, std::uint64_t seed) const {
        try {
            simulation.reset(seed);
        } catch (const InputError& error) {
            throw InputError({}, fmt::format("with seed {}: {}", seed, error.what()));
        }
        if (scales_of(simulation.episode().describe(simulation.manual_robot({}))) == scales_) return;
        throw InputError({}, fmt::format("with seed {} the robot has other sensors, ranges or limits, but an "
                                         "environment's spaces are fixed; do not make those values random",
                                         seed));
    }

    static void step(Simulation& simulation, std::span<const double> action) {
        const std::size_t robot = simulation.manual_robot({});
        if (simulation.done()) return;
        const Polymorphic<Task>& task = simulation.episode().state().robots[robot].task;
        simulation.control().submit(robot, task && task->awaits_finish()
                                               ? Decision{Progress::done}
                                               : decision_for(simulation.episode().describe(robot), action));
        simulation.step();
    }

    void observe(const Simulation& simulation, std::span<double> values) const {
        const std::size_t robot = simulation.manual_robot({});
        std::ranges::fill(values, invalid);  // for the records that a reading lacks
        for (const std::size_t sensor : sensors_) {
            const std::size_t count = simulation.episode().describe(robot).sensors.at(sensor).value_count;
            if (count > values.size()) throw std::length_error("a row of readings is too short");
            std::ranges::copy(simulation.episode().read(robot)[sensor].values, values.begin());
            values = values.subspan(count);
        }
    }

    static void measure(const Measures& before, Measures measured, const Vec3& goal, std::span<double> measures) {
        measured.progress -= before.progress;
        measured.contacts -= before.contacts;
        measured.verdict -= before.verdict;
        measured.goal_x = goal.x();
        measured.goal_y = goal.y();
        if (measures.size_bytes() != sizeof measured) throw std::length_error("a row of measures has another length");
        std::memcpy(measures.data(), &measured, sizeof measured);
    }

    std::vector<Handle*> handles_;
    std::vector<std::size_t> sensors_;
    std::vector<double> scales_;
    std::vector<std::pair<std::optional<std::uint64_t>, Vec3>> goals_;  ///< each with its Handle::episode_number
    std::mutex in_use_;
    ThreadGroup threads_;
};

}  // namespace

void bind_batch(py::module_& module) {
    py::class_<Batch>(module, "Batch")
        .def(py::init<std::vector<Handle*>, std::vector<std::size_t>, std::size_t>(), py::keep_alive<1, 2>())
        .def("advance", &Batch::advance);
}

}  // namespace simrob::host::python
