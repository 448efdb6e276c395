#include "io/ontology/vocabulary.hpp"

#include <algorithm>

namespace simrob::host::ontology {
namespace {

void check_term(const Node& node, const Location& location) {
    if (!node.starts_with("town:")) return;
    const std::string name = node.substr(node.find(':') + 1);
    if (find_property(name) != nullptr || std::ranges::count(vocabulary_classes(), node) > 0) return;
    std::vector<std::string> known;
    std::ranges::transform(vocabulary_classes(), std::back_inserter(known), local_name);
    for (const Property& property : properties()) {
        known.emplace_back(property.name);
    }
    const std::string match = closest_match(name, known);
    throw InputError(location,
                     "SimRob's vocabulary has no " + node + "; " +
                         (match.empty() ? "give your own classes and properties an IRI outside urn:simrob:town#"
                                        : "did you mean town:" + match + "?"));
}

}  // namespace

const std::vector<Property>& properties() {
    constexpr unsigned timed = any_place | day_part | need;
    static const std::vector<Property> all{
        {"name", anything, Form::apart},
        {"count", person, Form::apart},
        {"home", trait, Form::names},
        {"escort", trait, Form::profiles},
        {"speed", trait, Form::single},
        {"radius", trait, Form::single},
        {"height", trait | any_place, Form::single},
        {"colour", trait, Form::single},
        {"attention", trait | mood, Form::single},
        {"takesBus", trait, Form::single},
        {"sight", trait, Form::single},
        {"fieldOfView", trait, Form::single},
        {"memory", trait, Form::single},
        {"halfLife", trait, Form::single},
        {"knows", trait, Form::names},
        {"likes", trait, Form::weights},
        {"openness", trait, Form::factor},
        {"conscientiousness", trait, Form::factor},
        {"extraversion", trait, Form::factor},
        {"agreeableness", trait, Form::factor},
        {"neuroticism", trait, Form::factor},
        {"role", trait, Form::single},
        {"exit", trait, Form::single},
        {"reaction", trait, Form::single},
        {"beforeLeaving", trait, Form::single},
        {"avoids", routine, Form::weights},
        {"homeBy", routine, Form::single},
        {"day", routine, Form::parts},
        {"needs", routine, Form::parts},
        {"at", person | one_place, Form::single},
        {"yaw", person | one_place, Form::single},
        {"mood", person, Form::single},
        {"goal", person, Form::names},
        {"route", person, Form::single},
        {"loop", person, Form::single},
        {"follows", person, Form::single},
        {"guided", person, Form::single},
        {"size", one_place, Form::single},
        {"area", one_place, Form::single},
        {"capacity", any_place, Form::single},
        {"open", any_place, Form::single},
        {"users", any_place, Form::profiles},
        {"cost", any_place, Form::single},
        {"criteria", any_place, Form::weights},
        {"use", any_place, Form::single},
        {"hours", timed, Form::hours},
        {"from", timed | time_span, Form::apart},
        {"until", timed | time_span, Form::apart},
        {"go", day_part, Form::names},
        {"visit", day_part, Form::names},
        {"else", day_part, Form::names},
        {"nearest", day_part, Form::single},
        {"chance", day_part, Form::single},
        {"lateAfter", day_part, Form::single},
        {"metAt", need, Form::names},
        {"every", need, Form::single},
        {"stay", day_part | need, Form::single},
        {"pace", mood, Form::single},
        {"about", weighting, Form::apart},
        {"weight", weighting, Form::apart},
    };
    return all;
}

const Property* find_property(std::string_view name) {
    const auto found = std::ranges::find(properties(), name, &Property::name);
    return found != properties().end() ? &*found : nullptr;
}

const std::vector<Node>& vocabulary_classes() {
    static const std::vector<Node> all{"town:Person", "town:Place",    "town:DayPart",   "town:Need",
                                       "town:Mood",   "town:TimeSpan", "town:Criterion", "town:Weighting"};
    return all;
}

void check_vocabulary(const Graph& graph) {
    for (const auto& [subject, statements] : graph.subjects()) {
        check_term(subject, statements.front().object.location);
        for (const auto& [predicate, object] : statements) {
            check_term(predicate, object.location);
            if (!object.is_literal) check_term(object.text, object.location);
        }
    }
}

}  // namespace simrob::host::ontology
