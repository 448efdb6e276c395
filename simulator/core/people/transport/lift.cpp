#include "core/people/transport/lift.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace simrob::host {
namespace {

constexpr double lift_acceleration = 0.8;  // m/s^2

/// In rows from the back.
CabinLayout layout_of(const LiftScript& lift) {
    const auto columns = static_cast<std::size_t>(
        std::ceil(std::sqrt(static_cast<double>(lift.capacity) * lift.size.y() / lift.size.x())));
    const std::size_t rows = (lift.capacity + columns - 1) / columns;
    const auto share = [](std::size_t index, std::size_t count) {
        return (static_cast<double>(index) + 0.5) / static_cast<double>(count) - 0.5;
    };
    CabinLayout layout;
    for (std::size_t i = 0; i < lift.capacity; ++i) {
        layout.spaces.emplace_back(share(i / columns, rows) * (lift.size.x() - 0.1),
                                   share(i % columns, columns) * (lift.size.y() - 0.1), 0);
    }
    return layout;
}

}  // namespace

void check_shaft(const LiftScript& lift, const WorldState& world_state) {
    constexpr double headroom = 1.9;  // m
    const double bottom = lift.floors.front() + 0.05;
    for (const Vec2& corner :
         {Vec2(0, 0), Vec2(-0.45, -0.45), Vec2(-0.45, 0.45), Vec2(0.45, -0.45), Vec2(0.45, 0.45)}) {
        const Vec3 from = lift.pose.to_parent({corner.x() * lift.size.x(), corner.y() * lift.size.y(), bottom});
        const Hit hit = world_state.geometry().trace(from, Vec3::UnitZ(), lift.floors.back() + headroom - bottom);
        if (hit.distance == infinity) continue;
        throw InputError(lift.location, fmt::format("{} is in this lift's shaft, at a height of {:.1f} m; put the lift "
                                                    "beside the floors, or leave a hole in them",
                                                    world_state.name_of(hit.owner), bottom + hit.distance));
    }
}

Lift::Lift(LiftState& state, std::size_t index, WorldState& world_state, SmartObjects& smart_objects,
           const std::vector<Obstacle>& obstacles, Crowd* crowd)
    : state_(state),
      index_(static_cast<std::uint32_t>(index)),
      script_(world_state.scenario().script->lifts[index]),
      world_state_(world_state),
      smart_objects_(smart_objects),
      obstacles_(obstacles),
      crowd_(crowd),
      platform_(driven_object(world_state, script_.cabin)),
      layout_(layout_of(script_)) {
    state.calls.resize(script_.floors.size());
    for (const auto& [right, left] : script_.doors) {
        doors_.push_back({&driven_object(world_state, right), &driven_object(world_state, left)});
    }
}

void Lift::call(std::size_t floor) {
    if (floor < state_.calls.size()) state_.calls[floor] = true;
}

double Lift::level() const {
    return script_.floors.front() + platform_.pose.position.z() -
           world_state_.object_of(platform_).geom.pose.position.z();
}

std::size_t Lift::floor_nearest(double level) const {
    return std::ranges::min_element(script_.floors, {}, [&](double floor) { return std::abs(floor - level); }) -
           script_.floors.begin();
}

LiftStatus Lift::status_for(const Vec3& point) const {
    const int direction = phase() == LiftPhase::up ? 1 : phase() == LiftPhase::down ? -1 : 0;
    return {index_,    floor_nearest(level()),     floor_nearest(point.z()),
            direction, phase() == LiftPhase::open, state_.cabin.passengers.size()};
}

void Lift::enter(LiftPhase phase, double time) {
    state_.since = time;
    smart_objects_.set_state(script_.smart_object, static_cast<std::size_t>(phase), time);
}

bool Lift::is_robot_within(const Vec3& point, double distance) const {
    return std::ranges::any_of(obstacles_, [&](const Obstacle& thing) {
        return thing.is_robot && thing.is_level_with(point, 1.5) && thing.gap_to(point.head<2>()).distance < distance;
    });
}

bool Lift::takes(const Leg& leg, std::size_t floor) const {
    return takes_people_ && leg.kind == Leg::Kind::lift && leg.lift == index_ && leg.from == floor;
}

bool Lift::is_wanted_at(std::size_t floor) {
    if (state_.calls[floor] || crowd_ == nullptr) return state_.calls[floor];
    const Cabin cabin(state_.cabin, layout_, *crowd_);
    return cabin.has_someone_for(static_cast<std::uint32_t>(floor)) ||
           (cabin.has_room() && cabin.first_awaiting([&](const Leg& leg) { return takes(leg, floor); }));
}

std::optional<std::size_t> Lift::next_call() {
    const double braking = state_.speed * state_.speed / (2 * lift_acceleration);
    const std::size_t count = script_.floors.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t floor = state_.direction > 0 ? i : count - 1 - i;
        if ((script_.floors[floor] - level()) * state_.direction > braking + 0.01 && is_wanted_at(floor)) return floor;
    }
    return std::nullopt;
}

bool Lift::slide_doors(bool open, double time) {
    constexpr double speed = 0.5;  // m/s
    bool are_there = true;
    for (const int side : {0, 1}) {
        MovingBody& leaf = *doors_[state_.floor].at(side);
        const Vec3 to =
            world_state_.object_of(leaf).geom.pose.to_parent({0, open ? (side - 0.5) * script_.door_width() : 0, 0});
        leaf.glide = Glide{leaf.pose.position, to, time, speed};
        are_there = are_there && (to - leaf.pose.position).norm() < 1e-3;
    }
    return are_there;
}

/// It serves the other floors before it opens again at this one, so that nobody can keep it for good.
void Lift::set_out(double time) {
    for (int turn = 0; turn < 2; ++turn, state_.direction = -state_.direction) {
        if (const std::optional<std::size_t> floor = next_call()) {
            state_.floor = *floor;
            return enter(state_.direction > 0 ? LiftPhase::up : LiftPhase::down, time);
        }
    }
    if (is_wanted_at(state_.floor)) enter(LiftPhase::opening, time);
}

double Lift::travel(double time) {
    const auto way_to = [&](std::size_t floor) { return (script_.floors[floor] - level()) * state_.direction; };
    if (const std::optional<std::size_t> floor = next_call(); floor && way_to(*floor) < way_to(state_.floor))
        state_.floor = *floor;
    const double left = way_to(state_.floor);
    if (left < 1e-4) {
        state_.speed = 0;
        enter(LiftPhase::opening, time);
        return level();
    }
    state_.speed = std::min({script_.speed, state_.speed + lift_acceleration * decision_period,
                             std::sqrt(1.6 * lift_acceleration * left), left / decision_period});
    const double rise = state_.direction * state_.speed * decision_period;
    platform_.glide = Glide{platform_.pose.position, platform_.pose.position + Vec3(0, 0, rise), time, state_.speed};
    return level() + rise;
}

void Lift::stand_open(double time) {
    constexpr double dwell = 3;  // s
    const std::size_t floor = state_.floor;
    const double threshold = script_.size.x() / 2;
    const Halt halt{
        static_cast<std::uint32_t>(floor), {threshold - 0.3, 0, 0}, {threshold + 0.8, 0, 0}, [&](const Leg& leg) {
            return takes(leg, floor);
        }};
    const bool is_busy =
        crowd_ != nullptr && Cabin(state_.cabin, layout_, *crowd_).exchange(halt, pose_at(level()), time);
    if (is_busy || state_.calls[floor]) state_.since = time;
    state_.calls[floor] = false;
    if (time >= state_.since + dwell) enter(LiftPhase::closing, time);
}

void Lift::advance(double time, bool is_in_service) {
    if (!is_in_service) state_.calls.assign(state_.calls.size(), false);
    constexpr double between_calls = 1;  // s
    if (phase() == LiftPhase::open && state_.calls[state_.floor] && state_.cabin.passengers.empty())
        state_.reserved_until = time + between_calls;
    // People leave the cabin to a robot that is in it, or about to be.
    const Vec3 doorway = script_.landing(state_.floor, 0);
    takes_people_ = is_in_service && time >= state_.reserved_until &&
                    !is_robot_within(pose_at(level()).position, script_.size.minCoeff() / 2) &&
                    !(phase() == LiftPhase::open && is_robot_within(doorway, 0.9));
    const bool is_doorway_blocked = is_robot_within(doorway, 0.25) ||
                                    is_robot_within(script_.landing(state_.floor, 0, 0.35), 0.25) ||
                                    is_robot_within(script_.landing(state_.floor, 0, -0.35), 0.25);
    double next_level = level();
    switch (phase()) {
        case LiftPhase::idle:
            set_out(time);
            break;
        case LiftPhase::opening:
            if (slide_doors(true, time)) enter(LiftPhase::open, time);
            break;
        case LiftPhase::open:
            if (is_doorway_blocked) state_.since = time;
            stand_open(time);
            break;
        case LiftPhase::closing:
            if (is_doorway_blocked) {
                enter(LiftPhase::opening, time);
            } else if (slide_doors(false, time)) {
                enter(LiftPhase::idle, time);
            }
            break;
        default:
            next_level = travel(time);
    }
    if (crowd_ != nullptr) Cabin(state_.cabin, layout_, *crowd_).carry(pose_at(next_level));
}

}  // namespace simrob::host
