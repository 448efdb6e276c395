// Keeps its state in every kind of static variable, as a beginner might.
#include <simrob/controller.hpp>

inline int& steps_in_inline_function() {
    static int steps = 0;
    return steps;
}

int steps_in_global = 0;

struct Statics {
    static simrob::Status step(const simrob::Robot& robot) {
        thread_local std::vector<int> steps_in_thread_local;
        steps_in_thread_local.push_back(0);
        const double steps =
            (++steps_in_global + ++steps_in_inline_function() + static_cast<int>(steps_in_thread_local.size())) / 3.0;
        Send_Command(robot, simrob::turn(0.01 * steps, 0));
        Send_Report(robot, {"counting", {{"steps", steps}}});
        return simrob::Status::running;
    }
};

SIMROB_CONTROLLER(Statics, "Counts its steps")
