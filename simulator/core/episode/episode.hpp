// One running simulation: a scenario, its physics, its sensors, and the tasks that judge it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/model/backend.hpp"
#include "core/model/snapshot.hpp"
#include "core/people/people_system.hpp"
#include "core/physics/engine.hpp"
#include "core/sensors/sensor_rig.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {

struct Judgement {
    Verdict verdict;
    std::vector<NamedValue> metrics;
    bool after_release = false;  ///< the controller had already finished
};

class Episode final : public Backend {
public:
    explicit Episode(Scenario scenario);

    std::size_t robot_count() const override { return models_.size(); }
    const RobotModel& describe(std::size_t robot) const override { return models_[robot]; }
    std::span<const Reading> read(std::size_t robot) const override { return robots_[robot].rig.readings(); }
    void command(std::size_t robot, const Command& command) override;
    void actuate(std::size_t robot, const Actuation& actuation) override;
    void hear(std::size_t robot, const Report& report) override;
    void release(std::size_t robot, Progress progress) override;
    void advance() override;
    double control_period() const override { return 1 / scenario_.control_rate; }
    double time() const override;
    bool ended() const override { return ended_; }

    /// One physics step. True if that reaches the next control tick, or the end.
    bool step();

    // Changes by hand, between two ticks. The range sensors look again at once.
    void replace_objects(std::vector<Object> objects);
    /// Throws InputError, and changes nothing, if there is no room. The robot's odometry does not notice.
    void carry(std::size_t robot, const Pose& pose);
    /// Throws InputError, and changes nothing, if it cannot be done.
    void intervene(const Intervention& intervention);

    const Drive& drive(std::size_t robot) const { return *world_state_.vehicles[robot].chassis.drive; }
    std::span<const Limb> limbs(std::size_t robot) const { return world_state_.vehicles[robot].limbs; }
    const Odometry& odometry(std::size_t robot) const { return robots_[robot].rig.odometry(); }
    const Scenario& scenario() const { return scenario_; }
    /// Commands and reports are left empty: they belong to the control loop.
    Snapshot snapshot() const;
    /// Of every true pose and reading so far.
    std::uint64_t hash() const { return hash_.value(); }

    /// The scenario's choice, with the parameters that the robot's task hands over.
    ControllerChoice controller_of(std::size_t robot) const;
    /// Empty without a task, and until it has its verdict.
    const std::optional<Judgement>& judgement(std::size_t robot) const { return robots_[robot].judgement; }

private:
    struct Robot {
        SensorRig rig;
        std::unique_ptr<Task> task;
        std::optional<Judgement> judgement;
        bool released = false;
    };

    Subject subject(std::size_t robot) const { return {world_state_, world_state_.vehicles[robot], models_[robot]}; }
    void observe();
    void resume();
    void judge();
    std::vector<NamedValue> metrics_of(std::size_t robot) const;

    Scenario scenario_;
    ThreadTeam team_;
    WorldState world_state_;
    std::unique_ptr<Engine> engine_;
    std::vector<RobotModel> models_;
    Scene scene_;
    std::unique_ptr<PeopleSystem> people_;  ///< null without a population
    std::vector<Robot> robots_;
    std::vector<SensorRig*> busy_rigs_;  ///< in the step at hand
    Schedule ticks_;
    std::uint64_t steps_ = 0;
    Hash hash_;
    bool ended_ = false;
};

}  // namespace simrob::host
