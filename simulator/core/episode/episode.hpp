// Steps a state: its physics, its people, its sensors, and the tasks that judge it.
#pragma once

#include "core/episode/state.hpp"
#include "core/model/backend.hpp"
#include "core/physics/engine.hpp"

namespace simrob::host {

class Episode final : public Backend {
public:
    /// At its start. It shares with `earlier` the ray structures and navigation mesh that are the same in both.
    explicit Episode(Scenario scenario, const Model* earlier = nullptr);
    explicit Episode(State state);
    Episode(const Episode&) = delete;
    Episode& operator=(const Episode&) = delete;

    const State& state() const { return state_; }
    /// It may be of any model.
    void restore(State state);
    /// It lasts until the next `restore` or `replace_objects`. The robots' descriptions outlast the latter.
    const Model& model() const { return *state_.world.model; }
    const Scenario& scenario() const { return state_.world.scenario(); }

    std::size_t robot_count() const override { return state_.robots.size(); }
    const RobotModel& describe(std::size_t robot) const override { return (*model().robots)[robot]; }
    std::span<const Reading> read(std::size_t robot) const override { return state_.robots[robot].rig.readings(); }
    void command(std::size_t robot, const Command& command) override;
    void actuate(std::size_t robot, const Actuation& actuation) override;
    void hear(std::size_t robot, const Report& report) override;
    void release(std::size_t robot, Progress progress) override;
    void advance() override;
    double control_period() const override { return 1 / scenario().control_rate; }
    double time() const override;
    bool ended() const override { return state_.ended; }

    /// One physics step. True if that reaches the next control tick, or the end.
    bool step();

    // Changes by hand, between two ticks. The sensors look again at once.
    void replace_objects(std::vector<Object> objects, const Textures& more_textures = {});
    /// Throws InputError, and changes nothing, if there is no room. The robot's odometry does not notice.
    void carry(std::size_t robot, const Pose& pose);
    /// `object` is as World::objects. Throws InputError if a path or a smart object moves it.
    void carry_object(std::size_t object, const Pose& pose);
    /// Throws InputError, and changes nothing, if it cannot be done.
    void intervene(const Intervention& intervention);

    const Vehicle& vehicle(std::size_t robot) const { return state_.world.vehicles[robot]; }
    const Odometry& odometry(std::size_t robot) const { return state_.robots[robot].rig.odometry(); }
    /// Commands and reports are left empty: they belong to the control loop.
    Snapshot snapshot() const;
    /// Of every true pose and reading so far.
    std::uint64_t hash() const { return state_.hash.value(); }
    /// The scenario's choice, with the parameters that the robot's task hands over.
    ControllerChoice controller_of(std::size_t robot) const;
    /// Empty without a task, and until it has its verdict.
    const std::optional<Judgement>& judgement(std::size_t robot) const { return state_.robots[robot].judgement; }
    /// As Task::script, until that has given its verdict or the task has failed by itself.
    const Value* pending_script(std::size_t robot) const;
    /// From such a script. Without a `verdict`, the run must be over, and the task's own stands.
    void take_verdict(std::size_t robot, const std::optional<Verdict>& verdict, const std::vector<NamedValue>& metrics);
    /// What its task has measured so far.
    std::vector<NamedValue> metrics_of(std::size_t robot) const;
    /// As Task::progress; without a task, the distance that it has travelled.
    double progress_of(std::size_t robot) const;
    TaskDescription task_of(std::size_t robot) const;

private:
    Episode(const std::shared_ptr<Model>& model, const Model* earlier);

    Subject subject(std::size_t robot) const {
        return {state_.world, vehicle(robot), describe(robot), state_.robots[robot].start_height};
    }
    /// Makes anew all that works on the state.
    void bind();
    void start(Model& model, const Model* earlier);
    void observe();
    void resume();
    void judge();

    State state_;
    std::optional<ThreadGroup> threads_;
    std::unique_ptr<PeopleSystem> people_;  ///< null without a population
    std::unique_ptr<Engine> engine_;
    std::unique_ptr<Scene> scene_;
    std::vector<SensorRig*> busy_rigs_;  ///< in the step at hand
};

}  // namespace simrob::host
