// The C++ side of tests/bench/library.py: seconds for a tick of the same loop, and the hash.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <simrob/simulation.hpp>

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: stepping TICKS");
    const int ticks = std::stoi(argv[1]);
    simrob::Simulation simulation(
        {.scenario = "parking", .overrides = {.values = {{"task", "null"}}, .duration = 1e6}, .manual = {"baja"}});
    const simrob::Robot& robot = simulation.robot();
    const auto start = std::chrono::steady_clock::now();
    for (int tick = 0; tick < ticks; ++tick) {
        const double front = Get_Sensors(robot)["front"].range();
        Send_Command(robot, simrob::steer(std::min(front, 1.0) * (tick % 100 < 50 ? 1 : -1), 0));
        simulation.step();
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    std::cout << took.count() / ticks << ' ' << simulation.hash() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
