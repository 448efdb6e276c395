#include "control/result.hpp"

#include <array>

namespace simrob {

std::string_view name_of(Outcome outcome) {
    constexpr std::array names{"done", "timeout", "gave_up", "success", "failure", "link_error", "controller_error"};
    return names.at(static_cast<std::size_t>(outcome));
}

RobotResult result_of(const std::string& name, const ControlLoop::Seat& seat) {
    if (seat.progress == Progress::failed)
        return {name, Outcome::controller_error, seat.error, {}, seat.is_setup_error};
    if (seat.progress == Progress::running) return {name, Outcome::timeout};
    return {name, seat.progress == Progress::done ? Outcome::done : Outcome::gave_up};
}

}  // namespace simrob
