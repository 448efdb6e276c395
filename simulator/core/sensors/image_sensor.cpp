#include "core/sensors/image_sensor.hpp"

namespace simrob::host {
namespace {

Vec2 read_pixel_pair(const Value& value, const NumberRule& rule, std::string_view form) {
    return Vec2(read_numbers(value, 2, rule, form).data());
}

Intrinsics read_intrinsics(Fields& fields) {
    const NumberRule side = rule::number.between(1, 4096);
    const int width = fields.whole_number("width", side, 160);
    const double aspect = fields.number("aspect", rule::number.between(1.0 / 4096, 4096), 4.0 / 3);
    const int height =
        fields.whole_number("height", side, static_cast<int>(std::clamp(width / aspect + 1e-9, 1.0, 4096.0)));
    if (const Value* given = fields.optional("resolution"); given != nullptr && given->is_list())
        given->fail("for the size in pixels, write `width` and `height`");
    Intrinsics intrinsics = Intrinsics::pinhole(
        width, height, fields.number("fov", rule::angle.between(degree / 10, 170 * degree), 60 * degree));
    if (const Value* given = fields.optional("focal_length")) {
        const NumberRule pixels = rule::number.between(width / 23.0, 1e6);
        intrinsics.focal_length = given->is_list() ? read_pixel_pair(*given, pixels, "[fx, fy], in pixels")
                                                   : Vec2::Constant(pixels.read(*given));
    }
    if (const Value* given = fields.optional("principal_point"))
        intrinsics.centre =
            read_pixel_pair(*given, rule::number.between(0, std::max(width, height)), "[cx, cy], in pixels");
    if (const Value* given = fields.optional("distortion")) {
        const std::vector<Value> terms = given->is_list() ? given->children : std::vector{*given};
        if (terms.size() > intrinsics.distortion.size())
            given->fail_expecting("at most five numbers: [k1, k2, p1, p2, k3]");
        std::ranges::transform(terms, intrinsics.distortion.begin(),
                               [](const Value& term) { return rule::number.read(term); });
    }
    return intrinsics;
}

}  // namespace

ImageSensor::ImageSensor(Fields& fields, std::size_t channels, bool is_float)
    : sees_self_(fields.flag("sees_self", true)) {
    const Intrinsics intrinsics = read_intrinsics(fields);
    std::optional<Lens> lens = Lens::of(intrinsics);
    if (!lens)
        fields.required("distortion")
            .fail(
                "this distortion is so strong that it folds the corners of the picture over; give smaller values, or a "
                "narrower `fov`");
    lens_ = std::make_shared<const Lens>(std::move(*lens));

    const auto& [width, height, focal_length, centre, distortion] = intrinsics;
    spec.image = {static_cast<std::size_t>(width), static_cast<std::size_t>(height), channels, is_float};
    spec.field_of_view =
        std::atan(lens_->slope(width - 1, height / 2, 1, 0).x()) - std::atan(lens_->slope(0, height / 2, 0, 0).x());
    if (distortion == std::array<double, 5>{} && centre.x() == (width - 1) / 2.0)
        spec.field_of_view = 2 * std::atan(width / 2.0 / focal_length.x());  // the same, in double precision
    const auto [k1, k2, p1, p2, k3] = distortion;
    spec.properties = {{"width", 1.0 * width},
                       {"height", 1.0 * height},
                       {"fx", focal_length.x()},
                       {"fy", focal_length.y()},
                       {"cx", centre.x()},
                       {"cy", centre.y()},
                       {"k1", k1},
                       {"k2", k2},
                       {"p1", p1},
                       {"p2", p2},
                       {"k3", k3}};
}

Shot ImageSensor::shot_from(const View& view, Snapshot& now) const {
    const WorldState& world_state = view.scene.world_state;
    now = world_state.poses_at(view.scene.time);
    now.population = view.scene.population_state();
    return {.world = world_state.scenario().world,
            .scenery = *world_state.model->scenery,
            .now = now,
            .lens = *lens_,
            .pose = view.pose,
            .carrier = &view.vehicle - world_state.vehicles.data(),
            .sees_carrier = sees_self_};
}

}  // namespace simrob::host
