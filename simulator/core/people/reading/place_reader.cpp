#include "core/people/reading/place_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/fields.hpp"
#include "core/model/keyword.hpp"
#include "core/people/reading/mesh_places.hpp"
#include "core/people/reading/route_reader.hpp"
#include "core/people/reading/seat_reader.hpp"

namespace simrob::host {
namespace {

constexpr std::size_t most_places = 10'000;

bool has_own_area(const Value& item) {
    return item.find("area") != nullptr || item.find("size") != nullptr || item.find("at") != nullptr;
}

void read_outline(Fields& fields, Place& place) {
    if (const Value* area = fields.optional("area")) {
        for (const Value& corner : area->as_list()) {
            place.outline.emplace_back(read_point(corner).head<2>());
            place.level = read_point(corner).z();
        }
        if (place.area() < 1e-4) area->fail_expecting("three or more corners that enclose an area");
        return;
    }
    const std::vector<double> size = read_numbers(fields.required("size"), 2, rule::length.positive(), "[x, y]");
    const Pose pose{read_point(fields.required("at")), rotation_from(fields.number("yaw", rule::angle, 0))};
    for (const auto& [x, y] : {std::pair(-0.5, -0.5), {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}) {
        place.outline.emplace_back(pose.to_parent({x * size[0], y * size[1], 0}).head<2>());
    }
    place.level = pose.position.z();
}

/// Places nest by it, so it is read before the rest.
void read_height(const Value& item, const std::map<std::string, std::set<std::string>>& wider_kinds,
                 std::vector<Place>& places) {
    const Value* height = item.find("height");
    if (height == nullptr) return;
    const Value* name = item.find("name");
    const Value* kind = item.find("kind");
    for (Place& place : places) {
        const auto wider = wider_kinds.find(place.kind);
        const bool is_of_kind = kind != nullptr && (place.kind == kind->text ||
                                                    (wider != wider_kinds.end() && wider->second.contains(kind->text)));
        if (name != nullptr ? place.name == name->text : is_of_kind)
            place.height = rule::length.at_least(1).read(*height);
    }
}

/// An item with an area is one place. One without adds to the place of its `name`, or to all of its `kind`.
std::vector<PlaceId> places_meant_by(const Value& item, const Directory& names, const std::vector<Place>& places) {
    const Value* name = item.find("name");
    const auto named = std::ranges::find(places, item.item_name(), &Place::name);
    if (named != places.end()) return {static_cast<PlaceId>(named - places.begin())};
    if (name != nullptr) {
        std::vector<std::string> known(places.size());
        std::ranges::transform(places, known.begin(), &Place::name);
        name->fail(unknown_name("place", name->as_text(), known) + ". To make a new one, give it `at` and `size`");
    }
    const Value* kind = item.find("kind");
    if (kind == nullptr) item.fail_expecting("a place, as in {name: shop, at: [0, 0], size: [4, 6]}");
    return names.wider_kinds.contains(kind->as_text()) ? names.places_called(kind->text) : names.places(*kind);
}

std::vector<DailySpan> read_hours(const Value& value) {
    if (value.as_list().empty() || !value.children.front().is_list()) return {read_daily_span(value)};
    std::vector<DailySpan> hours(value.children.size());
    std::ranges::transform(value.children, hours.begin(), read_daily_span);
    return hours;
}

void describe_place(const Value& item, const Directory& names, Place& place, PlaceScript& script) {
    Fields fields(item);
    fields.optional("name");
    for (const char* read_already : {"kind", "is_a", "height"}) {
        fields.optional(read_already);
    }
    if (Place unused; has_own_area(item)) read_outline(fields, unused);
    script.location = item.location;
    if (const Value* capacity = fields.optional("capacity")) {
        place.capacity.reset();
        if (!is_keyword(*capacity, "none")) place.capacity = rule::number.at_least(0).read_whole(*capacity);
    }
    if (const Value* hours = fields.optional("hours")) place.hours = read_hours(*hours);
    if (const Value* open = fields.optional("open")) script.is_open = open->as_flag();
    if (const Value* users = fields.optional("users")) script.users = read_users(*users, names);
    script.cost = fields.number("cost", rule::number.between(1, 100), script.cost);
    for (const auto& [criterion, degree_of_it] : read_criteria(fields.section("criteria"))) {
        script.criteria[criterion] = degree_of_it;
    }
    if (const Value* smart_object = fields.optional("use"))
        script.on_arrival = {using_smart_object(*smart_object, names)};
    if (const Value* seats = fields.optional("seats")) script.seats = read_seats(*seats, place);
    fields.finish();
}

/// By more than a hand's breadth, as far as a grid of samples shows.
bool overlap(const Place& one, const Place& other) {
    constexpr int samples = 12;
    if (one.foot_levels().first > other.foot_levels().second - 0.01 ||
        other.foot_levels().first > one.foot_levels().second - 0.01)
        return false;
    const Eigen::AlignedBox2d common = one.bounds().intersection(other.bounds());
    for (int i = 0; i < samples * samples && !common.isEmpty(); ++i) {
        const int row = i / samples;
        const Vec2 point = common.min() + common.sizes().cwiseProduct(Vec2(i % samples + 0.5, row + 0.5)) / samples;
        if (one.surrounds(point, 0.05) && other.surrounds(point, 0.05)) return true;
    }
    return false;
}

/// Where two overlap, people are in the smaller. So the larger could not count them, or keep them out.
void check_limits_can_hold(std::span<const Place> places, std::span<const PlaceScript> scripts) {
    const std::vector<PlaceId> order = largest_first(places);
    std::vector<Eigen::AlignedBox2d> boxes(places.size());
    std::ranges::transform(places, boxes.begin(), &Place::bounds);
    for (auto limited = order.begin(); limited != order.end(); ++limited) {
        const Place& place = places[*limited];
        if (!place.capacity && place.hours.empty()) continue;
        const auto intruder = std::find_if(limited + 1, order.end(), [&](PlaceId id) {
            return boxes[id].intersects(boxes[*limited]) && !is_within(places, id, *limited) &&
                   overlap(place, places[id]);
        });
        if (intruder == order.end()) continue;
        throw InputError(scripts[*limited].location,
                         fmt::format("'{}' overlaps '{}' without being fully inside it, so the `capacity` and `hours` "
                                     "would not apply to everyone there; move it fully inside or fully outside",
                                     places[*intruder].name, place.name));
    }
}

}  // namespace

std::vector<Place> outline_places(const Value& items, const World& world) {
    std::vector<Place> places = places_marked_in(world.objects);
    if (places.size() + items.as_list().size() > most_places)
        items.fail(fmt::format("there are more than the limit of {} places; use fewer", most_places));
    for (const Value& item : items.children) {
        Fields fields(item);
        const auto same = std::ranges::find(places, item.item_name(), &Place::name);
        if (!has_own_area(item)) {
            if (same != places.end()) same->kind = fields.text("kind", same->kind);
            continue;
        }
        if (same != places.end()) item.fail(fmt::format("two places are named '{}'; rename one", same->name));
        Place& place = places.emplace_back(Place{fields.required("name").as_text()});
        place.kind = fields.text("kind", kind_from_name(place.name));
        read_outline(fields, place);
    }
    const auto wider_kinds = read_wider_kinds(items);
    for (const Value& item : items.children) {
        read_height(item, wider_kinds, places);
    }
    for (Place& place : places) {
        if (world.ground && !place.height) place.level = std::max(place.level, 0.0);
    }
    nest(places);
    return places;
}

std::map<std::string, std::set<std::string>> read_wider_kinds(const Value& items) {
    std::map<std::string, std::set<std::string>> direct;
    for (const Value& item : items.as_list()) {
        const Value* wider = item.find("is_a");
        if (wider == nullptr) continue;
        if (item.find("kind") == nullptr)
            wider->fail(
                "`is_a` describes a kind of place, and this place has no kind; add `kind`, as in {kind: bakery, is_a: "
                "shop}");
        std::set<std::string>& own = direct[item.find("kind")->as_text()];
        for (const Value& kind : one_or_many(*wider)) {
            own.insert(kind.as_text());
            direct[kind.text];
        }
    }
    std::map<std::string, std::set<std::string>> all = direct;
    for (auto& [kind, wider] : all) {
        for (std::vector<std::string> open(wider.begin(), wider.end()); !open.empty();) {
            const std::set<std::string>& next = direct[open.back()];
            open.pop_back();
            std::ranges::copy_if(next, std::back_inserter(open),
                                 [&known = wider](const std::string& one) { return known.insert(one).second; });
        }
    }
    return all;
}

std::vector<PlaceScript> describe_places(const Value& items, const Directory& names, std::vector<Place>& places) {
    std::vector<std::vector<const Value*>> items_of(places.size());
    for (const Value& item : items.as_list()) {
        for (const PlaceId id : places_meant_by(item, names, places)) {
            items_of[id].push_back(&item);
        }
    }
    std::vector<PlaceScript> scripts(places.size());
    for (const PlaceId id : largest_first(places)) {
        if (const PlaceId parent = places[id].parent; parent != no_place) {
            scripts[id] = {{}, scripts[parent].users, scripts[parent].cost, scripts[parent].criteria};
        }
        for (const Value* item : items_of[id]) {
            describe_place(*item, names, places[id], scripts[id]);
        }
    }
    check_limits_can_hold(places, scripts);
    return scripts;
}

Users read_users(const Value& value, const Directory& names) {
    if (value.text == any_person) return all_users;
    unsigned users = 0;
    for (const Value& name : one_or_many(value)) {
        users |= 2U << names.profile(name);
    }
    return static_cast<Users>(users);
}

Criteria read_criteria(const Value& value) {
    if (!value.is_map() && !value.is_null()) value.fail_expecting("a number for each criterion, as in {dark: 1}");
    Criteria criteria;
    for (const Value& entry : value.children) {
        criteria[entry.key] = rule::number.between(0, 100).read(entry);
    }
    return criteria;
}

}  // namespace simrob::host
