#include "behaviours.hpp"

namespace navigate {
namespace {

/// Positive is to the left of the way that it is driven.
Leg shifted(const Leg& leg, double offset) {
    const std::vector<Vec>& line = leg.path.points();
    std::vector<Vec> points;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec along = line[std::min(i + 3, line.size() - 1)] - line[i - std::min<std::size_t>(i, 3)];
        points.push_back(line[i] + offset * along.left().unit());
    }
    return {Path(points), leg.direction};
}

}  // namespace

Manoeuvre follow(const Intent& intent) {
    return {intent.stretch.path.is_empty() ? "stand" : "follow", intent.stretch};
}

void squeeze(const Intent& intent, const Footprint& body, Proposals& proposals) {
    for (const double offset : {0.0, -0.12, 0.12, -0.3, 0.3}) {
        const Leg leg = shifted(intent.stretch, offset * body.width());
        proposals.push_back({"squeeze", leg, 1, true});
        if (offset != 0) proposals.push_back({"squeeze", leg});
    }
}

void swerve(const Intent& intent, const Footprint& body, Proposals& proposals) {
    for (const double offset : {-0.7, 0.7, -1.3, 1.3, -2.0, 2.0}) {
        proposals.push_back({"swerve", shifted(intent.stretch, offset * body.width())});
    }
}

void give_way(const Intent& intent, Proposals& proposals) {
    for (const double pace : {0.55, 0.25}) {
        proposals.push_back({"give_way", intent.stretch, pace});
    }
    proposals.push_back({"give_way", {}});
}

void scatter(const char* name, const Footprint& body, Proposals& proposals) {
    const auto ray = [&](double bearing, double widths) {
        return Path({{}, widths * body.width() * towards(bearing)});
    };
    for (const double degrees : {0, -20, 20, -45, 45, -75, 75, -105, 105, -140, 140}) {
        proposals.push_back({name, {ray(degrees * M_PI / 180, 5), 1}});
    }
    for (const double degrees : {0, -25, 25, -50, 50, -80, 80}) {
        proposals.push_back({name, {ray(M_PI + degrees * M_PI / 180, 3.5), -1}});
    }
}

}  // namespace navigate
