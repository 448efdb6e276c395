#include "tools/search/placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/model/fields.hpp"
#include "io/yaml/flow_text.hpp"
#include "tools/search/portable_name.hpp"

namespace simrob::host::search {
namespace {

struct BodySide {
    const char* name;
    double yaw;
    int axis;     ///< that runs along it
    double sign;  ///< 1 if that axis runs anticlockwise
};

constexpr std::array<BodySide, 4> body_sides{
    {{"front", 0, 1, 1}, {"left", pi / 2, 0, -1}, {"rear", pi, 1, -1}, {"right", 3 * pi / 2, 0, 1}}};

std::string kind_of_sensor(const Value& sensor, AssetCache& assets) {
    if (const Value* type = sensor.find("type")) return lower_case(type->as_text());
    const Value* preset = sensor.find("preset");
    if (preset == nullptr) sensor.fail("say what it is, as in {preset: hc-sr04} or {type: sonar}");
    return kind_of_sensor(assets.read_document(*preset, FileKind::preset), assets);
}

std::vector<std::string> sensors_of_kind(const std::string& kind, const Value& robot, AssetCache& assets) {
    const Value document = assets.read_document(robot, FileKind::robot);
    std::vector<std::string> names;
    for (const Value& sensor : Fields(document).section("sensors").as_list()) {
        if (sensor.find("remove") != nullptr || kind_of_sensor(sensor, assets) != kind) continue;
        if (sensor.item_name().empty()) sensor.fail("give this sensor a `name`, so that the study can take it off");
        names.push_back(sensor.item_name());
    }
    return names;
}

double within(const std::pair<double, double>& interval, double share) {
    return std::lerp(interval.first, interval.second, share);
}

double share_nearest_zero(const std::pair<double, double>& interval) {
    const double width = interval.second - interval.first;
    return width > 0 ? std::clamp(-interval.first / width, 0.0, 1.0) : 0;
}

/// As finely as one can mount it.
double to_nearest(double step, double value) {
    return std::round(value / step) * step + 0.0;
}

}  // namespace

Placement::Placement(const Value& section, const Value& robot, std::vector<BodyPart> body, AssetCache& assets)
    : body_(std::move(body)) {
    Fields fields(section);
    sensor_ = fields.required("sensor");
    kind = kind_of_sensor(sensor_, assets);
    for (const char* key : {"name", "at", "yaw", "pitch", "link", "repeat"}) {
        if (const Value* given = sensor_.find(key)) given->fail("the search sets this; leave it out");
    }
    if (Value* preset = sensor_.find("preset")) preset->text = portable_name(*preset, FileKind::preset, assets);
    if (fields.flag("replace", true)) replaced_ = sensors_of_kind(kind, robot, assets);

    constexpr NumberRule count_rule = rule::number.between(1, 32);
    const Value& count = fields.required("count");
    if (count.is_list()) read_interval(count, count_rule);
    fewest = count_rule.read_whole(count.is_list() ? count.children.front() : count);
    most = count_rule.read_whole(count.is_list() ? count.children.back() : count);
    start_count = fields.whole_number("start", count_rule, static_cast<int>(most));

    const auto angles = [&](const char* key, double limit) {
        const Value* given = fields.optional(key);
        return given != nullptr ? read_interval(*given, rule::angle.between(-limit, limit)) : Interval();
    };
    turn_ = angles("turn", pi);
    tilt_ = angles("tilt", pi / 2);
    const Value& regions = fields.required("regions");
    for (const Value& region : regions.as_list()) {
        regions_.push_back(read_region(region));
    }
    if (regions_.empty()) regions.fail("give at least one, as in {side: front}");
    std::ranges::stable_sort(regions_, {}, [](const Region& region) { return std::pair(region.side, region.across); });
    fields.finish();
}

Placement::Region Placement::read_region(const Value& value) const {
    Bounds bounds;
    for (const BodyPart& part : body_) {
        bounds.extend(part.solid.bounds());
    }
    Fields fields(value);
    const BodySide& side = find_kind(body_sides, fields.required("side"), "side");
    const Value* along = fields.optional(side.axis == 0 ? "x" : "y");
    const double margin = bounds.sizes()[side.axis] / 50;
    const auto [from, to] = along != nullptr
                                ? read_interval(*along, rule::length)
                                : Interval(bounds.min()[side.axis] + margin, bounds.max()[side.axis] - margin);
    Region region{side.yaw, side.sign > 0 ? Interval(from, to) : Interval(-to, -from),
                  read_interval(fields.required("z"), rule::length), value.location};
    fields.finish();
    for (int column = 0; column <= 40; ++column) {
        for (int row = 0; row <= 10; ++row) {
            mount_in(region, column / 40.0, row / 10.0);
        }
    }
    return region;
}

SurfacePoint Placement::mount_in(const Region& region, double across_share, double height_share) const {
    const double across = within(region.across, across_share);
    const double height = within(region.height, height_share);
    if (const std::optional<SurfacePoint> point = find_surface(body_, region.side, across, height)) return *point;
    const BodySide& side = *std::ranges::find(body_sides, region.side, &BodySide::yaw);
    throw InputError(
        region.location,
        fmt::format("regions: the robot has no body at {} = {:.3g}, z = {:.3g}; make this region smaller, or "
                    "add a bracket to the robot's `body`",
                    side.axis == 0 ? 'x' : 'y', side.sign * across, height));
}

SurfacePoint Placement::mount_at(double place_share, double height_share) const {
    constexpr double least_length = 0.01;  // so that a single spot is tried too
    const auto length_of = [&](const Region& region) {
        return std::max(region.across.second - region.across.first, least_length);
    };
    double total = 0;
    for (const Region& region : regions_) {
        total += length_of(region);
    }
    // 0 is the middle of the first region, so that an even layout has a sensor there.
    double rest = std::fmod(place_share * total + length_of(regions_.front()) / 2, total);
    auto region = regions_.begin();
    for (; rest > length_of(*region) && region + 1 != regions_.end(); ++region) {
        rest -= length_of(*region);
    }
    return mount_in(*region, std::min(rest / length_of(*region), 1.0), height_share);
}

std::vector<double> Placement::even_genes(std::size_t count) const {
    std::vector<double> genes;
    for (std::size_t i = 0; i < count; ++i) {
        genes.insert(genes.end(), {static_cast<double>(i) / static_cast<double>(count), 0.5, share_nearest_zero(turn_),
                                   share_nearest_zero(tilt_)});
    }
    return genes;
}

std::vector<std::string> Placement::sensor_items(std::span<const double> genes) const {
    std::vector<std::string> items;
    items.reserve(replaced_.size());
    for (const std::string& name : replaced_) {
        items.push_back(fmt::format("{{name: {}, remove: true}}", as_flow_text(Value::scalar(name, {}))));
    }
    for (std::size_t number = 1; !genes.empty(); genes = genes.subspan(genes_per_sensor), ++number) {
        const auto [at, facing] = mount_at(genes[place_gene], genes[height_gene]);
        const double yaw = std::remainder(facing + within(turn_, genes[turn_gene]), 2 * pi);
        items.push_back(fmt::format(
            "{{name: placed_{}, at: [{:g}, {:g}, {:g}], yaw: {:g}deg, pitch: {:g}deg, {}", number,
            to_nearest(1e-3, at.x()), to_nearest(1e-3, at.y()), to_nearest(1e-3, at.z()), to_nearest(1, yaw / degree),
            to_nearest(1, within(tilt_, genes[tilt_gene]) / degree), as_flow_text(sensor_).substr(1)));
    }
    return items;
}

}  // namespace simrob::host::search
