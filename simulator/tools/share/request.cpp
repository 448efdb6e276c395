#include "tools/share/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/model/errors.hpp"

namespace simrob::host::share {
namespace {

[[noreturn]] void refuse(const std::string& reason) {
    throw InputError({}, reason);
}

/// Reads the keys of one request, and knows which were not read.
class RequestKeys {
public:
    explicit RequestKeys(const Json& json) : json_(json) {}

    /// Null if it is absent.
    const Json& operator[](const char* key) {
        static const Json absent;
        read_.insert(key);
        const auto found = json_.find(key);
        return found != json_.end() ? *found : absent;
    }

    /// 0 if it is absent.
    double number(const char* key, double most) {
        const Json& value = (*this)[key];
        if (!value.is_null() && !is_within(value, most))
            refuse(fmt::format("`{}` must be a number from {:g} to {:g}", key, -most, most));
        return value.is_null() ? 0 : value.get<double>();
    }

    std::optional<Vec3> point(const char* key) {
        constexpr double farthest = 1e6;  // m
        const Json& value = (*this)[key];
        if (value.is_null()) return std::nullopt;
        if (!value.is_array() || value.size() < 2 || value.size() > 3 ||
            !std::all_of(value.begin(), value.end(), [](const Json& one) { return is_within(one, farthest); }))
            refuse(fmt::format("`{}` must be [x, y] or [x, y, z], within 1000 km of the origin", key));
        return Vec3(value[0].get<double>(), value[1].get<double>(), value.size() > 2 ? value[2].get<double>() : 0);
    }

    /// The key gives a name, or a number from 0.
    template <typename Item, typename Name = std::identity>
    std::size_t index(const char* key, const std::vector<Item>& items, Name name = {}) {
        const Json& value = (*this)[key];
        std::uint64_t found = value.is_number_unsigned() ? value.get<std::uint64_t>() : items.size();
        if (value.is_string()) found = std::ranges::find(items, value.get<std::string>(), name) - items.begin();
        if (found >= items.size())
            refuse(fmt::format("`{}` must be the name of one of this world's {}, or its number from 0", key,
                               items.size()));
        return found;
    }

    void refuse_others() const {
        for (const auto& item : json_.items()) {
            if (!read_.contains(item.key())) refuse(fmt::format("this request takes no `{}`; remove it", item.key()));
        }
    }

private:
    static bool is_within(const Json& value, double most) {
        constexpr double rounding = 1e-9;
        return value.is_number() && std::abs(value.get<double>()) <= most * (1 + rounding);
    }

    const Json& json_;
    std::set<std::string> read_{"id"};
};

Command read_command(RequestKeys& keys, const DriveSpec& drive) {
    constexpr double beyond_any_robot = 1000;  // m/s or rad/s, for a drive that has no limit
    const double fastest = std::min(drive.max_speed, beyond_any_robot);
    Command command{.form = drive.forms.front(), .speed = keys.number("speed", fastest)};
    if (command.form == Command::Form::steer) {
        command.steer = keys.number("steer", drive.max_steer);
        return command;
    }
    command.turn_rate = keys.number("turn_rate", std::min(drive.max_turn_rate, beyond_any_robot));
    if (std::ranges::count(drive.forms, Command::Form::move) > 0) {
        command.form = Command::Form::move;
        command.left = keys.number("left", fastest);
    }
    return command;
}

std::optional<int> read_capacity(const Json& value) {
    constexpr unsigned most = 1'000'000;
    if (value.is_null()) return std::nullopt;
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > most)
        refuse(fmt::format("`capacity` must be a whole number from 0 to {}, or null for no limit", most));
    return value.get<int>();
}

Intervention read_intervention(const std::string& type, RequestKeys& keys, const Population& population) {
    if (type == "fire") return intervention::Fire{keys.index("event", population.events)};
    if (type == "guide")
        return intervention::Guide{keys.index("person", population.people, &Person::name), keys.point("to")};
    if (type == "set_state") {
        const std::size_t index = keys.index("smart_object", population.smart_objects, &SmartObject::name);
        return intervention::SetState{
            index, keys.index("state", population.smart_objects[index].states, &SmartObject::State::name)};
    }
    const auto place = static_cast<PlaceId>(keys.index("place", population.places, &Place::name));
    if (type == "set_capacity") return intervention::SetCapacity{place, read_capacity(keys["capacity"])};
    return intervention::SetOpen{place, type == "open"};
}

std::vector<std::string> types_for(Seat::Kind kind) {
    if (kind == Seat::Kind::drive) return {"drive", "release"};
    if (kind == Seat::Kind::walk) return {"walk", "stop"};
    if (kind == Seat::Kind::direct) return {"fire", "open", "close", "set_capacity", "set_state", "guide"};
    return {};
}

Request read_granted(const std::string& type, RequestKeys& keys, const Seat& seat, const RunDescription& run) {
    if (type == "drive") return Drive{seat.subject, read_command(keys, run.robots[seat.subject].drive)};
    if (type == "release") return Drive{seat.subject};
    if (type == "stop") return Walk{seat.subject};
    if (type != "walk") return read_intervention(type, keys, run.world.population);
    const std::optional<Vec3> to = keys.point("to");
    if (!to) refuse("`walk` needs `to`, as in [2, 1]");
    return Walk{seat.subject, to};
}

Json point_as_json(const std::optional<Vec3>& point) {
    return point ? Json::array({point->x(), point->y(), point->z()}) : Json();
}

Json as_request(const intervention::Fire& fire) {
    return {{"type", "fire"}, {"event", fire.event}};
}
Json as_request(const intervention::SetOpen& set) {
    return {{"type", set.is_open ? "open" : "close"}, {"place", set.place}};
}
Json as_request(const intervention::SetCapacity& set) {
    return {{"type", "set_capacity"}, {"place", set.place}, {"capacity", set.capacity ? Json(*set.capacity) : Json()}};
}
Json as_request(const intervention::SetState& set) {
    return {{"type", "set_state"}, {"smart_object", set.smart_object}, {"state", set.state}};
}
Json as_request(const intervention::Guide& guide) {
    return {{"type", "guide"}, {"person", guide.person}, {"to", point_as_json(guide.to)}};
}

}  // namespace

Request read_request(const Json& json, const Seat& seat, const RunDescription& run) {
    RequestKeys keys(json);
    const std::string type = keys["type"].is_string() ? keys["type"].get<std::string>() : "";
    const std::vector<std::string> granted = types_for(seat.kind);
    if (std::ranges::count(granted, type) == 0) {
        refuse(fmt::format("the seat {} does not allow '{}'; it allows {}", seat.name, type,
                           granted.empty() ? "only watching" : fmt::format("{}", fmt::join(granted, ", "))));
    }
    Request request = read_granted(type, keys, seat, run);
    keys.refuse_others();
    return request;
}

Json drive_request(const std::optional<Command>& command) {
    if (!command) return {{"type", "release"}};
    if (command->form == Command::Form::steer)
        return {{"type", "drive"}, {"speed", command->speed}, {"steer", command->steer}};
    return {{"type", "drive"}, {"speed", command->speed}, {"turn_rate", command->turn_rate}};
}

Json walk_request(const std::optional<Vec3>& to) {
    if (!to) return {{"type", "stop"}};
    return {{"type", "walk"}, {"to", point_as_json(to)}};
}

Json direct_request(const Intervention& intervention) {
    return std::visit([](const auto& kind) { return as_request(kind); }, intervention);
}

}  // namespace simrob::host::share
