#include "apps/viewer/editing/people_tool.hpp"

#include <utility>

#include "apps/viewer/mind_marks.hpp"
#include "apps/viewer/people_marks.hpp"

namespace simrob::host::viewer {

std::optional<std::size_t> person_under(const Pointer& pointer, const Situation& situation) {
    std::optional<std::size_t> found;
    double least_gap = infinity;
    const std::vector<PersonState>& people = situation.now.population.people;
    for (std::size_t i = 0; i < people.size(); ++i) {
        if (people[i].activity == Activity::gone) continue;
        const double height = situation.world.population.people[i].height;
        const Vec3 waist = people[i].position + Vec3(0, 0, height / 2);
        const double apparent_height = height / View::height_at((waist - pointer.eye()).norm());
        const double gap = pointer.gap_to(waist);
        if (gap < std::min(least_gap, std::max(pointer.reach, 0.45 * apparent_height)))
            std::tie(found, least_gap) = std::pair(i, gap);
    }
    return found;
}

void PeopleTool::fit(const Population& population) {
    if (person >= population.people.size()) person.reset();
    if (place >= population.places.size()) place = no_place;
    guides = guides && person;
}

Tool::Press PeopleTool::press(const Pointer& pointer, const ToolContext& site) {
    const std::vector<Place>& places = site.situation.world.population.places;
    if (const std::optional<std::size_t> hit = person_under(pointer, site.situation)) {
        person = hit;
        guides = site.situation.now.population.people[*hit].is_guided;
        return {true};
    }
    const std::optional<Vec3> floor = floor_under(pointer, site);
    if (floor && person && guides) return {.holds = true, .intervention = intervention::Guide{*person, floor}};
    place = no_place;
    for (const PlaceId id : largest_first(places)) {
        if (floor && places[id].contains(floor->head<2>()) && places[id].covers(floor->z())) place = id;
    }
    return {};
}

bool PeopleTool::cancel() {
    if (std::exchange(guides, false)) return true;
    const bool had_any = person || place != no_place;
    person.reset();
    place = no_place;
    return had_any;
}

void PeopleTool::sketch(Sketch& sketch, const ToolContext& site) const {
    const Situation& situation = site.situation;
    const std::vector<Place>& places = situation.world.population.places;
    for (PlaceId id = 0; id < places.size(); ++id) {
        const PlaceState& state = situation.now.population.places[id];
        if (id == place) {
            sketch_place(sketch, places[id], {picked_colour}, 3);
        } else if (!state.is_open || state.is_held) {
            const Ink ink{{1, 0.3F, 0.25F}, 0.8};
            sketch.label("Closed place", ink.colour, LegendEntry::Symbol::line);
            sketch_place(sketch, places[id], ink, 2);
        }
    }
    if (!person || *person >= situation.now.population.people.size()) return;
    const Entity picked{Entity::Kind::person, *person};
    sketch.outline(situation.extent_of(picked), situation.pose_of(picked), {picked_colour}, 2);
    const PopulationState& now = situation.now.population;
    if (const Awareness* mind = now.mind_of(*person))
        sketch_mind(sketch, *mind, situation.world.population.people[*person], now.people[*person]);
}

}  // namespace simrob::host::viewer
