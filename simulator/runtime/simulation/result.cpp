#include "runtime/simulation/result.hpp"

#include <array>

namespace simrob::host {

std::string_view name_of(Outcome outcome) {
    constexpr std::array names{"done", "timeout", "gave_up", "success", "failure", "link_error", "controller_error"};
    return names.at(static_cast<std::size_t>(outcome));
}

RobotResult result_of(const std::string& name, const ControlLoop::ControllerSlot& slot) {
    if (slot.progress == Progress::failed)
        return {name, Outcome::controller_error, slot.error, {}, slot.is_setup_error};
    if (slot.progress == Progress::running) return {name, Outcome::timeout};
    return {name, slot.progress == Progress::done ? Outcome::done : Outcome::gave_up};
}

}  // namespace simrob::host
