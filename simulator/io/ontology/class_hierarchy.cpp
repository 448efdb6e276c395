#include "io/ontology/class_hierarchy.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace simrob::host::ontology {

ClassHierarchy::ClassHierarchy(std::map<Node, Description> descriptions) : descriptions_(std::move(descriptions)) {
    for (const auto& [node, description] : descriptions_) {
        for (const auto& parent : description.parents) {
            if (!is_blank(node)) children_.emplace(parent.first, node);
        }
    }
}

const Description& ClassHierarchy::description(const Node& node) const {
    static const Description nothing;
    const auto found = descriptions_.find(node);
    return found != descriptions_.end() ? found->second : nothing;
}

const std::set<Node>& ClassHierarchy::ancestors(const Node& node) {
    const auto [entry, is_new] = ancestors_.try_emplace(node);
    std::set<Node>& found = entry->second;
    if (!is_new) return found;
    found.insert(node);
    for (std::vector<Node> open{node}; !open.empty();) {
        const Node child = std::move(open.back());
        open.pop_back();
        for (const auto& [parent, link] : description(child).parents) {
            work_.spend(10 + parent.size() / 10, link.location);  // it is stored, so it counts for more
            if (parent == node && !link.is_equivalent) {
                throw InputError(link.location,
                                 fmt::format("'{0}' is a subclass of '{1}', and '{1}' is also under '{0}'; remove one "
                                             "subclass axiom of this cycle",
                                             local_name(child), local_name(node)));
            }
            if (found.insert(parent).second) open.push_back(parent);
        }
    }
    return found;
}

std::set<Node> ClassHierarchy::descendants(const Node& node) {
    std::set<Node> found{node};
    for (std::vector<Node> open{node}; !open.empty();) {
        auto [child, end] = children_.equal_range(open.back());
        for (open.pop_back(); child != end; ++child) {
            work_.spend(1, description(child->second).location);
            if (found.insert(child->second).second) open.push_back(child->second);
        }
    }
    return found;
}

std::vector<Node> ClassHierarchy::most_specific(const std::vector<Node>& nodes) {
    std::vector<Node> found;
    for (const Node& node : nodes) {
        work_.spend(nodes.size(), description(node).location);
        const auto is_under_it = [&](const Node& other) {
            return ancestors(other).contains(node) && !ancestors(node).contains(other);
        };
        if (std::ranges::none_of(nodes, is_under_it)) found.push_back(node);
    }
    return found;
}

std::vector<Node> ClassHierarchy::sources(const Node& node, const Property& property) {
    std::vector<Node> found;
    for (const Node& ancestor : ancestors(node)) {
        const Description& own = description(ancestor);
        const auto values = own.values.find(&property);

        work_.spend(1, own.location);
        if (values == own.values.end()) continue;
        found.push_back(ancestor);
        for (const Term& value : values->second) {
            work_.spend(10 + value.text.size() / (value.is_literal ? 1 : 10),
                        value.location);  // each becomes a value of the scenario
        }
    }
    return found;
}

}  // namespace simrob::host::ontology
