// Drives ahead, and at tick 3 does what its parameter `act` says.
#include <clocale>
#include <cstdio>
#include <simrob/controller.hpp>

class Probe {
public:
    simrob::Status step(const simrob::Robot& robot) {
        const std::string act = ticks_++ == 3 ? robot.text("act") : "";
        Send_Command(robot, simrob::arc(robot, robot.number("speed"), 0));
        report(robot);
        if (act == "nan_speed") Send_Command(robot, simrob::turn(NAN, 0));
        if (act == "infinite_steer") Send_Command(robot, simrob::steer(1, HUGE_VAL));
        if (act == "nan_wheel") Send_Command(robot, simrob::wheels(1, NAN));
        if (act == "steer") Send_Command(robot, simrob::steer(1, 0));
        if (act == "unknown_sensor") Send_Command(robot, simrob::turn(Get_Sensors(robot)["scna"].range(), 0));
        if (act == "unknown_param") robot.number("sped");
        if (act == "bad_beam") Get_Sensors(robot)["scan"].range(181);
        if (act == "aim") Send_Command(robot, simrob::aim("pan", 0.5));
        if (act == "aim_nan") Send_Command(robot, simrob::aim("pan", NAN));
        if (act == "aim_unknown") Send_Command(robot, simrob::aim("pam", 0.5));
        if (act == "long_message") Send_Command(robot, simrob::broadcast("radio", std::vector<double>(9)));
        if (act == "wheels") Send_Command(robot, simrob::wheels(-2, 2));
        if (act == "throw") throw std::runtime_error("out of ideas");
        if (act == "print") std::puts("hello from the controller");
        if (act == "locale" && std::setlocale(LC_ALL, "") == nullptr) throw std::runtime_error("no such locale");
        return act == "done"      ? simrob::Status::done
               : act == "give_up" ? simrob::Status::gave_up
                                  : simrob::Status::running;
    }

private:
    static void report(const simrob::Robot& robot) {
        const simrob::Point goal = robot.has("goal") ? robot.point("goal") : simrob::Point{};
        Send_Report(robot, {robot.text("file"),
                            {{"goal_x", goal[0]}, {"goal_y", goal[1]}, {"seed", static_cast<double>(robot.seed())}},
                            {{"marks", {{1, 2, 3}, {NAN, 0, 0}}}}});
    }

    int ticks_ = 0;
};

SIMROB_CONTROLLER(Probe, "Misbehaves on request",
                  {{"act", "text", "", "What to do"},
                   {"speed", "speed", "50cm/s", "How fast"},
                   {"file", "path", nullptr, "Reported as the state"},
                   {"goal", "point", nullptr, "Reported as values"}})
