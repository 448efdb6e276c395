#include "core/people/transport/traffic.hpp"

#include <algorithm>

#include "core/people/transport/bus_layout.hpp"

namespace simrob::host {
namespace {

std::optional<RoadSign> light_of(const Signal& signal, const World& world) {
    if (signal.smart_object) return RoadSign{.smart_object = signal.smart_object};
    const auto object = std::ranges::find(world.objects, signal.object, &Object::name);
    return object != world.objects.end() ? object->sign : std::nullopt;
}

}  // namespace

Traffic::Traffic(std::vector<Driver>& drivers, WorldState& world_state, const SmartObjects& smart_objects,
                 const PlaceAccess& access, const std::vector<Obstacle>& obstacles, Crowd* crowd)
    : drivers_(drivers),
      world_state_(world_state),
      roads_(world_state.scenario().script->roads),
      smart_objects_(smart_objects),
      access_(access),
      obstacles_(obstacles),
      crowd_(crowd),
      junctions_(roads_) {
    for (const Signal& signal : roads_.signals) {
        lights_.push_back(light_of(signal, world_state.scenario().world));
    }
    for (const VehicleScript& vehicle : roads_.vehicles) {
        const Pose& pose = bodies_.emplace_back(&driven_object(world_state, vehicle.object))->pose;
        layouts_.push_back(bus_layout(vehicle.size, vehicle.capacity));
        if (drivers.size() >= bodies_.size()) continue;
        drivers.push_back({.chance = RandomStream(world_state.scenario().seed, "driver/" + vehicle.object),
                           .lanes = {vehicle.lane},
                           .route_index = static_cast<std::size_t>(std::ranges::find(vehicle.route, vehicle.lane) -
                                                                   vehicle.route.begin()),
                           .along = vehicle.along,
                           .expected = pose.position,
                           .turn_from = pose.rotation,
                           .turn_to = pose.rotation});
    }
}

void Traffic::occupy(std::size_t lane, const Occupant& occupant) {
    occupants_[lane].push_back(occupant);
    for (const auto& [sibling, parted_at] : roads_.lanes[lane].siblings) {
        if (occupant.tail < parted_at) occupants_[sibling].push_back(occupant);
    }
}

void Traffic::list_occupants() {
    occupants_.resize(roads_.lanes.size());
    for (std::vector<Occupant>& list : occupants_) {
        list.clear();
    }
    for (std::size_t vehicle = 0; vehicle < drivers_.size(); ++vehicle) {
        double front = drivers_[vehicle].along;
        for (const std::size_t lane : drivers_[vehicle].lanes) {
            if (front > 0) occupy(lane, {vehicle, front - roads_.vehicles[vehicle].size.x()});
            front -= roads_.lanes[lane].length;
        }
    }
}

bool Traffic::serves(std::size_t vehicle, const MarkAhead& stop, double time) {
    constexpr double at_the_stop = 2;  // m
    constexpr double dwell = 3;        // s
    Driver& driver = drivers_[vehicle];
    const VehicleScript& bus = roads_.vehicles[vehicle];
    if (std::ranges::count(bus.stops, stop.index) == 0 || driver.odometer + stop.from < driver.served_until ||
        stop.from < -at_the_stop)
        return false;
    if (stop.from > at_the_stop || driver.speed > 0.3) return true;
    driver.speed = 0;
    driver.halted_at = std::min(driver.halted_at, time);
    if (crowd_ != nullptr) {
        const Pose pose = road_of(vehicle).pose();
        const Vec2 platform = world_state_.scenario().world.population.places[stop.index].bounds().center();
        const double side = std::copysign(1.0, pose.to_local({platform.x(), platform.y(), 0}).y());
        const double door = 0.36 * bus.size.x();
        const Halt halt{static_cast<PlaceId>(stop.index),
                        {door, side * 0.2 * bus.size.y(), bus_floor},
                        {door, side * (bus.size.y() / 2 + 0.6), 0.1},
                        [&](const Leg& leg) {
                            return leg.kind == Leg::Kind::bus && leg.from == stop.index &&
                                   std::ranges::count(bus.stops, leg.to) > 0;
                        }};
        if (Cabin(driver.cabin, layouts_[vehicle], *crowd_).exchange(halt, pose, time)) driver.halted_at = time;
    }
    if (time < driver.halted_at + dwell) return true;
    driver.halted_at = infinity;
    driver.served_until = driver.odometer + stop.from + 1;
    return false;
}

Junctions::Approach Traffic::approach_of(std::size_t vehicle, double time) {
    Junctions::Approach approach{road_of(vehicle).marks(), infinity, vehicle_ahead(vehicle)};
    for (const MarkAhead& mark : approach.marks) {
        const bool holds =
            (mark.kind == LaneMark::Kind::signal && has_to_stop_at(mark, drivers_[vehicle].speed, time)) ||
            (mark.kind == LaneMark::Kind::bus_stop && serves(vehicle, mark, time));
        if (holds) approach.held_at = std::min(approach.held_at, mark.from);
    }
    return approach;
}

std::optional<std::size_t> Traffic::free_entry(std::size_t vehicle) const {
    constexpr double room = 8;  // m
    const Driver& driver = drivers_[vehicle];
    const VehicleScript& script = roads_.vehicles[vehicle];
    const auto is_free = [&](std::size_t lane) {
        const double needed = script.size.x() + room;
        const Vec3 middle = roads_.lanes[lane].point_at(script.size.x() / 2);
        bool has_people = false;
        if (crowd_ != nullptr) {
            crowd_->grid().around(middle.head<2>(), script.size.x(), [&](const Pedestrian& one) {
                has_people = has_people || (one.position - middle.head<2>()).norm() < script.size.x() / 2 + 1;
            });
        }
        const auto is_there = [&](const Obstacle& thing) {
            return !thing.is_guided && thing.gap_to(middle.head<2>()).distance < script.size.x();
        };
        return !has_people && std::ranges::none_of(obstacles_, is_there) &&
               std::ranges::none_of(occupants_[lane], [&](const Occupant& other) {
                   return other.vehicle != vehicle && other.tail < needed;
               });
    };
    if (!script.route.empty()) {
        const std::size_t lane = script.route[(driver.route_index + 1) % script.route.size()];
        return is_free(lane) ? std::optional(lane) : std::nullopt;
    }
    std::vector<std::size_t> entries;
    for (std::size_t lane = 0; lane < roads_.lanes.size(); ++lane) {
        if (roads_.lanes[lane].is_entry && roads_.lanes[lane].length > script.size.x() && is_free(lane))
            entries.push_back(lane);
    }
    return entries.empty() ? std::nullopt : std::optional(entries[RandomStream(driver.chance)() % entries.size()]);
}

void Traffic::come_back(std::size_t vehicle, std::size_t lane) {
    constexpr double fastest_entry = 5;  // m/s; it can then stop within the room that was free
    Driver& driver = drivers_[vehicle];
    const VehicleScript& script = roads_.vehicles[vehicle];
    driver.chance();
    driver.lanes = {lane};
    if (!script.route.empty()) driver.route_index = (driver.route_index + 1) % script.route.size();
    driver.along = script.size.x();
    driver.speed = std::min(driver.speed, fastest_entry);
    driver.claimed_from = driver.claimed_until = driver.served_until = -infinity;
    occupy(lane, {vehicle, 0});
}

void Traffic::drive(std::size_t vehicle, const Junctions::Approach& approach, double time) {
    constexpr double short_of_line = 0.5;  // m
    Driver& driver = drivers_[vehicle];
    const VehicleScript& script = roads_.vehicles[vehicle];
    const RoadAhead road = road_of(vehicle);
    double line = std::min(approach.held_at, junctions_.way_open(driver, script, approach, time));
    for (const MarkAhead& mark : approach.marks) {
        const bool can_stop = mark.from > driver.speed * driver.speed / hardest_braking;
        if (mark.kind == LaneMark::Kind::crossing && can_stop && is_in_use(static_cast<PlaceId>(mark.index)))
            line = std::min(line, mark.from - 1);
    }
    const bool leads_out = roads_.lanes[driver.lanes.back()].next.empty() && road.end() < road.horizon();
    const std::optional<std::size_t> entry = leads_out ? free_entry(vehicle) : std::nullopt;
    if (leads_out && !entry) line = std::min(line, road.end());

    const double wanted = road.speed_limit();
    double acceleration = infinity;
    for (const Leader& leader :
         {Leader{line, 0, short_of_line}, approach.vehicle, obstacle_ahead(vehicle), person_ahead(vehicle)}) {
        acceleration = std::min(acceleration, acceleration_behind(leader, script, driver.speed, wanted));
    }
    driver.speed = driver.halted_at < infinity ? 0 : std::max(driver.speed + acceleration * decision_period, 0.0);
    const double step = std::clamp(road.end(), 0.0, driver.speed * decision_period);
    driver.along += step;
    driver.odometer += step;
    const bool comes_back = entry && road.end() < 1e-6;
    if (comes_back) come_back(vehicle, *entry);
    update_lanes(roads_, script, driver);
    move_object(vehicle, time, comes_back);
}

void Traffic::move_object(std::size_t vehicle, double time, bool at_once) {
    Driver& driver = drivers_[vehicle];
    MovingBody& body = *bodies_[vehicle];
    const Pose pose = road_of(vehicle).pose();
    driver.expected = pose.to_parent(roads_.vehicles[vehicle].origin);
    if (at_once) body.pose = {driver.expected, pose.rotation};
    driver.turn_from = body.pose.rotation;
    driver.turn_to = pose.rotation;
    body.glide = Glide{body.pose.position, driver.expected, time,
                       (driver.expected - body.pose.position).norm() / decision_period};
    if (crowd_ != nullptr && !driver.cabin.passengers.empty())
        Cabin(driver.cabin, layouts_[vehicle], *crowd_).carry(pose);
}

void Traffic::advance(double time) {
    for (std::size_t vehicle = 0; vehicle < drivers_.size(); ++vehicle) {
        constexpr double noticeable = 0.01;  // m
        Driver& driver = drivers_[vehicle];
        // The engine holds back one that has run into something.
        if (const double lag = (driver.expected - bodies_[vehicle]->pose.position).norm(); lag > noticeable) {
            driver.along -= lag;
            driver.odometer -= lag;
            driver.speed = 0;
        }
        update_lanes(roads_, roads_.vehicles[vehicle], driver);
    }
    list_occupants();
    std::vector<Junctions::Approach> approaches;
    approaches.reserve(drivers_.size());
    for (std::size_t vehicle = 0; vehicle < drivers_.size(); ++vehicle) {
        approaches.push_back(approach_of(vehicle, time));
    }
    junctions_.survey(drivers_, approaches);
    for (std::size_t vehicle = 0; vehicle < drivers_.size(); ++vehicle) {
        drive(vehicle, approaches[vehicle], time);
    }
}

void Traffic::turn_vehicles(double share) {
    for (std::size_t vehicle = 0; vehicle < drivers_.size(); ++vehicle) {
        const Driver& driver = drivers_[vehicle];
        if (driver.turn_from == driver.turn_to) continue;
        bodies_[vehicle]->pose.rotation = Eigen::Quaterniond(driver.turn_from)
                                              .slerp(std::min(share, 1.0), Eigen::Quaterniond(driver.turn_to))
                                              .normalized()
                                              .toRotationMatrix();
    }
}

}  // namespace simrob::host
