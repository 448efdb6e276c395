#include "runtime/control/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/robot.hpp"
#include "runtime/control/plugin/plugin_controller.hpp"
#include "runtime/control/plugin/rules.hpp"
#include "runtime/control/supervisor.hpp"
#include "runtime/control/worker_process.hpp"

namespace simrob::host {
namespace {

class LocalProgram final : public Program {
public:
    explicit LocalProgram(ControllerFile file)
        : file_(std::move(file)), unused_copy_(std::in_place, file_.path, file_.content) {
        declaration = unused_copy_->declaration();
    }

    std::unique_ptr<Controller> start(ControllerSetup setup) override {
        Plugin copy = unused_copy_ ? *std::exchange(unused_copy_, std::nullopt) : Plugin(file_.path, file_.content);
        return make_plugin_controller(std::move(copy), std::move(setup));
    }

private:
    ControllerFile file_;
    std::optional<Plugin> unused_copy_;
};

/// What the robots of one file share.
struct SharedWorker {
    SharedWorker(ControllerFile file, const Hosting& hosting)
        : worker(std::move(file), hosting), step_budget(hosting.step_budget) {}

    /// Importing a large Python package takes seconds, and so may saving a plot at the end.
    double long_budget() const { return std::max(10 * step_budget, 5.0); }

    WorkerProcess worker;
    double step_budget;
    std::size_t started = 0;
    std::size_t finished = 0;
};

class RemoteController final : public Controller {
public:
    RemoteController(std::shared_ptr<SharedWorker> shared, const RobotBrief& robot)
        : shared_(std::move(shared)), number_(shared_->started++), drive_(robot.drive), actuators_(robot.actuators) {}

    void prepare(double time, std::span<const Reading> readings) override {
        shared_->worker.requests.message(wire::Kind::step, number_, time, readings, wire::images_in(readings));
    }

    /// Nothing that comes from the worker is trusted, since the controller may have written over its memory.
    Decision step(double /*time*/, std::span<const Reading> /*readings*/) override {
        Decision decision;
        shared_->worker.await(wire::Kind::decided, shared_->step_budget, "in its step", decision);
        if (decision.progress < Progress::running || decision.progress > Progress::gave_up) {
            throw ControllerError("its step gave no status; look for a bad pointer");
        }
        check_decision(decision, drive_, actuators_);
        return decision;
    }

    void finish() override {
        shared_->worker.requests.message(wire::Kind::finish, number_);
        shared_->worker.await(wire::Kind::ready, shared_->long_budget(), "cleaning up");
        if (++shared_->finished == shared_->started) shared_->worker.shut_down(shared_->long_budget());
    }

private:
    std::shared_ptr<SharedWorker> shared_;
    std::size_t number_;
    DriveSpec drive_;
    std::vector<ActuatorSpec> actuators_;
};

class RemoteProgram final : public Program {
public:
    RemoteProgram(ControllerFile file, const Hosting& hosting, std::uint64_t first_seed) : hosting_(hosting) {
        start_worker(std::move(file), first_seed);
    }

    std::unique_ptr<Controller> start(ControllerSetup setup) override {
        if (declaration.needs_own_process && shared_->started > 0) start_worker(shared_->worker.file(), setup.seed);
        shared_->worker.requests.message(wire::Kind::start, setup);
        shared_->worker.await(wire::Kind::ready, shared_->long_budget(), "loading");
        shared_->worker.check_memory();
        return std::make_unique<RemoteController>(shared_, setup.robot);
    }

private:
    void start_worker(ControllerFile file, std::uint64_t first_seed) {
        shared_ = std::make_shared<SharedWorker>(std::move(file), hosting_);
        WorkerProcess& worker = shared_->worker;
        worker.requests.message(wire::Kind::load, worker.file().path.string(), worker.file().content, first_seed);
        worker.await(wire::Kind::declared, shared_->long_budget(), "loading", declaration);
    }

    Hosting hosting_;
    std::shared_ptr<SharedWorker> shared_;
};

void check_param_names(const Declaration& declaration) {
    constexpr std::array<std::string_view, 5> reserved{"let", "remove", "uniform", "normal", "choice"};
    for (const ParamSpec& param : declaration.params) {
        if (std::ranges::count(reserved, param.name) > 0) {
            throw ControllerError(
                fmt::format("'{}' is a reserved word in scenario files; rename that parameter", param.name));
        }
    }
}

}  // namespace

std::unique_ptr<Program> load_program(FileSource& files, const std::filesystem::path& path, const Location& named_at,
                                      const Hosting& hosting, std::uint64_t first_seed) {
    ControllerFile file{path, files.read(path, named_at)};
    const auto message = [&](const ControllerError& error) {
        return fmt::format("cannot load the controller '{}': {}", path.string(), error.what());
    };
    try {
        std::unique_ptr<Program> program;
        if (hosting.in_process && !is_python_file(path)) {
            program = std::make_unique<LocalProgram>(std::move(file));
        } else {
            program = std::make_unique<RemoteProgram>(std::move(file), hosting, first_seed);
        }
        program->path = path;
        if (hosting.supervisor != nullptr) program->confined_to = hosting.supervisor->folder();
        check_param_names(program->declaration);
        return program;
    } catch (const ControllerSetupError& error) {
        throw ControllerSetupError(message(error));
    } catch (const ControllerError& error) {
        throw ControllerError(message(error));
    }
}

RobotBrief brief_on(const RobotModel& model) {
    const Bounds& extent = model.extent;
    RobotBrief brief{.drive = model.drive,
                     .footprint = {extent.min().x(), extent.max().x(), extent.min().y(), extent.max().y()},
                     .swing_radius = model.swing_radius,
                     .height = extent.max().z(),
                     .actuators = model.actuators};
    for (const SensorSpec& spec : model.sensors) {
        const Pose pose = model.mounting(spec);
        const Vec3& at = pose.position;
        brief.sensors.push_back({spec.name,
                                 spec.kind,
                                 model.links[spec.link].name,
                                 spec.value_count,
                                 {at.x(), at.y(), at.z(), pose.yaw(), pose.pitch(), pose.roll()},
                                 spec.rate,
                                 spec.min_range,
                                 spec.max_range,
                                 spec.field_of_view,
                                 spec.first_beam,
                                 spec.beam_step,
                                 spec.sigma,
                                 spec.properties,
                                 spec.image});
    }
    return brief;
}

}  // namespace simrob::host
