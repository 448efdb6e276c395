#include <simrob/navigation/arc_costs.hpp>
#include <simrob/navigation/reeds_shepp.hpp>

namespace simrob::navigation {

ArcCosts::ArcCosts(const Footprint& body, Obstacles obstacles) : body_(body), obstacles_(std::move(obstacles)) {}

double ArcCosts::margin_at(const Pose& pose) {
    ++work_;
    return obstacles_.margin_at(body_, pose, 0.5 * body_.width());
}

double ArcCosts::free_share(const Pose& from, const Arc& arc, double margin) {
    const double share = obstacles_.free_share(body_, from, arc, margin);
    work_ += 1 + static_cast<long>(share * (std::abs(arc.distance) / body_.length() + 3 * std::abs(arc.turn)));
    return share;
}

double ArcCosts::of(const Arc& arc) const {
    const double travel = arc.distance == 0 ? body_.width() * std::abs(arc.turn) : std::abs(arc.distance);
    const double tightness = arc.margin > 0 ? margin_steps.front() * body_.width() / arc.margin - 1 : 0;
    return travel * ((arc.distance < 0 ? 1.3 : 1) + 0.4 * std::min(tightness, 30.0));
}

double ArcCosts::between(const Arc& before, const Arc& after) const {
    const auto is_empty = [](const Arc& arc) { return arc.distance == 0 && arc.turn == 0; };
    if (is_empty(before) || is_empty(after)) return 0;
    const double steering = radius() * std::abs(before.curvature() - after.curvature());
    return body_.width() * (0.5 * steering + (before.direction() != after.direction() ? 1.5 : 0));
}

double ArcCosts::total(const Arc& before, const Arcs& arcs, const Arc& after) const {
    double cost = 0;
    const Arc* last = &before;
    for (const Arc& arc : arcs) {
        cost += between(*last, arc) + of(arc);
        last = &arc;
    }
    return cost + between(*last, after);
}

bool ArcCosts::is_free(Pose from, const Arcs& arcs, double margin) {
    for (const Arc& arc : arcs) {
        if (free_share(from, arc, margin) < 1) return false;
        from = arc.end_from(from);
    }
    return true;
}

Arcs ArcCosts::with_margins(Pose from, const Arcs& arcs, double least_margin) {
    Arcs pieces;
    for (const Arc& arc : arcs) {
        const int count = 1 + static_cast<int>(std::abs(arc.distance) / (0.6 * body_.width()));
        for (int i = 0; i < count; ++i) {
            Arc piece = arc.part(1.0 / count);
            for (const double step : margin_steps) {
                piece.margin = std::max(step * body_.width(), least_margin);
                if (piece.margin == least_margin || free_share(from, piece, piece.margin) == 1) break;
            }
            pieces.push_back(piece);
            from = piece.end_from(from);
        }
    }
    return pieces;
}

ArcCosts::Link ArcCosts::link(const Pose& from, const Arc& before, const Pose& to, const Arc& after,
                              double least_margin, double limit) {
    constexpr std::size_t most_tries = 3;
    Link best;
    if ((to.at - from.at).norm() >= limit) return best;
    work_ += 8;
    std::vector<Arcs> paths = body_.is_car() ? reeds_shepp_paths(from, to, radius()) : turn_drive_turn_paths(from, to);
    if (const std::optional<Arcs> gentle = body_.is_car() ? biarc(from, to, radius()) : std::nullopt)
        paths.push_back(*gentle);

    std::vector<std::pair<double, std::size_t>> order;  // by the cost in the open
    order.reserve(paths.size());
    for (const Arcs& path : paths) {
        order.emplace_back(total(before, path, after), order.size());
    }
    std::sort(order.begin(), order.end());
    for (std::size_t i = 0; i < std::min(most_tries, order.size()) && order[i].first < limit; ++i) {
        const Arcs& path = paths[order[i].second];
        if (!is_free(from, path, least_margin)) continue;
        Arcs pieces = with_margins(from, path, least_margin);
        if (const double cost = total(before, pieces, after); cost < limit) {
            best = {std::move(pieces), cost};
            limit = cost;
        }
    }
    return best;
}

}  // namespace simrob::navigation
