// The time of day, the person and the place that are picked, the events and the smart objects.
#include <fmt/format.h>

#include "apps/viewer/panels/mind_section.hpp"
#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

/// What the user asked for in this frame.
using Wish = std::optional<Intervention>;

void lay_out_person(PeopleTool& tool, const Population& population, const PopulationState& now, Wish& wish) {
    write_section("Person");
    if (!tool.person) return write("Click a person.", muted_colour);
    const Person& person = population.people[*tool.person];
    const PersonState& state = now.people[*tool.person];
    write_row(person.name, person.profile, accent_colour);
    write_row(name_of(state.activity), population.moods[state.mood]);
    if (state.place != no_place) write_row("in", population.places[state.place].name);
    if (state.bound_for != no_place) write_row("going to", population.places[state.bound_for].name);
    const float half = share_of_row(2);
    if (button("Guide", half, tool.guides, "Then click where the person should go")) tool.guides = !tool.guides;
    ImGui::SameLine();
    ImGui::BeginDisabled(!state.is_guided);
    if (button("Let go", half, false, "The person goes back to what they were doing")) {
        wish = intervention::Guide{*tool.person};
        tool.guides = false;
    }
    ImGui::EndDisabled();
}

void lay_out_place(PeopleTool& tool, const Population& population, const PopulationState& now, Wish& wish) {
    write_section("Place");
    ImGui::SetNextItemWidth(-1);
    const std::string picked =
        tool.place != no_place ? population.places[tool.place].name : "Choose a place, or click it";
    if (ImGui::BeginCombo("##place", picked.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (PlaceId id = 0; id < population.places.size(); ++id) {
            if (choice(population.places[id].name, id == tool.place)) tool.place = id;
        }
        ImGui::EndCombo();
    }
    if (tool.place == no_place) return;
    const PlaceState& state = now.places[tool.place];
    write_row("people", state.capacity ? fmt::format("{} of {}", state.occupants, *state.capacity)
                                       : std::to_string(state.occupants));
    const float half = share_of_row(2);
    if (button("Open", half, state.is_open)) wish = intervention::SetOpen{tool.place, true};
    ImGui::SameLine();
    if (button("Closed", half, !state.is_open)) wish = intervention::SetOpen{tool.place, false};
    bool is_limited = state.capacity.has_value();
    int capacity = state.capacity.value_or(state.occupants);
    bool has_changed = ImGui::Checkbox("Capacity", &is_limited);
    if (is_limited) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        has_changed = ImGui::InputInt("##capacity", &capacity) || has_changed;
    }
    if (has_changed)
        wish = intervention::SetCapacity{tool.place, is_limited ? std::optional(std::max(capacity, 0)) : std::nullopt};
}

void lay_out_events(const Population& population, const PopulationState& now, Wish& wish) {
    write_section("Events");
    for (std::size_t i = 0; i < population.events.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (button("Start", em(3.2F), false, "Make this event happen now")) wish = intervention::Fire{i};
        ImGui::SameLine();
        write(now.firings[i] > 0 ? fmt::format("{} ({}×)", population.events[i], now.firings[i])
                                 : population.events[i]);
        ImGui::PopID();
    }
}

void lay_out_smart_objects(const Population& population, const PopulationState& now, Wish& wish) {
    write_section("Smart objects");
    for (std::size_t i = 0; i < population.smart_objects.size(); ++i) {
        const SmartObject& smart_object = population.smart_objects[i];
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetNextItemWidth(em(7));
        if (ImGui::BeginCombo("##state", smart_object.states[now.smart_objects[i]].name.c_str())) {
            for (std::size_t state = 0; state < smart_object.states.size(); ++state) {
                if (choice(smart_object.states[state].name, state == now.smart_objects[i]))
                    wish = intervention::SetState{i, state};
            }
            ImGui::EndCombo();
        }
        ImGui::SameLine();
        write(smart_object.name);
        ImGui::PopID();
    }
}

}  // namespace

Wish lay_out_population(const ViewModel& view_model, PeopleTool& tool) {
    const Population& population = view_model.source().world().population;
    const Snapshot& now = view_model.moment().snapshot;
    tool.fit(population);
    write_row("time of day", clock_text(population.clock + now.time), accent_colour);
    write_row(
        "walking",
        fmt::format("{} of {}", std::ranges::count(now.population.people, Activity::walking, &PersonState::activity),
                    population.people.size()));
    Wish wish;
    if (!population.people.empty()) lay_out_person(tool, population, now.population, wish);
    if (const Awareness* mind = now.population.mind_of(tool.person.value_or(SIZE_MAX))) lay_out_mind(*mind, now.time);
    if (now.population.evacuation) lay_out_evacuation(population, *now.population.evacuation, now.time);
    if (!population.places.empty()) lay_out_place(tool, population, now.population, wish);
    if (!population.events.empty()) lay_out_events(population, now.population, wish);
    if (!population.smart_objects.empty()) lay_out_smart_objects(population, now.population, wish);
    return wish;
}

void lay_out_people_tab(Presenter& presenter, Editor& editor) {
    lay_out_undo_and_save(presenter, "Save");
    const Wish wish = lay_out_population(presenter.view_model, editor.people);
    write_section("");
    write("Add people and places in the World tab.", muted_colour);
    if (!wish) return;
    editor.intervene(*wish);
    presenter.view_model.look_again();
}

}  // namespace simrob::host::viewer
