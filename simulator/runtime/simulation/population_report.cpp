#include "runtime/simulation/population_report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace simrob::host {
namespace {

Json number_or_null(const std::optional<double>& number) {
    return number ? Json(*number) : Json();
}

Json mind_as_json(const Awareness& mind) {
    Json json{{"feels", Json::object()}, {"remembers", Json::array()}};
    for (std::size_t i = 0; i < mind.emotions.size(); ++i) {
        if (mind.emotions.at(i) > 0) json["feels"][name_of(static_cast<Emotion>(i))] = mind.emotions.at(i);
    }
    for (const Awareness::Recollection& memory : mind.memories) {
        json["remembers"].push_back({{"name", memory.name},
                                     {"at", {memory.position.x(), memory.position.y(), memory.position.z()}},
                                     {"time", memory.time},
                                     {"source", name_of(memory.source)},
                                     {"available", memory.is_available},
                                     {"in_sight", memory.is_in_sight}});
    }
    return json;
}

/// From the alarm or the first hazard until the last person is out. Nothing if anyone never was.
std::optional<double> time_to_clear(const EvacuationState& evacuation) {
    if (!evacuation.began || !evacuation.ended || evacuation.fallen > 0) return std::nullopt;
    return *evacuation.ended - *evacuation.began;
}

Json evacuation_as_json(const Population& population, const EvacuationState& evacuation) {
    Json json{{"began", number_or_null(evacuation.began)},
              {"time_to_clear", number_or_null(time_to_clear(evacuation))},
              {"inside", evacuation.inside},
              {"fallen", evacuation.fallen},
              {"exits", Json::array()}};
    for (const EvacuationState::Exit& exit : evacuation.exits) {
        json["exits"].push_back({{"name", population.places[exit.place].name},
                                 {"people", exit.people},
                                 {"first", exit.people > 0 ? Json(exit.first) : Json()},
                                 {"last", exit.people > 0 ? Json(exit.last) : Json()},
                                 {"flow", number_or_null(exit.flow())}});
    }
    return json;
}

std::string evacuation_as_text(const Population& population, const EvacuationState& evacuation) {
    if (!evacuation.began) return "  evacuation: it had not begun\n";
    const std::optional<double> time = time_to_clear(evacuation);
    std::string text =
        fmt::format("  evacuation: began at {:.1f} s; {}\n", *evacuation.began,
                    time ? fmt::format("everyone was out {:.1f} s later", *time)
                         : fmt::format("{} still inside, and {} fallen", evacuation.inside, evacuation.fallen));
    for (const EvacuationState::Exit& exit : evacuation.exits) {
        const std::optional<double> flow = exit.flow();
        text += fmt::format(
            "    {}: {} {}{}\n", population.places[exit.place].name, exit.people,
            exit.people == 1 ? "person" : "people",
            flow ? fmt::format(" from {:.1f} to {:.1f} s, {:.2f} per second", exit.first, exit.last, *flow) : "");
    }
    return text;
}

Json person_as_json(const Population& population, const Person& person, const PersonState& last) {
    Json json{{"name", person.name},
              {"pose", pose_as_json(last.position, last.yaw, 0, 0)},
              {"profile", person.profile.empty() ? Json() : Json(person.profile)},
              {"place", last.place != no_place ? Json(population.places[last.place].name) : Json()},
              {"activity", name_of(last.activity)},
              {"seated", last.is_seated},
              {"mood", population.moods[last.mood]},
              {"distance", last.distance}};
    if (last.arrived_at) json["arrived_at"] = *last.arrived_at;
    return json;
}

}  // namespace

void add_population(const Population& population, const PopulationState& last, Json& report) {
    report.update({{"smart_objects", Json::object()}, {"events", Json::object()}});
    for (std::size_t i = 0; i < last.people.size(); ++i) {
        report["people"].push_back(person_as_json(population, population.people[i], last.people[i]));
    }
    for (const Awareness& mind : last.minds) {
        report["people"][mind.person].update(mind_as_json(mind));
    }
    if (last.evacuation) report["evacuation"] = evacuation_as_json(population, *last.evacuation);
    for (std::size_t i = 0; i < last.smart_objects.size(); ++i) {
        report["smart_objects"][population.smart_objects[i].name] =
            population.smart_objects[i].states[last.smart_objects[i]].name;
    }
    for (std::size_t i = 0; i < last.firings.size(); ++i) {
        report["events"][population.events[i]] = last.firings[i];
    }
}

std::string people_as_text(const Population& population, const Snapshot& last) {
    const std::vector<PersonState>& people = last.population.people;
    std::string text = fmt::format("  {} {} at {}: {} walking", people.size(), people.size() == 1 ? "person" : "people",
                                   clock_text(population.clock + last.time),
                                   std::ranges::count(people, Activity::walking, &PersonState::activity));
    const auto arrived =
        std::ranges::count_if(people, [](const PersonState& one) { return one.arrived_at.has_value(); });
    const std::optional<double> latest = std::ranges::max(people, {}, &PersonState::arrived_at).arrived_at;
    if (latest) text += fmt::format(", {} arrived, the last after {:.1f} s", arrived, *latest);
    const std::optional<EvacuationState>& evacuation = last.population.evacuation;
    return text + "\n" + (evacuation ? evacuation_as_text(population, *evacuation) : "");
}

}  // namespace simrob::host
