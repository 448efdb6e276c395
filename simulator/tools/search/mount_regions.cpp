#include "tools/search/mount_regions.hpp"

#include <fmt/format.h>

#include <algorithm>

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

double within(const std::pair<double, double>& interval, double share) {
    return std::lerp(interval.first, interval.second, share);
}

double share_nearest(const std::pair<double, double>& interval, double value) {
    const double width = interval.second - interval.first;
    return width > 0 ? std::clamp((value - interval.first) / width, 0.0, 1.0) : 0;
}

std::pair<double, double> read_angles(Fields& fields, const char* key, double limit, std::pair<double, double> usual) {
    const Value* given = fields.optional(key);
    return given != nullptr ? read_interval(*given, rule::angle.between(-limit, limit)) : usual;
}

std::pair<double, double> read_length_or_interval(const Value& value) {
    if (value.is_list()) return read_interval(value, rule::length);
    return {rule::length.read(value), rule::length.read(value)};
}

}  // namespace

MountRegions::MountRegions(Fields& place, std::vector<BodyPart> body, const std::vector<std::string>& names)
    : body_(std::move(body)) {
    const Interval turn = read_angles(place, "turn", pi, {});
    const Interval tilt = read_angles(place, "tilt", pi / 2, {});
    const Value& regions = place.required("regions");
    location_ = regions.location;
    for (const Value& value : regions.as_list()) {
        Fields fields(value);
        Region& region = regions_.emplace_back(Region{.location = value.location});
        fields.optional("at") != nullptr ? read_bracket(fields, region) : read_side(fields, region);
        region.turn = read_angles(fields, "turn", pi, turn);
        region.tilt = read_angles(fields, "tilt", pi / 2, tilt);
        const Value& sensors = fields.section("for");
        for (const Value& name : sensors.is_scalar() ? std::vector{sensors} : sensors.as_list()) {
            region.sensors.push_back(names[find_name(names, name, "sensor")]);
        }
        fields.finish();
    }
    if (regions_.empty()) regions.fail("give at least one, as in {side: front}");
    std::ranges::stable_sort(regions_, {}, [](const Region& region) { return std::pair(region.side, region.across); });
}

void MountRegions::read_side(Fields& fields, Region& region) const {
    Bounds bounds;
    for (const BodyPart& part : body_) {
        bounds.extend(part.solid.bounds());
    }
    const BodySide& side = find_kind(body_sides, fields.required("side"), "side");
    const Value* along = fields.optional(side.axis == 0 ? "x" : "y");
    const double margin = bounds.sizes()[side.axis] / 50;
    const auto [from, to] = along != nullptr
                                ? read_length_or_interval(*along)
                                : Interval(bounds.min()[side.axis] + margin, bounds.max()[side.axis] - margin);
    region.side = side.yaw;
    region.across = side.sign > 0 ? Interval(from, to) : Interval(-to, -from);
    region.height = read_length_or_interval(fields.required("z"));
    for (int column = 0; column <= 40; ++column) {
        for (int row = 0; row <= 10; ++row) {
            point_in(region, column / 40.0, row / 10.0);
        }
    }
}

void MountRegions::read_bracket(Fields& fields, Region& region) {
    const Value& at = fields.required("at");
    if (!at.is_list() || at.children.size() != 3) at.fail_expecting("[x, y, z], each a length or [from, to]");
    const Interval x = read_length_or_interval(at.children[0]);
    const Interval y = read_length_or_interval(at.children[1]);
    if (x.first != x.second && y.first != y.second)
        at.fail("a bracket runs along x or along y; give a single value for the other coordinate");
    region.height = read_length_or_interval(at.children[2]);
    region.side = std::remainder(fields.number("yaw", rule::angle.between(-2 * pi, 2 * pi)) - pi, 2 * pi) + pi;

    const Vec3 anticlockwise(-std::sin(region.side), std::cos(region.side), 0);
    std::pair ends{Vec3(x.first, y.first, 0), Vec3(x.second, y.second, 0)};
    if ((ends.second - ends.first).dot(anticlockwise) < 0) std::swap(ends.first, ends.second);
    region.bracket = ends;
    region.across = {ends.first.dot(anticlockwise), ends.first.dot(anticlockwise) + (ends.second - ends.first).norm()};
}

SurfacePoint MountRegions::point_in(const Region& region, double across_share, double height_share) const {
    const double height = within(region.height, height_share);
    if (region.bracket) {
        const auto& [from, to] = *region.bracket;
        return {from + across_share * (to - from) + height * Vec3::UnitZ(), region.side};
    }
    const double across = within(region.across, across_share);
    if (const std::optional<SurfacePoint> point = find_surface(body_, region.side, across, height)) return *point;
    const BodySide& side = *std::ranges::find(body_sides, region.side, &BodySide::yaw);
    throw InputError(region.location,
                     fmt::format("regions: the robot has no body at {} = {:.3g}, z = {:.3g}; make this region smaller, "
                                 "or give a bracket, as in {{at: [1, -0.7, [0.1, 0.3]], yaw: -90deg}}",
                                 side.axis == 0 ? 'x' : 'y', side.sign * across, height));
}

std::pair<const MountRegions::Region*, double> MountRegions::region_at(const std::string& sensor, double place) const {
    const auto is_for_it = [&](const Region& region) { return std::ranges::count(region.sensors, sensor) > 0; };
    const bool has_own = std::ranges::any_of(regions_, is_for_it);
    std::vector<const Region*> allowed;
    double longest = 0;
    for (const Region& region : regions_) {
        if (has_own ? is_for_it(region) : region.sensors.empty()) allowed.push_back(&region);
        longest = std::max(longest, region.across.second - region.across.first);
    }
    if (allowed.empty()) {
        throw InputError(
            location_,
            fmt::format("regions: no region is for '{}'; name the sensor under `for`, or add a region without `for`",
                        sensor));
    }
    const auto length_of = [&](const Region* region) {  // a single spot is tried often enough too
        return std::max({region->across.second - region->across.first, longest / 5, 1e-3});
    };
    double total = 0;
    for (const Region* region : allowed) {
        total += length_of(region);
    }
    // 0 is the middle of the first region, so that an even layout has a sensor there.
    double rest = std::fmod(place * total + length_of(allowed.front()) / 2, total);
    auto region = allowed.begin();
    for (; rest > length_of(*region) && region + 1 != allowed.end(); ++region) {
        rest -= length_of(*region);
    }
    return {*region, std::min(rest / length_of(*region), 1.0)};
}

Mount MountRegions::mount_for(const std::string& sensor, const SensorGenes& genes) const {
    const auto [region, share] = region_at(sensor, genes[place_gene]);
    const auto [at, facing] = point_in(*region, share, genes[height_gene]);
    return {at, std::remainder(facing + within(region->turn, genes[turn_gene]), 2 * pi),
            within(region->tilt, genes[tilt_gene])};
}

SensorGenes MountRegions::genes_near(const std::string& sensor, const Mount& mount) const {
    constexpr int steps = 400;
    SensorGenes best{};
    double least_difference = infinity;
    for (int step = 0; step < steps; ++step) {
        const double place = 1.0 * step / steps;
        const auto [region, share] = region_at(sensor, place);
        const double height = share_nearest(region->height, mount.at.z());
        const double turn = std::remainder(mount.yaw - point_in(*region, share, height).facing, 2 * pi);
        const SensorGenes genes{place, height, share_nearest(region->turn, turn),
                                share_nearest(region->tilt, mount.pitch)};
        const Mount near = mount_for(sensor, genes);
        const double difference =
            (near.at - mount.at).norm() + mount.at.norm() * std::abs(std::remainder(near.yaw - mount.yaw, 2 * pi));
        if (difference < least_difference) std::tie(least_difference, best) = std::pair(difference, genes);
    }
    return best;
}

SensorGenes MountRegions::plain_genes(const std::string& sensor, double place) const {
    const Region& region = *region_at(sensor, place).first;
    return {place, 0.5, share_nearest(region.turn, 0), share_nearest(region.tilt, 0)};
}

}  // namespace simrob::host::search
