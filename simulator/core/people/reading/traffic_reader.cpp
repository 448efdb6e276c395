#include "core/people/reading/traffic_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/people/reading/fittings.hpp"
#include "core/people/reading/lane_conflicts.hpp"
#include "core/people/reading/lane_reader.hpp"
#include "core/people/transport/driver.hpp"

namespace simrob::host {
namespace {

class TrafficReader {
public:
    TrafficReader(const Directory& names, const MeshLoader& load_mesh, Scenario& scenario)
        : names_(names), load_mesh_(load_mesh), scenario_(scenario) {}

    RoadScript read(const Value& value) {
        constexpr std::size_t most_vehicles = 500;
        Fields fields(value);
        fields.optional("lanes");
        const Value& signals = fields.section("signals");
        const Value* crossings = fields.optional("crossings");
        const Value& vehicles = fields.section("vehicles");
        roads_.room_for_robots = fields.number("room_for_robots", rule::length.between(0.5, 25), 6);
        fields.finish();
        lane_names_ = read_lanes(fields.required("lanes"), roads_);
        std::ranges::for_each(signals.as_list(), [this](const Value& item) { read_signal(item); });
        for (const PlaceId crossing : crossings != nullptr ? names_.places(*crossings) : std::vector<PlaceId>()) {
            mark_crossing(crossing, *crossings);
        }
        if (vehicles.as_list().size() > most_vehicles)
            vehicles.fail(fmt::format("there are more than the limit of {}; use fewer", most_vehicles));
        std::vector<NewVehicle> unplaced;
        std::vector<VehicleScript> scripts;
        scripts.reserve(vehicles.children.size());
        for (const Value& item : vehicles.children) {
            scripts.push_back(unplaced.emplace_back(read_vehicle(item, unplaced.size())).vehicle);
        }
        mark_conflicts(roads_, scripts);
        // Those with a place of their own come first, and the others find room round them.
        std::ranges::stable_partition(unplaced, [](const NewVehicle& one) { return one.at != nullptr; });
        std::ranges::for_each(unplaced, [this](NewVehicle& one) { add(std::move(one)); });
        for (Lane& lane : roads_.lanes) {
            std::ranges::stable_sort(lane.marks, {}, &LaneMark::from);
        }
        return std::move(roads_);
    }

private:
    /// One that has been read, and has no place on the lanes yet.
    struct NewVehicle {
        VehicleScript vehicle;
        Object body;
        RandomStream chance;
        const Value* item;
        const Value* lane;
        const Value* at;
    };

    LanePoint on_lane(const Value& point, std::span<const std::size_t> among) const {
        const LanePoint nearest = nearest_lane_point(roads_.lanes, read_point(point), among);
        if (nearest.distance > roads_.lanes[nearest.lane].width)
            point.fail(fmt::format("this is {:.1f} m from the nearest lane, '{}'; put it on that lane's middle",
                                   nearest.distance, lane_names_[nearest.lane]));
        return nearest;
    }

    void read_signal(const Value& item) {
        Fields fields(item);
        fields.optional("light");
        fields.optional("at");
        fields.finish();
        std::vector<std::string> lights = names_.smart_objects();
        const std::size_t smart_objects = lights.size();
        for (const Object& object : scenario_.world.objects) {
            if (object.sign && object.sign->is_traffic_light()) lights.push_back(object.name);
        }
        const Value& name = fields.required("light");
        const std::size_t light = find_name(lights, name, "traffic light or smart object");
        const auto is_red = [](const SmartObject::State& state) {
            return lamp_named(state.name) == RoadSign::Meaning::red;
        };
        if (light < smart_objects &&
            std::ranges::none_of(scenario_.world.population.smart_objects[light].states, is_red))
            name.fail("drivers would never stop for this; name its states red, amber and green");
        const LanePoint line = on_lane(fields.required("at"), {});
        roads_.lanes[line.lane].marks.push_back(
            {LaneMark::Kind::signal, line.along, line.along, roads_.signals.size()});
        roads_.signals.push_back({lights[light], light < smart_objects ? std::optional(light) : std::nullopt});
    }

    void mark_crossing(PlaceId id, const Value& blame) {
        const Place& place = scenario_.world.population.places[id];
        const Eigen::AlignedBox2d box = place.bounds();
        bool is_on_any = false;
        for (Lane& lane : roads_.lanes) {
            bool was_on_it = false;
            for (std::size_t i = 0; i < lane.points.size(); ++i) {
                const Vec3& point = lane.points[i];
                const bool is_on_it =
                    box.contains(point.head<2>()) && place.contains(point.head<2>()) && place.covers(point.z());
                const double along = static_cast<double>(i) * lane.spacing();
                if (is_on_it && !was_on_it)
                    lane.marks.push_back({LaneMark::Kind::crossing, along - lane.spacing(), 0, id});
                if (is_on_it) lane.marks.back().to = along + lane.spacing();
                was_on_it = is_on_it;
                is_on_any = is_on_any || is_on_it;
            }
        }
        if (!is_on_any) blame.fail(fmt::format("no lane passes through '{}'; move it on to the road", place.name));
    }

    std::vector<std::size_t> read_lane_route(const Value& value) const {
        std::vector<std::size_t> route;
        for (const Value& name : one_or_many(value)) {
            route.push_back(find_name(lane_names_, name, "lane"));
        }
        for (std::size_t i = 0; i < route.size(); ++i) {
            const std::vector<std::size_t>& next = roads_.lanes[route[i]].next;
            const std::size_t following = route[(i + 1) % route.size()];
            if (next.empty() || std::ranges::count(next, following) > 0) continue;
            value.fail(
                fmt::format("'{}' does not lead into '{}'; after it list '{}'. A route is a loop, so its last lane "
                            "must lead into its first",
                            lane_names_[route[i]], lane_names_[following], lane_names_[next.front()]));
        }
        return route;
    }

    /// The bus halts with its front door at the stop.
    void mark_stop(PlaceId id, const VehicleScript& bus, const Value& blame) {
        constexpr double farthest = 10;  // m
        const Place& place = scenario_.world.population.places[id];
        const Vec2 middle = place.bounds().center();
        const LanePoint halt = nearest_lane_point(roads_.lanes, {middle.x(), middle.y(), place.level}, bus.route);
        if (halt.distance > farthest)
            blame.fail(
                fmt::format("'{}' is {:.0f} m from the bus's lanes; move it to the kerb", place.name, halt.distance));
        Lane& lane = roads_.lanes[halt.lane];
        const auto is_marked = [&](const LaneMark& mark) {
            return mark.kind == LaneMark::Kind::bus_stop && mark.index == id;
        };
        const double front = std::min(halt.along + 2, lane.length - 0.5);
        if (std::ranges::none_of(lane.marks, is_marked))
            lane.marks.push_back({LaneMark::Kind::bus_stop, front, front, id});
    }

    bool has_room(const VehicleScript& vehicle, double spare) const {
        const Lane& lane = roads_.lanes[vehicle.lane];
        const double tail = vehicle.along - vehicle.size.x();
        const auto shares_lane = [&](const VehicleScript& other) {
            const auto sibling = std::ranges::find(lane.siblings, other.lane, &std::pair<std::size_t, double>::first);
            return other.lane == vehicle.lane ||
                   (sibling != lane.siblings.end() && tail < sibling->second + other.size.x());
        };
        return tail >= 0 && vehicle.along <= lane.length &&
               std::ranges::none_of(roads_.vehicles, [&](const VehicleScript& other) {
                   return shares_lane(other) && other.along - other.size.x() < vehicle.along + spare &&
                          tail < other.along + spare;
               });
    }

    /// Clear of junctions, crossings, robots and each other.
    void find_room(VehicleScript& vehicle, std::span<const std::size_t> lanes, RandomStream& chance,
                   const Value& item) const {
        constexpr int tries = 2000;
        constexpr double spare = 3;  // m
        double longest = 0;
        for (const Lane& lane : roads_.lanes) {
            longest = std::max(longest, lane.length);
        }
        for (int attempt = 0; attempt < tries; ++attempt) {
            vehicle.lane = lanes.empty() ? chance() % roads_.lanes.size() : lanes[chance() % lanes.size()];
            const Lane& lane = roads_.lanes[vehicle.lane];
            vehicle.along = chance.uniform() * (attempt < tries / 2 ? longest : lane.length);
            const Vec3 middle = lane.point_at(vehicle.along - vehicle.size.x() / 2);
            const auto is_under_it = [&](const LaneMark& mark) {
                return mark.from < vehicle.along + 1 && vehicle.along - vehicle.size.x() < mark.to;
            };
            const auto is_near = [&](const RobotEntry& robot) {
                return !robot.finds_spot && (robot.start.position - middle).norm() < vehicle.size.x() / 2 + 2 * spare;
            };
            const bool is_clear_of_ends =
                vehicle.along - vehicle.size.x() > spare / 2 && vehicle.along < lane.length - spare / 2;
            if (is_clear_of_ends && has_room(vehicle, spare) && std::ranges::none_of(lane.marks, is_under_it) &&
                std::ranges::none_of(scenario_.robots, is_near))
                return;
        }
        item.fail(
            fmt::format("there is no room on the lanes for '{}'; use fewer vehicles, or longer lanes", vehicle.object));
    }

    void place(NewVehicle& one) const {
        auto& [vehicle, body, chance, item, lane, at] = one;
        std::vector<std::size_t> lanes = vehicle.route;
        if (lane != nullptr) {
            lanes = {find_name(lane_names_, *lane, "lane")};
            if (!vehicle.route.empty() && std::ranges::count(vehicle.route, lanes.front()) == 0)
                lane->fail("this lane is not on its `route`; name one that is");
        }
        if (at == nullptr) return find_room(vehicle, lanes, chance, *item);
        const LanePoint middle = on_lane(*at, lanes);
        vehicle.lane = middle.lane;
        vehicle.along = middle.along + vehicle.size.x() / 2;
        if (!has_room(vehicle, 0.2))
            at->fail("the vehicle does not fit here; move it away from the other vehicles and from the lane's ends");
    }

    NewVehicle read_vehicle(const Value& item, std::size_t number) {
        Fields fields(item);
        const bool is_bus = fields.choice("type", {"car", "bus"}) == "bus";
        VehicleScript vehicle{.object = fields.text("name", fmt::format("{}_{}", is_bus ? "bus" : "car", number))};
        RandomStream chance(scenario_.seed, "vehicle/" + vehicle.object);
        if (is_bus) vehicle.capacity = fields.whole_number("capacity", rule::number.between(1, 200), 30);
        Object body = read_vehicle_body(fields, vehicle.capacity, load_mesh_, chance);
        body.name = vehicle.object;
        vehicle.size = body.geom.bounds().sizes();
        vehicle.size.z() = body.geom.bounds().max().z();
        vehicle.origin = body.geom.pose.position;
        vehicle.top_speed = fields.number("speed", rule::speed.between(0.1, 40), infinity);
        vehicle.time_gap = fields.number("time_gap", rule::time.between(0.5, 10), 1.4);
        vehicle.acceleration =
            fields.number("acceleration", NumberRule{Dimension::acceleration, 0.1, 5}, is_bus ? 1 : 1.5);
        if (const Value* route = fields.optional("route")) vehicle.route = read_lane_route(*route);
        if (const Value* stops = fields.optional("stops")) {
            if (!is_bus) stops->fail("only a bus has stops; add `type: bus`");
            if (vehicle.route.empty() && roads_.lanes.size() > 1)
                stops->fail("the bus might never come here; give it a `route` of lanes");
            vehicle.stops = names_.places(*stops);
            std::ranges::for_each(vehicle.stops, [&](PlaceId stop) { mark_stop(stop, vehicle, *stops); });
        }
        const Value* lane = fields.optional("lane");
        const Value* at = fields.optional("at");
        fields.finish();
        return {std::move(vehicle), std::move(body), chance, &item, lane, at};
    }

    void add(NewVehicle one) {
        place(one);
        VehicleScript& vehicle = one.vehicle;
        const Driver driver{.chance = one.chance, .lanes = {vehicle.lane}, .along = vehicle.along};
        one.body.geom.pose = RoadAhead(roads_, vehicle, driver).pose() * one.body.geom.pose;
        add_fitting(scenario_.world.objects, std::move(one.body), *one.item);
        roads_.vehicles.push_back(std::move(vehicle));
    }

    const Directory& names_;
    const MeshLoader& load_mesh_;
    Scenario& scenario_;
    RoadScript roads_;
    std::vector<std::string> lane_names_;
};

}  // namespace

RoadScript read_traffic(const Value& value, const Directory& names, const MeshLoader& load_mesh, Scenario& scenario) {
    return TrafficReader(names, load_mesh, scenario).read(value);
}

}  // namespace simrob::host
