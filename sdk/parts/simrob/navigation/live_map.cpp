#include <simrob/navigation/live_map.hpp>

namespace simrob::navigation {

LiveMap::LiveMap(DistanceField walls, double width, double reach)
    : walls_(std::move(walls)), clearance_(walls_), is_marked_(walls_, 0), width_(width), reach_(reach) {}

/// Beyond it, a cone is too wide and a pose too uncertain for a mark to help.
double LiveMap::trusted_range(const Sweep& sweep) const {
    return sweep.is_cone() ? 0.9 * width_ / sweep.half_cone : 14 * width_;
}

void LiveMap::update(const Pose& pose, const std::vector<Sweep>& sweeps, const Lookout& lookout,
                     const std::vector<Mover>& movers) {
    remove_marks_seen_past(pose, sweeps);
    const auto consider = [&](Vec point, Source source) {
        const Vec place = pose.to_outer(point);
        if (is_marked_.at(place, 1) != 0 || walls_.at(place, 0) < 0.3 * width_) return;
        const auto covers = [&](const Mover& mover) {
            return (mover.centre - point).norm() < mover.radius + 0.3 * width_;
        };
        if (std::none_of(movers.begin(), movers.end(), covers) &&
            !lookout.was_free(point, 0.2 * width_, source == Source::cone))
            mark(place, source);
    };
    // Rays first, since what they mark may explain an echo.
    for (const Sweep& sweep : sweeps) {
        for (std::size_t beam = 0; sweep.is_new && !sweep.is_cone() && beam < sweep.ranges.size(); ++beam) {
            if (sweep.has_echo(beam) && sweep.ranges[beam] < trusted_range(sweep))
                consider(sweep.point(beam), Source::ray);
        }
    }
    for (const Sweep& sweep : sweeps) {
        if (!sweep.is_new || !sweep.is_cone() || !sweep.has_echo(0) || sweep.ranges[0] > trusted_range(sweep)) continue;
        const std::vector<Vec> arc = locate_echo(pose, sweep);
        for (std::size_t i = 0; arc.size() > 1 && i < arc.size(); ++i) {
            consider(arc[i], Source::cone);
        }
    }
}

std::vector<Vec> LiveMap::locate_echo(const Pose& pose, const Sweep& cone) const {
    std::vector<Vec> arc = cone.arc(0.15 * width_);
    const auto clearance_at = [&](Vec point) { return interpolate(clearance_, pose.to_outer(point)); };
    const Vec best =
        *std::min_element(arc.begin(), arc.end(), [&](Vec a, Vec b) { return clearance_at(a) < clearance_at(b); });
    const bool is_explained = clearance_at(best) < 0.15 * width_ || walls_.at(pose.to_outer(best), 0) < 0.35 * width_;
    return is_explained ? std::vector{best} : arc;
}

void LiveMap::remove_marks_seen_past(const Pose& pose, const std::vector<Sweep>& sweeps) {
    std::erase_if(marks_, [&](const Mark& mark) {
        const Vec point = pose.to_inner(mark.point);
        const double distance = point.norm();
        const bool is_gone = std::any_of(sweeps.begin(), sweeps.end(), [&](const Sweep& sweep) {
            return sweep.is_new && mark.source == (sweep.is_cone() ? Source::cone : Source::ray) &&
                   distance < trusted_range(sweep) + width_ && sweep.sees_past(point, 0.12 * width_);
        });
        if (!is_gone) return false;
        is_marked_[is_marked_.cell_at(mark.point)] = 0;
        removed_.push_back(mark.point);
        return true;
    });
}

void LiveMap::mark(Vec point, Source source) {
    if (is_marked_.at(point, 1) != 0) return;
    is_marked_[is_marked_.cell_at(point)] = 1;
    marks_.push_back({point, source});
    stamp(point);
}

void LiveMap::stamp(Vec point) {
    const Vec place = clearance_.coordinates(point) - Vec{0.5, 0.5};
    clearance_.around(point, reach_, [&](Cell cell) {
        const Vec offset = clearance_.cell_size * Vec{cell.column - place.x, cell.row - place.y};
        float& clearance = clearance_[cell];
        if (clearance > 0 && offset.dot(offset) < clearance * clearance) clearance = static_cast<float>(offset.norm());
    });
}

void LiveMap::forget_marks() {
    marks_.clear();
    removed_.clear();
    clearance_ = walls_;
    is_marked_ = {walls_, 0};
}

void LiveMap::tidy() {
    for (const Vec point : removed_) {
        clearance_.around(point, reach_, [&](Cell cell) { clearance_[cell] = walls_[cell]; });
    }
    const double overlap = 3 * (reach_ + walls_.cell_size);  // of two squares, corner to corner
    for (const Mark& mark : marks_) {
        const auto is_near = [&](Vec point) {
            return (point - mark.point).dot(point - mark.point) < overlap * overlap;
        };
        if (std::any_of(removed_.begin(), removed_.end(), is_near)) stamp(mark.point);
    }
    removed_.clear();
}

}  // namespace simrob::navigation
