// In a shared run: who is there, and how the user's avatar is.
#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {

void lay_out_guests(const SeatControls& seat) {
    constexpr std::size_t most_in_sight = 6;
    const std::vector<Participant::Guest> guests = seat.participant.guests();
    write_row("your seat", seat.grant.seat, accent_colour);
    ImGui::SetNextItemOpen(true, ImGuiCond_Once);
    ImGui::PushStyleColor(ImGuiCol_Text, muted_colour);
    const bool is_open =
        ImGui::TreeNodeEx("guests", ImGuiTreeNodeFlags_NoTreePushOnOpen, "Guests: %d", static_cast<int>(guests.size()));
    ImGui::PopStyleColor();
    if (is_open && !guests.empty()) {
        const auto rows = static_cast<float>(std::min(guests.size(), most_in_sight));
        ImGui::BeginChild("list", {0, rows * ImGui::GetTextLineHeightWithSpacing()});
        for (const Participant::Guest& guest : guests) {
            write_row(guest.name, guest.seat);
        }
        ImGui::EndChild();
    }
    write_section("");
}

void lay_out_avatar(const ViewModel& view_model, std::size_t person) {
    const Population& population = view_model.source().world().population;
    const PersonState& state = view_model.moment().snapshot.population.people[person];
    write_heading(population.people[person].name);
    write_row("activity", name_of(state.activity), accent_colour);
    write_row("mood", population.moods[state.mood]);
    if (state.place != no_place) write_row("in", population.places[state.place].name);
}

}  // namespace simrob::host::viewer
