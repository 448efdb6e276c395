// All that changes in an episode. It is a value: a copy shares the model, and goes on exactly as the original would.
#pragma once

#include "core/people/people_system.hpp"
#include "core/sensors/sensor_rig.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {

struct Judgement {
    Verdict verdict;
    std::vector<NamedValue> metrics;
    bool after_release = false;    ///< the controller had already finished
    bool awaits_script = false;    ///< the run is over, and its judge has yet to have the last word
    bool ran_out_of_time = false;  ///< nothing but the time limit brought it about
};

struct State {
    struct Robot {
        SensorRig rig;
        double start_height = 0;
        Polymorphic<Task> task;
        std::optional<Judgement> judgement;
        bool released = false;
    };

    WorldState world;
    Schedule ticks{world.scenario().control_rate};
    std::vector<Robot> robots;
    Media media;
    PeopleSlot people;  ///< empty without a population
    std::uint64_t steps = 0;
    Hash hash;
    bool ended = false;
};

}  // namespace simrob::host
