#include "io/ontology/town_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/letter_case.hpp"
#include "io/ontology/entry_builder.hpp"

namespace simrob::host::ontology {
namespace {

class TownReader {
public:
    TownReader(const Graph& graph, Location asked_at)
        : hierarchy_(read_axioms(graph)), builder_(hierarchy_, profiles_), asked_at_(std::move(asked_at)) {}

    Town read(const std::set<std::string>& wanted_profiles) {
        Town town{Value::empty(Value::Kind::map, asked_at_)};
        check_all_is_used(town.warnings);
        choose_profiles(wanted_profiles);
        for (const Value& section : {places(), moods(), profiles(), people()}) {
            if (!section.children.empty()) town.sections.put(section);
        }
        if (town.sections.children.empty()) {
            throw InputError(
                asked_at_,
                "this ontology has no places and no people; put its classes under town:Place and town:Person, where "
                "town: is urn:simrob:town#, and give the classes of people a town:count");
        }
        return town;
    }

private:
    bool is_class(const Node& node) const { return hierarchy_.description(node).is_class; }

    bool has_own(const Node& node, std::string_view property) const {
        return hierarchy_.description(node).values.contains(find_property(property));
    }

    /// What is under one of our classes, without that class and its equivalents.
    std::vector<Node> members(const Node& root) {
        std::vector<Node> found;
        std::ranges::set_difference(hierarchy_.descendants(root), hierarchy_.ancestors(root),
                                    std::back_inserter(found));
        return found;
    }

    /// Its most specific classes under `root`.
    std::vector<Node> classes_of(const Node& node, const Node& root) {
        std::vector<Node> found;
        for (const auto& parent : hierarchy_.description(node).parents) {
            if (hierarchy_.ancestors(parent.first).contains(root) && !hierarchy_.ancestors(root).contains(parent.first))
                found.push_back(parent.first);
        }
        return hierarchy_.most_specific(found);
    }

    std::map<std::string, Node> by_name(const std::vector<Node>& nodes) const {
        std::map<std::string, Node> sorted;
        for (const Node& node : nodes) {
            const auto [entry, is_new] = sorted.emplace(builder_.name_of(node), node);
            if (is_new) continue;
            throw InputError(hierarchy_.description(node).location,
                             fmt::format("<{}> and <{}> would both be named '{}'; rename one, or give it a town:name",
                                         entry->second, node, entry->first));
        }
        return sorted;
    }

    /// Adds an entry that so far has only its name.
    Value& add_entry(Value& list, const Node& node, const char* key = "name") const {
        const Location& location = hierarchy_.description(node).location;
        Value& entry = list.children.emplace_back(Value::empty(Value::Kind::map, location, list.key));
        entry.put(Value::scalar(builder_.name_of(node), location, key));
        return entry;
    }

    /// Values that reach nothing would be lost in silence.
    void check_all_is_used(std::vector<std::string>& warnings) {
        std::set<Node> reached;
        for (const Node& root : vocabulary_classes()) {
            reached.merge(hierarchy_.descendants(root));
        }
        for (const auto& [node, description] : hierarchy_.descriptions()) {
            for (const auto& [property, terms] : description.values) {
                const bool has_entries =
                    property->form == Form::parts || property->form == Form::weights || property->form == Form::hours;
                for (const Term& term : terms) {
                    if (!term.is_literal && (has_entries || is_blank(term.text))) reached.insert(term.text);
                }
            }
        }
        std::set<Node> used;
        for (const Node& node : reached) {
            const std::set<Node>& ancestors = hierarchy_.ancestors(node);
            used.insert(ancestors.begin(), ancestors.end());
        }
        for (const auto& [node, description] : hierarchy_.descriptions()) {
            if (!used.contains(node)) check_has_no_values(node, description);
        }
        warn_of_lookalikes(used, warnings);
    }

    static void check_has_no_values(const Node& node, const Description& description) {
        for (const auto& own : description.values) {
            if (own.first->name == "name") continue;
            throw InputError(description.location,
                             fmt::format("'{}' has town:{}, but is not part of the town; put it under town:Person, "
                                         "town:Place, town:DayPart, town:Need or town:Mood",
                                         local_name(node), own.first->name));
        }
    }

    void warn_of_lookalikes(const std::set<Node>& used, std::vector<std::string>& warnings) const {
        std::map<Node, Location> lookalikes;
        for (const Node& node : used) {
            const std::map<Node, Location>& own = hierarchy_.description(node).lookalikes;
            lookalikes.insert(own.begin(), own.end());
        }
        for (const auto& [property, location] : lookalikes) {
            warnings.push_back(location.annotate(fmt::format(
                "<{}> is not SimRob's property, so it is ignored; use town:{}, or make it a subproperty of that",
                property, local_name(property))));
        }
    }

    /// An individual shares its class's profile, unless it has several classes or a routine of its own.
    std::optional<Node> profile_of(const Node& node) {
        const std::vector<Node> classes = classes_of(node, "town:Person");
        const bool has_routine = std::ranges::any_of(hierarchy_.description(node).values,
                                                     [](const auto& own) { return own.first->domains == routine; });
        const std::set<Node>& shared = hierarchy_.ancestors(classes.empty() ? "town:Person" : classes.front());
        const auto adds_values = [&](const Node& ancestor) {
            return ancestor != node && (!shared.contains(ancestor) || classes.empty()) &&
                   !hierarchy_.description(ancestor).values.empty();
        };
        const bool has_other_class =
            std::ranges::any_of(classes, [&](const Node& one) { return !shared.contains(one); });
        if (is_class(node) || has_routine || has_other_class ||
            std::ranges::any_of(hierarchy_.ancestors(node), adds_values))
            return node;
        return classes.empty() ? std::nullopt : std::optional(classes.front());
    }

    void choose_profiles(const std::set<std::string>& wanted) {
        if (has_own("town:Person", "count")) {
            throw InputError(hierarchy_.description("town:Person").location,
                             "town:Person itself has no people; give town:count to a subclass");
        }
        for (const Node& node : members("town:Person")) {
            builder_.check_domains(node, trait | routine | person, "a person");
            if (is_class(node) && wanted.contains(lower_case(builder_.name_of(node)))) profiles_.insert(node);
            if (is_class(node) && !has_own(node, "count")) continue;
            inhabitants_.push_back(node);
            if (const std::optional<Node> profile = profile_of(node)) profiles_.insert(*profile);
        }
    }

    Value profiles() {
        Value list = Value::empty(Value::Kind::list, asked_at_, "profiles");
        for (const auto& [name, node] : by_name({profiles_.begin(), profiles_.end()})) {
            builder_.add_keys(add_entry(list, node), node, trait | routine);
        }
        return list;
    }

    Value people() {
        Value list = Value::empty(Value::Kind::list, asked_at_, "people");
        for (const auto& [name, node] : by_name(inhabitants_)) {
            Value& entry = add_entry(list, node);
            if (std::optional<Value> count = builder_.own_value(node, *find_property("count"))) {
                count->key = "repeat";
                entry.put(std::move(*count));
            }
            const std::optional<Node> profile = profile_of(node);
            if (profile) entry.put(Value::scalar(builder_.name_of(*profile), entry.location, "profile"));
            builder_.add_keys(entry, node, person);
            for (const Property& property : properties()) {
                if (profile != node && (property.domains & trait) != 0 && has_own(node, property.name))
                    builder_.add_key(entry, node, property);
            }
        }
        return list;
    }

    Value kind_list(const std::vector<Node>& kinds, const Location& location) const {
        Value list = Value::empty(Value::Kind::list, location, "is_a");
        for (const auto& kind : by_name(kinds)) {
            list.children.push_back(Value::scalar(kind.first, location, list.key));
        }
        return list;
    }

    /// A later entry overrides an earlier one. So wide kinds come first, then narrow ones, and then single places.
    Value places() {
        std::vector<Node> kinds;
        std::vector<Node> individuals;
        for (const Node& node : members("town:Place")) {
            builder_.check_domains(node, any_place | one_place, "a place");
            (is_class(node) ? kinds : individuals).push_back(node);
        }
        std::multimap<std::size_t, Node> by_depth;
        for (const auto& [name, node] : by_name(kinds)) {
            by_depth.emplace(hierarchy_.ancestors(node).size(), node);
        }
        Value list = Value::empty(Value::Kind::list, asked_at_, "places");
        for (const auto& [depth, node] : by_depth) {
            Value& entry = add_entry(list, node, "kind");
            entry.put(kind_list(classes_of(node, "town:Place"), entry.location));
            builder_.add_keys(entry, node, any_place);
        }
        for (const auto& [name, node] : by_name(individuals)) {
            Value& entry = add_entry(list, node);
            const Value classes = kind_list(classes_of(node, "town:Place"), entry.location);
            const bool has_several = classes.children.size() > 1;  // it is then the only place of a kind under them all
            if (!classes.children.empty())
                entry.put(Value::scalar(has_several ? name : classes.children.front().text, entry.location, "kind"));
            if (has_several) entry.put(classes);
            builder_.add_keys(entry, node, any_place | one_place);
        }
        return list;
    }

    Value moods() {
        Value list = Value::empty(Value::Kind::list, asked_at_, "moods");
        for (const auto& [name, node] : by_name(members("town:Mood"))) {
            builder_.check_domains(node, mood, "a mood");
            builder_.add_keys(add_entry(list, node), node, mood);
        }
        return list;
    }

    ClassHierarchy hierarchy_;
    std::set<Node> profiles_;
    EntryBuilder builder_;
    Location asked_at_;
    std::vector<Node> inhabitants_;  ///< the individual people, and the classes that have a count
};

void warn_of_imports(const Graph& graph, std::vector<std::string>& warnings) {
    std::set<Node> present{"urn:simrob:town"};
    std::map<Node, Location> imports;
    for (const auto& [subject, statements] : graph.subjects()) {
        for (const auto& [predicate, object] : statements) {
            if (predicate == "rdf:type" && object.text == "owl:Ontology") present.insert(subject);
            if (predicate == "owl:versionIRI") present.insert(object.text);
            if (predicate == "owl:imports") imports.emplace(object.text, object.location);
        }
    }
    for (const auto& [ontology, location] : imports) {
        if (present.contains(ontology)) continue;
        warnings.push_back(location.annotate(fmt::format(
            "the import <{}> is not read; if the town needs it, list its file under `ontology` too", ontology)));
    }
}

}  // namespace

Town read_town(const Graph& graph, const std::set<std::string>& wanted_profiles, const Location& asked_at) {
    check_vocabulary(graph);
    Town town = TownReader(graph, asked_at).read(wanted_profiles);
    warn_of_imports(graph, town.warnings);
    return town;
}

}  // namespace simrob::host::ontology
