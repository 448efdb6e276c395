#include "core/episode/episode.hpp"

#include <utility>

#include "core/physics/placement.hpp"
#include "core/physics/robot_model.hpp"

namespace simrob::host {
namespace {

std::size_t thread_count(const Scenario& scenario) {
    constexpr std::size_t robots_a_thread = 100;  // with fewer, waking it costs about what it saves
    if (scenario.threads > 0) return scenario.threads;
    return std::clamp<std::size_t>(scenario.robots.size() / robots_a_thread, 1, usable_cores());
}

}  // namespace

Episode::Episode(Scenario scenario)
    : scenario_(std::move(scenario)),
      team_(thread_count(scenario_)),
      world_state_(scenario_),
      scene_(world_state_),
      ticks_(scenario_.control_rate) {
    models_.reserve(scenario_.robots.size());
    for (std::size_t i = 0; i < scenario_.robots.size(); ++i) {
        const RobotEntry& entry = scenario_.robots[i];
        RobotModel& model = models_.emplace_back(describe_vehicle(world_state_.vehicles[i], entry));
        robots_.push_back({SensorRig(scene_, i, model)});
    }
    engine_ = make_engine(world_state_, team_);
    if (scenario_.script) people_ = make_people_system(world_state_, models_);
    if (!scenario_.world.population.people.empty()) world_state_.people = people_.get();
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        if (const Value& task = scenario_.robots[i].task; !task.is_null())
            robots_[i].task = make_task(task, subject(i));
    }
    ticks_.take_due(0);
    observe();
    judge();
}

double Episode::time() const {
    // Dividing by the rate gives 0.3 where multiplying by the step gives 0.30000000000000004.
    return static_cast<double>(steps_) / (1 / scenario_.step);
}

void Episode::command(std::size_t robot, const Command& command) {
    Vehicle& vehicle = world_state_.vehicles[robot];
    vehicle.target = vehicle.chassis.drive->setpoint_for(command);
}

void Episode::actuate(std::size_t robot, const Actuation& actuation) {
    if (world_state_.vehicles[robot].actuate(actuation)) return;
    robots_[robot].rig.actuate(models_[robot].actuators[actuation.actuator].name, actuation.values);
}

void Episode::hear(std::size_t robot, const Report& report) {
    if (robots_[robot].task) robots_[robot].task->hear(report, time());
    if (people_) people_->hear(robot, report.state);
}

void Episode::release(std::size_t robot, Progress /*progress*/) {
    world_state_.vehicles[robot].brake();
    robots_[robot].released = true;
}

void Episode::advance() {
    while (!step()) {
    }
}

bool Episode::step() {
    for (Vehicle& vehicle : world_state_.vehicles) {
        vehicle.begin_step(scenario_.step);
    }
    engine_->step(time());
    ++steps_;
    observe();
    judge();
    return ended_ || ticks_.take_due(time());
}

void Episode::replace_objects(std::vector<Object> objects) {
    world_state_.follow_world(std::exchange(scenario_.world.objects, std::move(objects)), time());
    if (people_) people_->follow_world();
    resume();
}

void Episode::carry(std::size_t robot, const Pose& pose) {
    carry_to(world_state_, robot, pose);
    resume();
}

void Episode::intervene(const Intervention& intervention) {
    if (people_) people_->intervene(intervention);
}

void Episode::resume() {
    engine_ = make_engine(world_state_, team_, EngineStart::handed_over);
    scene_.sound = {};
    scene_.advance_to(time());
    for (Robot& robot : robots_) {
        robot.rig.look_again();
    }
}

void Episode::observe() {
    if (people_) {
        people_->advance_to(time());
        hash_.add_word(people_->hash());
    }
    for (const MovingBody* body : world_state_.bodies) {
        const Pose& pose = body->pose;
        hash_.add_numbers({pose.position.data(), 3});
        hash_.add_numbers({pose.rotation.data(), 9});
    }
    for (const Vehicle& vehicle : world_state_.vehicles) {
        for (const Limb& limb : vehicle.limbs) {
            hash_.add_numbers({limb.position.data(), 3});
        }
    }
    scene_.advance_to(time());
    busy_rigs_.clear();
    for (Robot& robot : robots_) {
        if (robot.rig.prepare()) busy_rigs_.push_back(&robot.rig);
    }
    if (busy_rigs_.empty()) return;
    team_.share(busy_rigs_.size(), [this](std::size_t rig, std::size_t) { busy_rigs_[rig]->sample(); });
    for (const SensorRig* rig : busy_rigs_) {
        hash_.add_word(rig->hash());
    }
}

void Episode::judge() {
    const bool time_is_up = time() + time_tolerance >= scenario_.duration;
    bool all_stopped = !robots_.empty();
    std::size_t tasks = 0;
    std::size_t verdicts = 0;
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        Robot& robot = robots_[i];
        const bool stopped = robot.released && subject(i).is_still();
        all_stopped = all_stopped && stopped;
        if (!robot.task) continue;
        if (!robot.judgement) {
            std::optional<Verdict> verdict = robot.task->watch(time());
            if (!verdict && (stopped || time_is_up)) verdict = robot.task->conclude(time());
            if (verdict) robot.judgement = Judgement{*verdict, metrics_of(i), robot.released};
        }
        ++tasks;
        verdicts += robot.judgement ? 1 : 0;
    }
    ended_ = time_is_up || all_stopped || (tasks > 0 && verdicts == tasks);
}

std::vector<NamedValue> Episode::metrics_of(std::size_t robot) const {
    std::vector<NamedValue> metrics = robots_[robot].task->metrics(time());
    if (!scenario_.world.population.people.empty())
        metrics.push_back({"closest_approach", world_state_.vehicles[robot].closest_approach});
    return metrics;
}

ControllerChoice Episode::controller_of(std::size_t robot) const {
    ControllerChoice choice = scenario_.robots[robot].controller;
    for (const Value& handed : robots_[robot].task ? robots_[robot].task->briefing() : std::vector<Value>()) {
        if (choice.params.find(handed.key) != nullptr)
            handed.fail("the task hands over this parameter; remove it from `params`");
        choice.inherited_params.kind = Value::Kind::map;
        choice.inherited_params.put(handed);
    }
    return choice;
}

Snapshot Episode::snapshot() const {
    Snapshot snapshot{time()};
    for (const Object& object : scenario_.world.objects) {
        snapshot.objects.push_back(object.geom.pose);
    }
    for (const MovingBody& moving_object : world_state_.objects) {
        snapshot.objects[moving_object.id] = moving_object.pose;
    }
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        const Vehicle& vehicle = world_state_.vehicles[i];
        RobotSnapshot& robot = snapshot.robots.emplace_back(RobotSnapshot{.speed = vehicle.speed,
                                                                          .turn_rate = vehicle.turn_rate,
                                                                          .distance = vehicle.distance,
                                                                          .contacts = vehicle.contacts(),
                                                                          .last_touch = vehicle.last_touch()});
        robots_[i].rig.report(robot);
        for (std::size_t link = 0; link < models_[i].links.size(); ++link) {
            robot.links.push_back(vehicle.link_pose(link));
        }
    }
    if (people_) snapshot.population = people_->state();
    return snapshot;
}

}  // namespace simrob::host
