#include "apps/viewer/seat_controls.hpp"

namespace simrob::host::viewer {

SeatControls::SeatControls(Participant& user) : participant(user), grant(user.grant()) {
    if (grant.person) avatar.emplace(participant, *grant.person);
}

bool SeatControls::allows(Action action) const {
    if (action == Action::toggle_driving) return grant.robot.has_value();
    if (action == Action::next_robot) return !grant.robot && !grant.person;
    if (action >= Action::robot_tab && action <= Action::people_tab) return grant.directs;
    const bool changes_time = action >= Action::toggle_pause && action <= Action::last_bookmark;
    const bool edits = action == Action::confirm || (action >= Action::toggle_demonstrating && action <= Action::save);
    return !changes_time && !edits && action < Action::start_screen;
}

void SeatControls::click(const Pointer& pointer, const ToolContext& site, bool is_directing) {
    if (avatar) avatar->click(pointer, site);
    if (!is_directing) return;
    if (const std::optional<Intervention> wish = people.press(pointer, site).intervention) participant.intervene(*wish);
}

std::string SeatControls::take_refusal() {
    const std::string refusal = participant.take_refusal();
    return avatar && avatar->is_steered() ? "" : refusal;
}

}  // namespace simrob::host::viewer
