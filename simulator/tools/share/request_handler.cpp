#include "tools/share/request_handler.hpp"

#include "core/episode/episode.hpp"
#include "runtime/control/control_loop.hpp"

namespace simrob::host::share {
namespace {

/// A little ahead, since the step at hand is decided already, and they would turn round to come back.
Vec3 stopping_point(const PersonState& person) {
    constexpr double lead = 0.15;  // s
    return person.position + rotation_from(person.yaw) * Vec3(lead * person.speed, 0, 0);
}

}  // namespace

RequestHandler::RequestHandler(Simulation& simulation)
    : simulation_(simulation), at_start_(simulation.snapshot().population.people) {}

std::string RequestHandler::handle(const Request& request) {
    try {
        std::visit([this](const auto& kind) { carry_out(kind); }, request);
    } catch (const InputError& refusal) {
        return refusal.what();
    }
    return {};
}

void RequestHandler::stop_unattended_robots() {
    for (const auto& [robot, time] : commanded_at_) {
        if (Clock::now() - time > drive_timeout) hold(robot, standstill(robot), "waiting for its driver");
    }
}

Command RequestHandler::standstill(std::size_t robot) const {
    return {.form = simulation_.episode().describe(robot).drive.forms.front()};
}

void RequestHandler::hold(std::size_t robot, const Command& command, const char* state) {
    simulation_.control().drive_by_hand(robot, Decision{Progress::running, command, Report{state}});
}

void RequestHandler::carry_out(const Drive& drive) {
    ControlLoop& control = simulation_.control();
    const bool is_running = control.slot(drive.robot).progress == Progress::running;
    if (drive.command) {
        if (!is_running)
            throw InputError({}, "this robot's controller has finished, so the robot cannot move again in this run");
        commanded_at_[drive.robot] = Clock::now();
        hold(drive.robot, *drive.command, "driven by a guest");
    } else if (commanded_at_.erase(drive.robot) > 0) {
        // A controller need not command in every tick, and the guest's last command must not go on.
        if (is_running) control.apply(drive.robot, {Progress::running, standstill(drive.robot), Report()});
        control.drive_by_hand(drive.robot, std::nullopt);
    }
}

void RequestHandler::carry_out(const Walk& walk) {
    const Vec3 to =
        walk.to ? *walk.to : stopping_point(simulation_.episode().snapshot().population.people[walk.person]);
    if (!to.allFinite()) throw InputError({}, "this person has left the world");
    simulation_.episode().intervene(intervention::Guide{walk.person, to});
    walked_.insert(walk.person);
}

void RequestHandler::carry_out(const Leave& leave) {
    if (!walked_.contains(leave.person)) return;
    if (at_start_[leave.person].is_guided) {
        handle(Walk{leave.person});
    } else {
        simulation_.episode().intervene(intervention::Guide{leave.person});
    }
    walked_.erase(leave.person);
}

void RequestHandler::carry_out(const Intervention& intervention) {
    if (const auto* guide = std::get_if<intervention::Guide>(&intervention);
        guide != nullptr && walked_.contains(guide->person))
        throw InputError({}, "a guest is walking this person; choose another");
    simulation_.episode().intervene(intervention);
}

}  // namespace simrob::host::share
