#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <simrob/simulation.hpp>

#include "core/episode/episode.hpp"
#include "io/scenario/scenario_file.hpp"
#include "runtime/control/controller_loader.hpp"
#include "runtime/control/params.hpp"
#include "runtime/simulation/manual_robot.hpp"
#include "runtime/simulation/picture.hpp"
#include "runtime/simulation/run_report.hpp"
#include "runtime/simulation/script_judge.hpp"
#include "runtime/simulation/trace_table.hpp"
#include "runtime/simulation/truth.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob {

namespace {

using Judges = std::map<std::size_t, std::unique_ptr<host::ScriptJudge>>;  ///< by robot
/// All that they have been shown. A judge's memory cannot be copied, but these bring a new one to the same state.
using Truths = std::vector<std::shared_ptr<const std::string>>;

}  // namespace

struct SavedState::Data {
    host::State episode;
    host::ControlLoop::State control;
    bool is_at_tick;
    std::optional<host::TraceTable> trace;
    std::string scenario;
    host::Overrides overrides;
    Truths truths;
};

class Simulation::Parts {
public:
    Parts(const RunSpec& run_spec, std::shared_ptr<host::Workspace> shared, host::RunHooks run_hooks)
        : spec(run_spec), workspace(std::move(shared)), hooks_(std::move(run_hooks)) {}

    RunSpec spec;
    std::shared_ptr<host::Workspace> workspace;
    std::unique_ptr<host::Episode> episode;
    std::unique_ptr<host::ControlLoop> loop;
    std::vector<host::Declaration> declarations;
    std::vector<bool> is_manual;
    std::map<std::string, host::ManualRobot> sdk_robots;  ///< those that have been asked for, by name
    std::optional<host::TraceTable> trace;
    Judges judges;
    Truths truths;  ///< kept only if it could be saved
    bool is_at_tick = true;
    std::chrono::duration<double> wall_time{};

    void start(std::uint64_t seed) {
        std::unique_ptr<host::Episode> next = workspace->start(draw(seed));
        std::vector<bool> manual = manual_robots_of(*next);
        std::vector<std::string> warnings;
        std::vector<host::Declaration> declared(manual.size());
        std::vector<std::unique_ptr<host::Controller>> controllers(manual.size());
        host::ControllerLoader loader(workspace->files, hosting_for(spec, hooks_), warnings);
        for (std::size_t robot = 0; robot < manual.size(); ++robot) {
            if (manual[robot]) continue;
            const host::ControllerChoice choice = next->controller_of(robot);
            controllers[robot] = loader.start(choice, next->describe(robot), next->control_period());
            declared[robot] = loader.declaration_of(choice);
        }
        judges = start_judges(*next);
        truths.clear();
        loop = std::make_unique<host::ControlLoop>(*next, std::move(controllers));
        episode = std::move(next);
        declarations = std::move(declared);
        is_manual = std::move(manual);
        is_at_tick = true;
        wall_time = {};
        trace.reset();
        follow_episode();
        warn(warnings);
    }

    Judges start_judges(const host::Episode& judged) const {
        Judges started;
        for (std::size_t robot = 0; robot < judged.robot_count(); ++robot) {
            if (const host::Value* keys = judged.pending_script(robot))
                started[robot] =
                    std::make_unique<host::ScriptJudge>(*keys, workspace->files, hosting_for(spec, hooks_));
        }
        return started;
    }

    /// Call after each tick.
    void ask_judges(const Simulation& simulation) {
        std::erase_if(judges, [&](const auto& entry) { return episode->pending_script(entry.first) == nullptr; });
        if (judges.empty()) return;
        const auto truth = std::make_shared<const std::string>(host::report_on(simulation).truth_as_json());
        if (std::count(is_manual.begin(), is_manual.end(), false) == 0) truths.push_back(truth);
        for (const auto& [robot, judge] : judges) {
            const std::optional<host::wire::Ruling> ruling = judge->ask(*truth, episode->time());
            if (ruling) episode->take_verdict(robot, host::Verdict{ruling->success, ruling->reason}, ruling->metrics);
            if (!ruling) episode->take_verdict(robot, std::nullopt, {});
        }
    }

    /// After a start or a restore.
    void follow_episode() {
        spec.seed = episode->scenario().seed;
        if (spec.keeps_trace && !trace) trace.emplace(episode->model().robots);
        for (auto& [name, robot] : sdk_robots) {
            robot.index = find_robot(*episode, name);
            if (robot.index) robot.describe(setup_of(*robot.index, robot.params));
        }
        show_readings();
    }

    void show_readings() {
        for (auto& [name, robot] : sdk_robots) {
            if (robot.index) robot.show(episode->time(), episode->read(*robot.index));
        }
    }

    void submit_commands() {
        for (auto& [name, robot] : sdk_robots) {
            if (robot.index) loop->submit(*robot.index, robot.take_decision());
        }
    }

    void decide() {
        submit_commands();
        loop->decide();
        warn(loop->take_warnings());
    }

    host::ControllerSetup setup_of(std::size_t robot, std::vector<host::ParamSpec> params) {
        const host::ControllerChoice choice = episode->controller_of(robot);
        std::vector<std::string> warnings;
        host::ControllerSetup setup{brief_on(episode->describe(robot)),
                                    manual_params(choice, std::move(params), workspace->files, warnings), choice.seed,
                                    episode->control_period()};
        warn(warnings);
        return setup;
    }

    void warn(const std::vector<std::string>& warnings) {
        for (const std::string& warning : warnings) {
            if (spec.warn && warned_.insert(warning).second) spec.warn(warning);
        }
    }

    void require_all_manual(std::string_view call) const {
        const auto controlled = std::find(is_manual.begin(), is_manual.end(), false);
        if (controlled == is_manual.end()) return;
        throw InputError(
            {}, fmt::format(
                    "cannot {}: robot '{}' runs a controller, whose memory cannot be copied. Make all robots manual",
                    call, episode->describe(controlled - is_manual.begin()).name));
    }

private:
    host::Scenario draw(std::uint64_t seed) {
        std::unique_lock lock(workspace->reading);
        if (!hooks_.draw && !file_)
            file_.emplace(host::scenario_source(spec.scenario), spec.overrides, workspace->assets);
        host::Scenario scenario = file_ ? file_->draw(seed) : hooks_.draw(seed);
        const std::vector<std::string> warnings = workspace->assets.take_warnings();
        lock.unlock();
        warn(warnings);  // now, since they may explain why it cannot start
        return scenario;
    }

    std::vector<bool> manual_robots_of(const host::Episode& next) const {
        std::vector<bool> manual(next.robot_count(), std::ranges::count(spec.manual, RunSpec::all_robots) > 0);
        for (const std::string& name : spec.manual) {
            if (name != RunSpec::all_robots) manual[robot_named(next, name)] = true;
        }
        return manual;
    }

    host::RunHooks hooks_;
    std::optional<host::ScenarioFile> file_;
    std::set<std::string> warned_;
};

Simulation::Simulation(const RunSpec& spec, const Simulation* sibling)
    : parts_(std::make_unique<Parts>(
          spec, sibling != nullptr ? sibling->parts_->workspace : std::make_shared<host::Workspace>(),
          host::RunHooks())) {
    reset(spec.seed);
}

Simulation::Simulation(const RunSpec& spec, host::Workspace& workspace, const host::RunHooks& hooks)
    : parts_(std::make_unique<Parts>(
          spec, std::shared_ptr<host::Workspace>(&workspace, [](host::Workspace* /*not_owned*/) {}), hooks)) {
    reset(spec.seed);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

std::size_t Simulation::manual_robot(const std::string& name) const {
    const std::vector<bool>& is_manual = parts_->is_manual;
    const auto first = std::find(is_manual.begin(), is_manual.end(), true);
    const std::size_t robot =
        name.empty() && first != is_manual.end() ? first - is_manual.begin() : robot_named(episode(), name);
    if (is_manual[robot]) return robot;
    throw InputError({}, fmt::format("robot '{}' runs its own controller. To drive it yourself, make it `manual`",
                                     episode().describe(robot).name));
}

Robot& Simulation::robot(const std::string& name, const std::vector<Param>& params) {
    const std::size_t index = manual_robot(name);
    const auto known = parts_->sdk_robots.find(episode().describe(index).name);
    if (known != parts_->sdk_robots.end() && params.empty()) return known->second.robot;
    std::vector<host::ParamSpec> declared;
    declared.reserve(params.size());
    for (const Param& param : params) {
        declared.push_back({param.name, param.type, param.default_value != nullptr ? param.default_value : ""});
    }
    host::ControllerSetup setup = setup_of(index, declared);
    host::ManualRobot& manual = parts_->sdk_robots[episode().describe(index).name];
    manual.params = std::move(declared);
    manual.index = index;
    manual.describe(std::move(setup));
    parts_->show_readings();
    return manual.robot;
}

void Simulation::finish(const std::string& name, Status status) {
    control().submit(manual_robot(name), {static_cast<host::Progress>(status)});
}

void Simulation::step(Status status) {
    if (done())
        throw InputError({},
                         fmt::format("the episode ended at {:g} s; reset it, or give it a longer `duration`", time()));
    if (status != Status::running) finish({}, status);
    tick();
    if (!control().state().failed) return;
    const Result failed = result();
    throw ControllerError(std::ranges::find(failed.robots, Outcome::controller_error, &RobotResult::outcome)->reason);
}

void Simulation::run() {
    while (!done()) {
        step();
    }
}

void Simulation::tick(const Observer& observer) {
    const auto start = std::chrono::steady_clock::now();
    do {
        substep(observer);
    } while (!parts_->is_at_tick);
    parts_->show_readings();
    parts_->wall_time += std::chrono::steady_clock::now() - start;
}

void Simulation::substep(const Observer& observer) {
    Parts& parts = *parts_;
    if (parts.is_at_tick) {
        parts.decide();
        if (observer) observer(snapshot());
        if (parts.trace) parts.trace->add(snapshot(), episode().scenario().world);
        if (parts.loop->ended()) return;
    }
    parts.is_at_tick = parts.episode->step();
    if (!parts.is_at_tick) return;
    parts.ask_judges(*this);
    parts.loop->end_tick();
}

const std::vector<TraceColumn>& Simulation::trace() const {
    if (!parts_->trace)
        throw InputError({}, "this simulation keeps no trace; create it with trace=True, or in C++ with `keeps_trace`");
    return parts_->trace->columns();
}

Image Simulation::picture(const PictureSpec& spec) const {
    const std::lock_guard lock(parts_->workspace->reading);
    return trace_picture(episode().model(), snapshot(), spec, parts_->workspace->assets);
}

SavedState Simulation::save() const {
    parts_->require_all_manual("save");
    parts_->submit_commands();
    SavedState saved;
    saved.data_ = std::make_shared<const SavedState::Data>(
        SavedState::Data{episode().state(), parts_->loop->state(), parts_->is_at_tick, parts_->trace, spec().scenario,
                         spec().overrides, parts_->truths});
    return saved;
}

void Simulation::restore(const SavedState& saved) {
    parts_->require_all_manual("restore");
    if (!saved.data_) throw InputError({}, "this state is empty; get one from `save`");
    if (saved.data_->scenario != spec().scenario || saved.data_->overrides != spec().overrides)
        throw InputError(
            {}, "this state comes from another scenario, or from other settings; restore it where it was saved");
    parts_->trace = spec().keeps_trace ? saved.data_->trace : std::nullopt;
    episode().restore(saved.data_->episode);
    control().restore(saved.data_->control);
    parts_->is_at_tick = saved.data_->is_at_tick;
    parts_->is_manual.assign(episode().robot_count(), true);
    parts_->declarations.resize(episode().robot_count());
    parts_->follow_episode();
    parts_->truths = saved.data_->truths;
    parts_->judges = parts_->start_judges(episode());
    for (const auto& [robot, judge] : parts_->judges) {
        for (const auto& truth : parts_->truths) {
            judge->ask(*truth, time());
        }
    }
}

void Simulation::place(const std::string& name, const Placement& where) {
    if (done()) throw InputError({}, "the episode has ended; reset or restore it, and then place things");
    place_by_name(episode(), name, where);
    parts_->show_readings();
}

// clang-format off
void Simulation::reset(std::uint64_t seed) { parts_->start(seed); }
bool Simulation::done() const { return parts_->loop->ended(); }
double Simulation::time() const { return episode().time(); }
std::uint64_t Simulation::seed() const { return spec().seed; }
std::uint64_t Simulation::hash() const { return episode().hash(); }
Truth Simulation::truth() const { return truth_of(episode()); }
Result Simulation::result() const { return result_of(episode(), *parts_->loop); }
std::string Simulation::result_json() const { return host::report_on(*this).as_json(); }
host::Episode& Simulation::episode() { return *parts_->episode; }
const host::Episode& Simulation::episode() const { return *parts_->episode; }
host::ControlLoop& Simulation::control() { return *parts_->loop; }
const host::ControlLoop& Simulation::control() const { return *parts_->loop; }
host::Snapshot Simulation::snapshot() const { return parts_->loop->complete(episode().snapshot()); }
const RunSpec& Simulation::spec() const { return parts_->spec; }
double Simulation::wall_time() const { return parts_->wall_time.count(); }
const host::Declaration& Simulation::declaration(std::size_t robot) const { return parts_->declarations[robot]; }
// clang-format on

host::ControllerSetup Simulation::setup_of(std::size_t robot, std::vector<host::ParamSpec> params) const {
    return parts_->setup_of(robot, std::move(params));
}

}  // namespace simrob
