#include "core/episode/episode.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "core/physics/placement.hpp"
#include "core/physics/robot_model.hpp"
#include "core/rendering/rendering.hpp"

namespace simrob::host {
namespace {

std::size_t thread_count(const Scenario& scenario) {
    constexpr std::size_t robots_a_thread = 100;  // with fewer, waking it costs about what it saves
    constexpr std::size_t people_a_thread = 2500;
    if (scenario.threads > 0) return scenario.threads;
    const std::size_t worthwhile =
        std::max(scenario.robots.size() / robots_a_thread, scenario.world.population.people.size() / people_a_thread);
    return std::clamp<std::size_t>(worthwhile, 1, usable_cores());
}

bool has_camera(const RobotModel& robot) {
    return std::ranges::any_of(robot.sensors, &SensorSpec::gives_image);
}

/// Calls what may run a user's kind. Whatever that throws becomes an InputError that says when.
auto blaming_kinds(const Scenario& scenario, double time, const auto& call) {
    const auto blame = [&](std::string_view cause) {
        std::set<std::string> names;
        for (const RobotEntry& robot : scenario.robots) {
            std::ranges::transform(robot.description.kinds, std::inserter(names, names.end()), &RegisteredKind::name);
        }
        if (names.empty()) throw;
        return InputError({}, fmt::format("one of your kinds ({}) threw an exception at {:g} s, with seed {}: {}. To "
                                          "find the line, run it under gdb with `catch throw`",
                                          fmt::join(names, ", "), time, scenario.seed, cause));
    };
    try {
        return call();
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        throw blame(error.what());
    } catch (...) {
        throw blame("something that is not a std::exception");
    }
}

/// Unless the controller `has_finished`, it is the time limit that asks for it.
Verdict conclusion(Task& task, const Subject& subject, double time, bool has_finished) {
    Verdict verdict = task.conclude(subject, time);
    if (!has_finished && !verdict.success && task.script() == nullptr)
        verdict.reason += fmt::format("; the time limit of {:g} s ran out", subject.world_state.scenario().duration);
    return verdict;
}

}  // namespace

Episode::Episode(Scenario scenario, const Model* earlier)
    : Episode(std::make_shared<Model>(std::move(scenario), earlier), earlier) {}

Episode::Episode(const std::shared_ptr<Model>& model, const Model* earlier)
    : state_{blaming_kinds(model->scenario, 0, [&] { return WorldState(model); })} {
    blaming_kinds(scenario(), 0, [&] { start(*model, earlier); });
}

void Episode::start(Model& model, const Model* earlier) {
    const std::vector<RobotEntry>& entries = scenario().robots;
    std::vector<RobotModel> robots;
    robots.reserve(entries.size());
    state_.robots.reserve(entries.size());
    Scene scene(state_.world, state_.media);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        state_.robots.push_back({SensorRig(scene, i, robots.emplace_back(describe_vehicle(vehicle(i), entries[i])))});
    }
    model.robots = std::make_shared<const std::vector<RobotModel>>(std::move(robots));
    place_robots(state_.world);
    model.navmesh = navmesh_for(model, earlier);
    if (std::ranges::any_of(*model.robots, has_camera))
        model.scenery = make_scenery(model, scenario().textures, earlier);
    bind();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        state_.robots[i].start_height = vehicle(i).pose.position.z();
        if (!entries[i].task.is_null())
            state_.robots[i].task = make_task(entries[i].task, entries[i].description.kinds, subject(i));
    }
    state_.ticks.take_due(0);
    observe();
    judge();
}

Episode::Episode(State state) : state_(std::move(state)) {
    bind();
}

void Episode::restore(State state) {
    std::swap(state_, state);  // the old one has to outlast what was bound to it
    bind();
}

void Episode::bind() {
    if (const std::size_t count = thread_count(scenario()); !threads_ || threads_->size() != count)
        threads_.emplace(count);
    people_ = scenario().script ? make_people_system(state_.people, state_.world, *threads_) : nullptr;
    Pedestrians* pedestrians = scenario().world.population.people.empty() ? nullptr : people_.get();
    engine_ = make_engine(state_.world, pedestrians, *threads_);
    scene_ = std::make_unique<Scene>(state_.world, state_.media, pedestrians);
    scene_->population = people_.get();
    scene_->time = time();
}

double Episode::time() const {
    // Dividing by the rate gives 0.3 where multiplying by the step gives 0.30000000000000004.
    return static_cast<double>(state_.steps) / (1 / scenario().step);
}

void Episode::command(std::size_t robot, const Command& command) {
    Vehicle& one = state_.world.vehicles[robot];
    one.target = blaming_kinds(scenario(), time(), [&] { return one.chassis.drive->setpoint_for(command); });
}

void Episode::actuate(std::size_t robot, const Actuation& actuation) {
    if (state_.world.vehicles[robot].actuate(actuation)) return;
    state_.robots[robot].rig.actuate(*scene_, describe(robot).actuators[actuation.actuator].name, actuation.values);
}

void Episode::hear(std::size_t robot, const Report& report) {
    if (state_.robots[robot].task) state_.robots[robot].task->hear(subject(robot), report, time());
    if (people_) people_->hear(robot, report.state);
}

void Episode::release(std::size_t robot, Progress /*progress*/) {
    state_.world.vehicles[robot].brake();
    state_.robots[robot].released = true;
}

void Episode::advance() {
    while (!step()) {
    }
}

bool Episode::step() {
    for (Vehicle& one : state_.world.vehicles) {
        one.begin_step(scenario().step);
    }
    blaming_kinds(scenario(), time(), [this] {
        engine_->step(time());
        ++state_.steps;
        observe();
        judge();
    });
    return state_.ended || state_.ticks.take_due(time());
}

void Episode::replace_objects(std::vector<Object> objects, const Textures& more_textures) {
    const std::shared_ptr<const Model> before = state_.world.model;
    Scenario edited = before->scenario;
    edited.world.objects = std::move(objects);
    edited.textures.insert(more_textures.begin(), more_textures.end());
    const auto after = std::make_shared<Model>(std::move(edited), before.get());
    after->robots = before->robots;
    if (before->scenery) after->scenery = make_scenery(*after, after->scenario.textures, before.get());
    state_.world.follow_model(after, time());
    bind();
    if (people_) people_->follow_model();
    resume();
}

void Episode::carry(std::size_t robot, const Pose& pose) {
    carry_to(state_.world, robot, pose);
    state_.robots[robot].rig.forget_motion();
    resume();
}

void Episode::carry_object(std::size_t object, const Pose& pose) {
    std::vector<Object> objects = scenario().world.objects;
    if (objects[object].path || objects[object].is_driven) {
        throw InputError({}, fmt::format("'{}' is moved by {}, so it cannot be placed", objects[object].name,
                                         objects[object].path ? "its `path`" : "a smart object, a lift or traffic"));
    }
    if (!objects[object].moves()) {
        objects[object].geom.pose = pose;
        return replace_objects(std::move(objects));
    }
    MovingBody& body = *std::ranges::find(state_.world.objects, object, &MovingBody::id);
    body.pose = pose;
    body.motion = {};
    resume();
}

void Episode::intervene(const Intervention& intervention) {
    if (people_) people_->intervene(intervention);
}

void Episode::resume() {
    state_.world.wake();
    state_.media.sound = {};
    scene_->advance_to(time());
    for (State::Robot& robot : state_.robots) {
        robot.rig.look_again(*scene_);
    }
}

void Episode::observe() {
    if (people_) {
        people_->advance_to(time());
        state_.hash.add_word(people_->hash());
    }
    for (std::size_t body = 0; body < state_.world.body_count(); ++body) {
        const Pose& pose = state_.world.body(body).pose;
        state_.hash.add_numbers({pose.position.data(), 3});
        state_.hash.add_numbers({pose.rotation.data(), 9});
    }
    for (const Vehicle& one : state_.world.vehicles) {
        for (const Limb& limb : one.limbs) {
            state_.hash.add_numbers({limb.position.data(), 3});
        }
    }
    scene_->advance_to(time());
    busy_rigs_.clear();
    for (State::Robot& robot : state_.robots) {
        if (robot.rig.prepare(*scene_)) busy_rigs_.push_back(&robot.rig);
    }
    if (busy_rigs_.empty()) return;
    threads_->for_each(busy_rigs_.size(), [this](std::size_t rig, std::size_t) {
        if (rig + 1 < busy_rigs_.size()) busy_rigs_[rig + 1]->prefetch();
        busy_rigs_[rig]->sample(*scene_);
    });
    for (const SensorRig* rig : busy_rigs_) {
        state_.hash.add_word(rig->hash());
    }
}

void Episode::judge() {
    const bool time_is_up = time() + time_tolerance >= scenario().duration;
    bool all_stopped = !state_.robots.empty();
    std::size_t tasks = 0;
    std::size_t verdicts = 0;
    for (std::size_t i = 0; i < state_.robots.size(); ++i) {
        State::Robot& robot = state_.robots[i];
        const bool stopped = robot.released && subject(i).is_still();
        all_stopped = all_stopped && stopped;
        if (!robot.task) continue;
        if (!robot.judgement) {
            std::optional<Verdict> verdict = robot.task->watch(subject(i), time());
            const bool concludes = !verdict && (stopped || time_is_up);
            if (concludes) verdict = conclusion(*robot.task, subject(i), time(), robot.released);
            if (verdict)
                robot.judgement = Judgement{*verdict, metrics_of(i), robot.released,
                                            concludes && robot.task->script() != nullptr, concludes && !robot.released};
        }
        ++tasks;
        verdicts += robot.judgement ? 1 : 0;
    }
    const bool is_deserted = state_.robots.empty() && people_ && people_->is_deserted();
    state_.ended = time_is_up || all_stopped || is_deserted || (tasks > 0 && verdicts == tasks);
}

const Value* Episode::pending_script(std::size_t robot) const {
    const State::Robot& one = state_.robots[robot];
    return one.task && (!one.judgement || one.judgement->awaits_script) ? one.task->script() : nullptr;
}

void Episode::take_verdict(std::size_t robot, const std::optional<Verdict>& verdict,
                           const std::vector<NamedValue>& metrics) {
    State::Robot& one = state_.robots[robot];
    const bool ran_out_of_time = one.judgement && one.judgement->ran_out_of_time;
    if (verdict) one.judgement = Judgement{*verdict, metrics_of(robot), one.released, false, ran_out_of_time};
    if (!one.judgement) return;
    one.judgement->awaits_script = false;
    for (const NamedValue& metric : metrics) {
        std::erase_if(one.judgement->metrics, [&](const NamedValue& own) { return own.name == metric.name; });
        one.judgement->metrics.push_back(metric);
    }
    const auto is_settled = [](const State::Robot& other) { return !other.task || other.judgement; };
    state_.ended = state_.ended || std::ranges::all_of(state_.robots, is_settled);
}

std::vector<NamedValue> Episode::metrics_of(std::size_t robot) const {
    std::vector<NamedValue> metrics = state_.robots[robot].task
                                          ? state_.robots[robot].task->metrics(subject(robot), time())
                                          : std::vector<NamedValue>();
    if (!scenario().world.population.people.empty())
        metrics.push_back({"closest_approach", state_.world.vehicles[robot].closest_approach});
    return metrics;
}

double Episode::progress_of(std::size_t robot) const {
    const Polymorphic<Task>& task = state_.robots[robot].task;
    return task ? task->progress(subject(robot)) : vehicle(robot).distance;
}

TaskDescription Episode::task_of(std::size_t robot) const {
    const Polymorphic<Task>& task = state_.robots[robot].task;
    if (!task) return {.time_limit = scenario().duration};
    return {task->instructions(), scenario().duration, task->targets()};
}

ControllerChoice Episode::controller_of(std::size_t robot) const {
    ControllerChoice choice = scenario().robots[robot].controller;
    for (const Value& handed :
         state_.robots[robot].task ? state_.robots[robot].task->briefing() : std::vector<Value>()) {
        if (choice.params.find(handed.key) != nullptr)
            handed.fail("the task sets this parameter; remove it from `params`");
        choice.inherited_params.kind = Value::Kind::map;
        choice.inherited_params.put(handed);
    }
    return choice;
}

Snapshot Episode::snapshot() const {
    Snapshot snapshot = state_.world.poses_at(time());
    for (std::size_t i = 0; i < state_.robots.size(); ++i) {
        const Vehicle& one = state_.world.vehicles[i];
        RobotSnapshot& robot = snapshot.robots[i];
        robot.speed = one.speed;
        robot.turn_rate = one.turn_rate;
        robot.distance = one.distance;
        robot.contacts = one.contacts();
        robot.last_touch = one.last_touch();
        state_.robots[i].rig.report(robot);
        if (const auto& task = state_.robots[i].task) robot.task_status = task->status(subject(i));
    }
    if (!people_) return snapshot;
    snapshot.population = people_->state();
    snapshot.population.minds = people_->minds();
    return snapshot;
}

}  // namespace simrob::host
