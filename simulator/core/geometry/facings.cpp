#include "core/geometry/facings.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

namespace simrob::host {
namespace {

/// For each corner of each facet, a number that it shares with all that are at the same point.
std::vector<std::size_t> weld(const std::vector<Facet>& facets) {
    std::map<std::array<double, 3>, std::size_t> numbers;
    std::vector<std::size_t> corners;
    for (const Facet& facet : facets) {
        for (const Vec3& corner : facet.triangle.corners) {
            corners.push_back(numbers.try_emplace({corner.x(), corner.y(), corner.z()}, corners.size()).first->second);
        }
    }
    return corners;
}

/// A facet runs along an edge from its lower corner number to the higher (+1), or the other way (-1).
struct EdgeUse {
    std::size_t facet;
    int way;
};
using Edges = std::map<std::pair<std::size_t, std::size_t>, std::vector<EdgeUse>>;

Edges edges_of(const std::vector<std::size_t>& corners) {
    Edges edges;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t from = corners[i];
        const std::size_t to = corners[i - i % 3 + (i + 1) % 3];
        edges[std::minmax(from, to)].push_back({i / 3, from < to ? 1 : -1});
    }
    return edges;
}

/// -1 for each facet that must be reversed to agree with most of those that it is joined to, and +1 for the rest.
std::vector<int> find_windings(const Edges& edges, std::size_t facets) {
    // The elements are each facet as it is (even) and reversed (odd). Those in one set agree.
    boost::disjoint_sets_with_storage<> agreeing(2 * facets);
    for (const auto& [edge, uses] : edges) {
        if (uses.size() != 2) continue;
        const std::size_t clash = uses[0].way == uses[1].way ? 1 : 0;
        agreeing.union_set(2 * uses[0].facet, 2 * uses[1].facet + clash);
        agreeing.union_set(2 * uses[0].facet + 1, 2 * uses[1].facet + 1 - clash);
    }
    std::vector<std::size_t> votes(2 * facets);
    for (std::size_t i = 0; i < facets; ++i) {
        ++votes[agreeing.find_set(2 * i)];
    }
    std::vector<int> windings(facets);
    for (std::size_t i = 0; i < facets; ++i) {
        const std::size_t kept = agreeing.find_set(2 * i);
        const std::size_t reversed = agreeing.find_set(2 * i + 1);
        windings[i] = std::pair(votes[kept], kept) >= std::pair(votes[reversed], reversed) ? 1 : -1;
    }
    return windings;
}

}  // namespace

/// A connected piece is closed if each of its edges is run along as often one way as the other. The sign of its volume
/// then tells which way its triangles were wound.
std::vector<std::int8_t> find_facings(const std::vector<Facet>& facets) {
    const std::vector<std::size_t> corners = weld(facets);
    const Edges edges = edges_of(corners);
    const std::vector<int> windings = find_windings(edges, facets.size());
    boost::disjoint_sets_with_storage<> pieces(corners.size());
    for (const auto& [edge, uses] : edges) {
        pieces.union_set(edge.first, edge.second);
    }
    std::vector<bool> is_open(corners.size());
    for (const auto& [edge, uses] : edges) {
        int balance = 0;
        for (const auto& [facet, way] : uses) {
            balance += windings[facet] * way;
        }
        if (balance != 0) is_open[pieces.find_set(edge.first)] = true;
    }
    std::vector<double> volumes(corners.size());
    for (std::size_t i = 0; i < facets.size(); ++i) {
        const auto& [a, b, c] = facets[i].triangle.corners;
        volumes[pieces.find_set(corners[3 * i])] += windings[i] * a.cross(b).dot(c) / 6;
    }
    std::vector<std::int8_t> facings(facets.size());
    for (std::size_t i = 0; i < facets.size(); ++i) {
        constexpr double least_volume = 1e-12;  // m^3; a sheet that was given both its faces has none
        const std::size_t piece = pieces.find_set(corners[3 * i]);
        if (!is_open[piece] && std::abs(volumes[piece]) > least_volume)
            facings[i] = volumes[piece] * windings[i] > 0 ? 1 : -1;
    }
    return facings;
}

}  // namespace simrob::host
