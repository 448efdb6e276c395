#include "io/ontology/entry_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/ontology/literal.hpp"
#include "io/yaml/flow_text.hpp"

namespace simrob::host::ontology {
namespace {

/// For messages.
std::string label_of(const Node& node) {
    return is_blank(node) ? "an unnamed class" : "'" + local_name(node) + "'";
}

/// RDF has no order, so a list gets that of its items' texts. Equal items are one.
void sort_by_text(Value& list) {
    std::map<std::string, Value> sorted;
    for (Value& item : list.children) {
        std::string text = item.is_scalar() ? item.text : as_flow_text(item);
        sorted.emplace(std::move(text), std::move(item));
    }
    list.children.clear();
    for (auto& item : sorted) {
        list.children.push_back(std::move(item.second));
    }
}

/// A list of one is written without its brackets.
Value unwrapped(Value list) {
    return list.children.size() == 1 ? std::move(list.children.front()) : std::move(list);
}

std::string start_of(const Value& part) {
    const Value* hours = part.find("hours");
    const std::string from = hours != nullptr && !hours->children.empty() ? hours->children.front().text : "";
    return fmt::format("{:0<8}", from.find(':') == 1 ? "0" + from : from);
}

}  // namespace

std::string EntryBuilder::name_of(const Node& node) const {
    constexpr std::size_t longest_name = 100;
    const Property& name = *find_property("name");
    if (!hierarchy_.description(node).values.contains(&name)) return snake_case(local_name(node));
    for (const Term& term : terms_of(node, name)) {
        if (!term.is_literal || term.text.size() > longest_name)
            throw InputError(term.location, "town:name takes a short text; write one in quotes");
    }
    return single_value(node, name).as_text();
}

void EntryBuilder::check_domains(const Node& node, unsigned domains, std::string_view noun) {
    for (const Node& ancestor : hierarchy_.ancestors(node)) {
        const Description& description = hierarchy_.description(ancestor);
        for (const auto& [property, terms] : description.values) {
            if ((property->domains & domains) != 0) continue;
            throw InputError(terms.empty() ? description.location : terms.front().location,
                             fmt::format("{} is {}, and town:{} does not apply to that; remove it from {}",
                                         label_of(node), noun, property->name, label_of(ancestor)));
        }
    }
}

void EntryBuilder::add_keys(Value& entry, const Node& node, unsigned domains) {
    for (const Property& property : properties()) {
        if ((property.domains & domains) != 0) add_key(entry, node, property);
    }
}

void EntryBuilder::add_key(Value& entry, const Node& node, const Property& property) {
    std::optional<Value> value;
    switch (property.form) {
        case Form::apart:
            return;
        case Form::hours:
            value = hours(node, property);
            break;
        case Form::parts:
            value = parts(node, property);
            break;
        case Form::weights:
            value = weights(node, property);
            break;
        default:
            value = inherited_value(node, property);
    }
    if (!value) return;
    if (property.form == Form::factor && entry.find("personality") == nullptr)
        entry.put(Value::empty(Value::Kind::map, value->location, "personality"));
    (property.form == Form::factor ? *entry.find("personality") : entry).put(std::move(*value));
}

std::optional<Value> EntryBuilder::own_value(const Node& node, const Property& property) {
    if (!hierarchy_.description(node).values.contains(&property)) return std::nullopt;
    if (property.form == Form::names || property.form == Form::profiles) return name_list(node, property);
    return property.form == Form::hours ? span_list(node, property) : single_value(node, property);
}

std::optional<Value> EntryBuilder::inherited_value(const Node& node, const Property& property) {
    std::optional<std::pair<Node, Value>> first;
    for (const Node& source : hierarchy_.most_specific(hierarchy_.sources(node, property))) {
        const std::pair next(source, *own_value(source, property));
        if (!first) first = next;
        if (as_flow_text(first->second) != as_flow_text(next.second)) fail_conflict(node, property, *first, next);
    }
    return first ? std::optional(std::move(first->second)) : std::nullopt;
}

void EntryBuilder::fail_conflict(const Node& node, const Property& property, const std::pair<Node, Value>& one,
                                 const std::pair<Node, Value>& other) const {
    const std::string first = as_flow_text(one.second);
    const std::string second = as_flow_text(other.second);
    if (one.first == other.first) {
        throw InputError(other.second.location, fmt::format("{} has two values of town:{}, {:.80} and {:.80}; keep one",
                                                            label_of(one.first), property.name, first, second));
    }
    throw InputError(
        hierarchy_.description(node).location,
        fmt::format("{0} inherits town:{1} as {2:.80} from {3} and as {4:.80} from {5}, and neither is "
                    "more specific; give {0} a value of its own",
                    label_of(node), property.name, first, label_of(one.first), second, label_of(other.first)));
}

const std::vector<Term>& EntryBuilder::terms_of(const Node& node, const Property& property) const {
    return hierarchy_.description(node).values.at(&property);
}

Value EntryBuilder::term_value(const Term& term, const std::string& key) const {
    if (term.is_literal) return literal_value(term, key);
    if (!is_blank(term.text)) return Value::scalar(name_of(term.text), term.location, key);
    Value range = Value::empty(Value::Kind::list, term.location, key);
    const Description& description = hierarchy_.description(term.text);
    if (!description.least || !description.most) {
        range.fail(
            "expected a value, a name, names joined by `or`, or a range with both ends, as in xsd:decimal[>= 1, <= 2]; "
            "give any other class a name of its own");
    }
    for (Term end : {*description.least, *description.most}) {
        end.location = term.location;
        range.children.push_back(literal_value(end, key));
    }
    return range;
}

Value EntryBuilder::single_value(const Node& node, const Property& property) const {
    Value all = Value::empty(Value::Kind::list, hierarchy_.description(node).location, property.key());
    for (const Term& term : terms_of(node, property)) {
        all.children.push_back(term_value(term, all.key));
    }
    sort_by_text(all);
    if (all.children.empty()) all.fail("this cannot be left without a value; give one, or remove the restriction");
    if (all.children.size() > 1) fail_conflict(node, property, {node, all.children[0]}, {node, all.children[1]});
    return unwrapped(std::move(all));
}

Value EntryBuilder::name_list(const Node& node, const Property& property) {
    const std::vector<Term>& terms = terms_of(node, property);
    Value list =
        Value::empty(Value::Kind::list, terms.empty() ? hierarchy_.description(node).location : terms.front().location,
                     property.key());
    for (const Term& term : terms) {
        const bool is_class_of_people = property.form == Form::profiles && !term.is_literal && !is_blank(term.text) &&
                                        hierarchy_.description(term.text).is_class &&
                                        hierarchy_.ancestors(term.text).contains("town:Person");
        if (!term.is_literal && term.text == "town:Person") return Value::scalar("people", term.location, list.key);
        if (!is_class_of_people) {
            list.children.push_back(term_value(term, list.key));
            continue;
        }
        for (const Node& profile : profiles_under(term.text)) {
            list.children.push_back(Value::scalar(name_of(profile), term.location, list.key));
        }
    }
    sort_by_text(list);
    if (property.name == "escort" && list.children.size() != 1) {
        list.fail(fmt::format(
            "an escort must have exactly one profile, but this means {:.200}; name one class that has people",
            list.children.empty() ? "none" : as_flow_text(list)));
    }
    return unwrapped(std::move(list));
}

std::vector<Node> EntryBuilder::profiles_under(const Node& node) {
    std::vector<Node> found;
    std::ranges::set_intersection(hierarchy_.descendants(node), profiles_, std::back_inserter(found));
    return found;
}

Value EntryBuilder::span_list(const Node& node, const Property& property) {
    Value spans = Value::empty(Value::Kind::list, hierarchy_.description(node).location, property.key());
    for (const Term& term : terms_of(node, property)) {
        const bool is_written_out = term.is_literal || hierarchy_.description(term.text).least;
        if (!is_written_out) check_domains(term.text, time_span, "a span of time");
        std::optional<Value> span = is_written_out ? term_value(term, spans.key) : from_until(term.text);
        if (!span) throw InputError(term.location, label_of(term.text) + " has no times; add town:from and town:until");
        spans.children.push_back(std::move(*span));
    }
    sort_by_text(spans);
    return unwrapped(std::move(spans));
}

std::optional<Value> EntryBuilder::from_until(const Node& node) {
    const std::optional<Value> from = inherited_value(node, *find_property("from"));
    const std::optional<Value> until = inherited_value(node, *find_property("until"));
    if (!from && !until) return std::nullopt;
    if (!from || !until) {
        (from ? from : until)->fail(fmt::format("{} has no town:{}; add it", label_of(node), from ? "until" : "from"));
    }
    Value span = Value::empty(Value::Kind::list, from->location, "hours");
    span.children = {*from, *until};
    return span;
}

/// There are two ways to give them, and the more specific one counts.
std::optional<Value> EntryBuilder::hours(const Node& node, const Property& property) {
    const std::vector<Node> with_spans = hierarchy_.sources(node, property);
    std::vector<Node> with_ends = hierarchy_.sources(node, *find_property("from"));
    std::ranges::copy(hierarchy_.sources(node, *find_property("until")), std::back_inserter(with_ends));
    std::vector<Node> all = with_spans;
    std::ranges::copy(with_ends, std::back_inserter(all));
    const std::vector<Node> nearest = hierarchy_.most_specific(all);
    const auto spans = std::ranges::find_first_of(nearest, with_spans);
    const auto ends = std::ranges::find_first_of(nearest, with_ends);
    if (spans == nearest.end()) return from_until(node);
    if (ends == nearest.end()) return inherited_value(node, property);
    throw InputError(hierarchy_.description(node).location,
                     fmt::format("{} has town:hours from {}, and also town:from or town:until from {}; keep one",
                                 label_of(node), label_of(*spans), label_of(*ends)));
}

/// Those of all its classes, but a part takes the place of one that it is a subclass or an individual of.
std::optional<Value> EntryBuilder::parts(const Node& node, const Property& property) {
    std::map<Node, Term> terms;
    std::vector<Node> nodes;
    for (const Node& source : hierarchy_.sources(node, property)) {
        for (const Term& term : terms_of(source, property)) {
            if (term.is_literal) {
                throw InputError(term.location, fmt::format("town:{} takes an individual or a class, not text; remove "
                                                            "the quotes",
                                                            property.name));
            }
            if (terms.emplace(term.text, term).second) nodes.push_back(term.text);
        }
    }
    if (nodes.empty()) return std::nullopt;
    Value list = Value::empty(Value::Kind::list, hierarchy_.description(node).location, property.key());
    for (const Node& part : hierarchy_.most_specific(nodes)) {
        list.children.push_back(part_entry(terms.at(part), property));
    }
    sort_by_text(list);
    if (property.name == "day")
        std::ranges::sort(list.children, {},
                          [](const Value& one) { return std::pair(start_of(one), as_flow_text(one)); });
    return list;
}

Value EntryBuilder::part_entry(const Term& part, const Property& property) {
    const bool is_need = property.name == "needs";
    const Description& description = hierarchy_.description(part.text);
    Value entry = Value::empty(Value::Kind::map, description.location, property.key());
    check_domains(part.text, is_need ? need : day_part, is_need ? "a need" : "a part of a day");
    add_keys(entry, part.text, is_need ? need : day_part);
    if (entry.children.empty()) {
        throw InputError(part.location,
                         fmt::format("the ontology says nothing about {}; check its spelling, or give it town:{}",
                                     label_of(part.text), is_need ? "metAt" : "go or town:visit"));
    }
    if (is_need && !is_blank(part.text))
        entry.children.insert(entry.children.begin(), Value::scalar(name_of(part.text), entry.location, "name"));
    return entry;
}

/// `term` is a town:Weighting, a mapping of YAML, or just a name, which weighs 1.
std::vector<EntryBuilder::Weight> EntryBuilder::weights_in(const Node& source, const Term& term) {
    const Property& about = *find_property("about");
    std::vector<Term> topics;
    Value weight = Value::scalar("1", term.location);
    if (!term.is_literal) {
        for (const Node& holder : hierarchy_.most_specific(hierarchy_.sources(term.text, about))) {
            std::ranges::copy(terms_of(holder, about), std::back_inserter(topics));
        }
        const std::optional<Value> given = inherited_value(term.text, *find_property("weight"));
        if (given.has_value() == topics.empty())
            throw InputError(term.location,
                             label_of(term.text) + " needs both town:about and town:weight; add the other");
        if (given) check_domains(term.text, weighting, "a weighting");
        weight = given.value_or(weight);
    }
    if (topics.empty()) topics.push_back(term);
    std::vector<Weight> found;
    for (const Term& topic : topics) {
        const Value name = term_value(topic, "about");
        for (const Value& entry : name.is_map() ? name.children : std::vector<Value>()) {
            found.push_back({source, "", entry});
        }
        if (name.is_map()) continue;
        weight.key = name.as_text();
        found.push_back({source, topic.is_literal ? "" : topic.text, weight});
    }
    return found;
}

std::optional<Value> EntryBuilder::weights(const Node& node, const Property& property) {
    std::map<std::string, std::vector<Weight>> by_name;
    for (const Node& source : hierarchy_.sources(node, property)) {
        for (const Term& term : terms_of(source, property)) {
            for (Weight& weight : weights_in(source, term)) {
                by_name[weight.value.key].push_back(std::move(weight));
            }
        }
    }
    if (by_name.empty()) return std::nullopt;
    if (constexpr std::size_t most = 200; by_name.size() > most) {
        throw InputError(hierarchy_.description(node).location,
                         fmt::format("{} has more than the limit of {} values of town:{}; name classes instead",
                                     label_of(node), most, property.name));
    }
    std::vector<Weight> chosen;
    for (auto& [name, candidates] : by_name) {
        std::vector<Node> sources(candidates.size());
        std::ranges::transform(candidates, sources.begin(), &Weight::source);
        sources = hierarchy_.most_specific(sources);
        std::erase_if(candidates, [&](const Weight& one) { return std::ranges::count(sources, one.source) == 0; });
        const Weight& first = chosen.emplace_back(candidates.front());
        for (const Weight& other : candidates) {
            if (as_flow_text(other.value) != as_flow_text(first.value))
                fail_conflict(node, property, {first.source, first.value}, {other.source, other.value});
        }
    }
    // A later entry overrides, so that about a subclass comes after that about its superclass.
    std::ranges::sort(chosen, {}, [&](const Weight& one) {
        return std::pair(hierarchy_.ancestors(one.topic).size(), one.value.key);
    });
    Value mapping = Value::empty(Value::Kind::map, chosen.front().value.location, property.key());
    for (Weight& weight : chosen) {
        const bool is_class_of_people =
            hierarchy_.description(weight.topic).is_class && hierarchy_.ancestors(weight.topic).contains("town:Person");
        if (!is_class_of_people) mapping.put(weight.value);
        for (const Node& profile : is_class_of_people ? profiles_under(weight.topic) : std::vector<Node>()) {
            weight.value.key = name_of(profile);
            mapping.put(weight.value);
        }
    }
    return mapping;
}

}  // namespace simrob::host::ontology
