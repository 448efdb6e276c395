#include "apps/viewer/editing/polyline_tool.hpp"

#include <algorithm>
#include <utility>

#include "apps/viewer/editing/plan_marks.hpp"
#include "apps/viewer/editing/polyline_pen.hpp"

namespace simrob::host::viewer {
namespace {

Vec3 nearest_on_part(const Vec3& point, const Vec3& from, const Vec3& to) {
    if (from == to) return from;
    return from + std::clamp((point - from).dot(to - from) / (to - from).squaredNorm(), 0.0, 1.0) * (to - from);
}

Polyline shifted(Polyline polyline, const Vec3& shift) {
    for (Vec3& point : polyline.points) {
        point += shift;
    }
    return polyline;
}

}  // namespace

const Polyline* wall_of(const Plan& plan, const std::string& object) {
    const std::size_t end = object.rfind(" part ");
    return end != std::string::npos ? plan.find(Polyline::Kind::wall, object.substr(0, end)) : nullptr;
}

std::optional<std::size_t> PolylineTool::corner() const {
    const Polyline* polyline = picked();
    return polyline != nullptr && corner_ < polyline->points.size() ? corner_ : std::nullopt;
}

void PolylineTool::pick(const Polyline& polyline, std::optional<std::size_t> corner) {
    kind_ = polyline.kind;
    name_ = polyline.name;
    corner_ = corner;
}

bool PolylineTool::unpick() {
    const bool had_any = picked() != nullptr;
    name_.clear();
    return had_any;
}

void PolylineTool::hold(const Polyline& polyline, std::optional<std::size_t> corner, const Vec3& point) {
    pick(polyline, corner);
    held_ = polyline;
    held_point_ = point;
}

bool PolylineTool::hold_corner(const Pointer& pointer) {
    const Polyline* current = picked();
    double least_gap = pointer.reach;
    for (const Polyline& polyline : target_.plan().polylines) {
        if (&polyline != current && polyline.kind != Polyline::Kind::task) continue;
        for (std::size_t i = 0; i < polyline.points.size(); ++i) {
            if (pointer.gap_to(polyline.points[i]) >= least_gap) continue;
            least_gap = pointer.gap_to(polyline.points[i]);
            hold(polyline, i, polyline.points[i]);
        }
    }
    return least_gap < pointer.reach;
}

bool PolylineTool::hold_wall(const std::string& object, const Vec3& point) {
    const Polyline* wall = wall_of(target_.plan(), object);
    if (wall != nullptr) hold(*wall, std::nullopt, point);
    return wall != nullptr;
}

bool PolylineTool::hold_person(const std::string& name, const Pointer& pointer) {
    const Polyline* person = target_.plan().find(Polyline::Kind::person, name);
    const std::optional<Vec3> point = person != nullptr ? pointer.on_level(person->points.front().z()) : std::nullopt;
    if (point) hold(*person, std::nullopt, *point);
    return point.has_value();
}

bool PolylineTool::hold_line(const Pointer& pointer) {
    const double greatest_gap = 0.7 * pointer.reach;
    double least_gap = greatest_gap;
    for (const Polyline& polyline : target_.plan().polylines) {
        const std::optional<Vec3> point = pointer.on_level(polyline.points.front().z());
        if (!point) continue;
        std::vector<std::pair<Vec3, Vec3>> parts = parts_of(polyline);
        parts.emplace_back(polyline.points.front(), polyline.points.front());
        for (const auto& [from, to] : parts) {
            const Vec3 nearest = nearest_on_part(*point, from, to);
            const bool is_in_goal = polyline.is_single_point() && (nearest - *point).norm() < polyline.width;
            const double gap = std::min(pointer.gap_to(nearest), is_in_goal ? 0.99 * greatest_gap : infinity);
            if (gap >= least_gap) continue;
            least_gap = gap;
            hold(polyline, std::nullopt, *point);
        }
    }
    return least_gap < greatest_gap;
}

std::optional<Edit> PolylineTool::drag(const Pointer& pointer) const {
    const std::optional<Vec3> point = pointer.on_level(held_point_.z());
    if (!point || picked() == nullptr) return std::nullopt;
    Polyline moved = held_;
    if (corner_) {
        moved.points[*corner_] = grid_.snap_point(*point);
    } else {
        Vec3 shift = grid_.snap_point(*point - held_point_);
        shift.z() = 0;
        moved = shifted(held_, shift);
    }
    const auto is_near = [](const Vec3& one, const Vec3& other) { return (one - other).norm() < 1e-5; };
    if (std::ranges::equal(moved.points, picked()->points, is_near)) return std::nullopt;
    return edit::SetPolyline{moved};
}

std::optional<Edit> PolylineTool::removal() {
    if (picked() == nullptr) return std::nullopt;
    Polyline polyline = *picked();
    const std::optional<std::size_t> index = corner();
    corner_.reset();
    if (!index || polyline.points.size() <= polyline.fewest_points()) {
        unpick();
        return edit::RemovePolyline{polyline.kind, polyline.name};
    }
    polyline.points.erase(polyline.points.begin() + static_cast<std::ptrdiff_t>(*index));
    polyline.is_closed =
        polyline.is_closed && polyline.points.size() > std::min<std::size_t>(polyline.fewest_points(), 2);
    return edit::SetPolyline{polyline};
}

std::optional<Edit> PolylineTool::duplication(const ToolContext& site) {
    if (picked() == nullptr || kind_ == Polyline::Kind::task) return std::nullopt;
    edit::SetPolyline copy{shifted(*picked(), 2 * grid_.spacing * Vec3(1, -1, 0)), name_};
    copy.polyline.name = free_polyline_name(kind_, target_.plan(), site.situation);
    pick(copy.polyline);
    return copy;
}

void PolylineTool::sketch(Sketch& sketch) const {
    const Polyline* polyline = picked();
    if (polyline == nullptr) return;
    sketch_polyline(sketch, *polyline, {picked_colour}, 2);
    for (std::size_t i = 0; i < polyline->points.size(); ++i) {
        sketch_handle(sketch, polyline->points[i], corner_ == i ? Colour{1, 1, 1} : picked_colour,
                      corner_ == i ? 13 : 10);
    }
}

}  // namespace simrob::host::viewer
