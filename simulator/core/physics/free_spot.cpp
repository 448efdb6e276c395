#include "core/physics/free_spot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <array>
#include "core/physics/placement.hpp"

namespace simrob::host {
namespace {

struct Spot {
    Vec3 floor;
    double merit = 0;
};

/// Surveys a world for robots of one size.
class Surveyor {
public:
    /// `others` move, and so are not in the static geometry, but may be all that there is.
    Surveyor(const WorldState& world_state, const Bounds& robot, const std::vector<const MovingBody*>& others)
        : world_(world_state.scenario().world),
          geometry_(world_state.geometry()),
          radius_(robot.min().cwiseAbs().cwiseMax(robot.max()).head<2>().norm()),
          height_(robot.max().z()),
          bounds_(world_.bounds()) {
        if (world_.objects.empty()) {
            for (const MovingBody* other : others) {
                bounds_.extend(other->bounds());
            }
        }
        if (bounds_.isEmpty()) bounds_.extend(Vec3::Zero());
        for (std::size_t i = 0; i < directions_.size(); ++i) {
            directions_[i] =
                rotation_from(2 * pi * static_cast<double>(i) / static_cast<double>(directions_.size())).col(0);
        }
    }

    /// Spots spread evenly over the world and `border` around it, best first.
    std::vector<Spot> survey(double border, std::size_t wanted) const {
        // The R2 sequence of Roberts, which leaves no gaps however early it is cut off.
        const Eigen::Array2d stride(0.7548776662466927, 0.5698402909980532);
        const Eigen::Array2d size = bounds_.sizes().head<2>().array() + 2 * border;
        std::vector<Spot> spots;
        for (std::size_t tried = 0; tried < 50 * wanted && spots.size() < wanted; ++tried) {
            const Eigen::Array2d far = 0.5 + static_cast<double>(tried) * stride;
            const Vec2 offset = (far - far.floor() - 0.5) * size;
            if (const std::optional<Vec3> floor = lowest_floor(bounds_.center().head<2>() + offset)) {
                constexpr double love_of_middle = 0.1;
                spots.push_back({*floor, merit(*floor) - love_of_middle * offset.norm() / (size.maxCoeff() + radius_)});
            }
        }
        std::ranges::stable_sort(spots, std::greater(), &Spot::merit);
        return spots;
    }

    double radius() const { return radius_; }

private:
    /// The lowest surface at this place that is not inside something, if the robot could stand on it.
    std::optional<Vec3> lowest_floor(const Vec2& place) const {
        constexpr int most_surfaces = 64;
        const double skin = 0.01 * height_;
        Vec3 from(place.x(), place.y(), world_.ground ? -skin : bounds_.min().z() - skin);
        for (int surface = 0; surface < most_surfaces; ++surface) {
            from.z() += geometry_.cast(from, Vec3::UnitZ(), rule::length.most);
            if (from.z() == infinity || is_walled_in(from)) break;
            if (is_open_air(from)) return has_room(from) ? std::optional(from) : std::nullopt;
            from.z() += skin;
        }
        return std::nullopt;
    }

    /// The top of a map's wall is no place to start.
    bool is_walled_in(const Vec3& floor) const {
        return std::ranges::any_of(world_.objects, [&](const Object& object) {
            return object.map && object.contains(floor + Vec3(0, 0, 0.01 * height_));
        });
    }

    /// Inside a solid, every face is seen from behind. So it is in a room modelled as a box, which has its own flat
    /// floor.
    bool is_open_air(const Vec3& floor) const {
        if (geometry_.cast(floor + Vec3(0, 0, 0.01 * height_), Vec3::UnitZ(), height_) < infinity) return false;
        const Vec3 middle = floor + Vec3(0, 0, height_ / 2);

        const Hit below = geometry_.trace(middle, -Vec3::UnitZ(), height_);
        return !sees_only_backs(middle) ||
               (below.owner != geometry_.ground_id() && std::abs(below.normal.z()) > 0.9999);
    }

    bool sees_only_backs(const Vec3& eye) const {
        return std::ranges::all_of(directions_, [&](const Vec3& way) {
            return geometry_.trace(eye, way, rule::length.most).normal.dot(way) > 0;
        });
    }

    bool has_room(const Vec3& floor) const {
        const Vec3 middle = floor + Vec3(0, 0, height_ / 2);
        return std::ranges::all_of(directions_, [&](const Vec3& way) {
            const double drop = geometry_.cast(middle + radius_ * way, -Vec3::UnitZ(), height_);
            return geometry_.cast(middle, way, radius_) == infinity && std::abs(drop - height_ / 2) < 0.3 * radius_;
        });
    }

    /// High where nothing is near, and yet there are walls on all sides: in the middle of a room.
    double merit(const Vec3& floor) const {
        const double ample = 4 * radius_;
        const double spacious = 30 * radius_;
        double nearest = ample;
        double enclosure = 0;
        for (const Vec3& direction : directions_) {
            const double distance = geometry_.cast(floor + Vec3(0, 0, height_ / 2), direction, rule::length.most);
            nearest = std::min(nearest, distance);
            if (distance < infinity)
                enclosure += (2 + std::min(distance / spacious, 1.0)) / static_cast<double>(directions_.size());
        }
        const double climb = (floor.z() - std::max(bounds_.min().z(), 0.0)) / (bounds_.sizes().z() + height_);
        const double may_be_solid = sees_only_backs(floor + Vec3(0, 0, height_ / 2)) ? 10 : 0;
        return 2 * nearest / ample + enclosure - 2 * climb - may_be_solid;
    }

    const World& world_;
    const StaticGeometry& geometry_;
    double radius_;
    double height_;
    Bounds bounds_;
    std::array<Vec3, 16> directions_;  ///< level, all round
};

}  // namespace

void move_to_free_spots(WorldState& world_state) {
    std::vector<std::size_t> seekers;
    std::vector<const MovingBody*> taken;
    taken.reserve(world_state.objects.size());
    Bounds largest;
    for (const MovingBody& moving_object : world_state.objects) {
        taken.push_back(&moving_object);
    }
    for (std::size_t robot = 0; robot < world_state.vehicles.size(); ++robot) {
        const Vehicle& vehicle = world_state.vehicles[robot];
        if (world_state.scenario().robots[robot].finds_spot) {
            seekers.push_back(robot);
            largest.extend(vehicle.extent);
        } else {
            taken.push_back(&vehicle);
        }
    }
    if (seekers.empty()) return;

    // Beside the world only if there is no room in it.
    const Surveyor surveyor(world_state, largest, taken);
    const std::size_t wanted = 500 + 10 * seekers.size();
    std::vector<Spot> spots = surveyor.survey(0, wanted);
    const std::vector<Spot> around = surveyor.survey((3 + 3 * std::sqrt(seekers.size())) * surveyor.radius(), wanted);
    spots.insert(spots.end(), around.begin(), around.end());

    const Neighbours nobody(world_state);  // other robots are kept away by distance
    Collider collider(world_state, nobody, Collider::Pairs::to_both);
    auto spot = spots.begin();
    for (const std::size_t robot : seekers) {
        Vehicle& vehicle = world_state.vehicles[robot];
        spot = std::find_if(spot, spots.end(), [&](const Spot& tried) {
            const auto is_in_way = [&](const MovingBody* other) {
                return other->bounds().exteriorDistance(tried.floor) < 2 * surveyor.radius();
            };
            if (std::ranges::any_of(taken, is_in_way)) return false;
            vehicle.pose.position = tried.floor;
            return !find_intruder(world_state, collider, world_state.objects.size() + robot);
        });
        if (spot == spots.end()) {
            throw InputError(world_state.scenario().robots[robot].location,
                             fmt::format("there is no free spot for {}; check the world's `scale`, or choose an `at`",
                                         world_state.name_of(vehicle.id)));
        }
        taken.push_back(&vehicle);
    }
}

}  // namespace simrob::host
