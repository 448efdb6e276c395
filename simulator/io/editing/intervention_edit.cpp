#include "io/editing/intervention_edit.hpp"

#include <fmt/format.h>

#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {
namespace {

struct EditMaker {
    Edit operator()(const intervention::SetCapacity& set) const {
        return edit::SetPlaceKey{population.places[set.place].name, "capacity",
                                 set.capacity ? std::to_string(*set.capacity) : "none"};
    }

    Edit operator()(const intervention::SetOpen& set) const {
        return edit::SetPlaceKey{population.places[set.place].name, "open", set.is_open ? "true" : "false"};
    }

    Edit operator()(const intervention::Fire& fire) const {
        const std::string& event = population.events[fire.event];
        return now(event, MappingWriter({}).text("fire", event).mapping);
    }

    Edit operator()(const intervention::SetState& set) const {
        const SmartObject& object = population.smart_objects[set.smart_object];
        return now(object.name,
                   MappingWriter({}).text("set", object.name).text("state", object.states[set.state].name).mapping);
    }

    /// A guided person stays until they are let go.
    Edit operator()(const intervention::Guide& guide) const {
        const std::string& person = population.people[guide.person].name;
        MappingWriter action({});
        action.text("send", person);
        if (guide.to) action.item("route", MappingWriter({}).point("go", (1000 * *guide.to).array().round() / 1000));
        return now(person, action.item("route", MappingWriter({}).text("wait", guide.to ? "24h" : "0")).mapping);
    }

    Edit now(const std::string& subject, const Value& action) const {
        return edit::AddEvent{subject, fmt::format("{} by hand at {:.1f} s", subject, time), time, action};
    }

    const Population& population;
    double time;
};

}  // namespace

Edit as_edit(const Intervention& intervention, const Population& population, double time) {
    return std::visit(EditMaker{population, time}, intervention);
}

}  // namespace simrob::host
