#include "formats/figure_reader.hpp"

#include <array>
#include <charconv>

namespace simrob {
namespace {

constexpr NumberRule solid_size = rule::length.at_least(1e-4);

Vec3 read_triple(const Value& value, const NumberRule& rule) {
    return Vec3(read_numbers(value, 3, rule, "[along x, along y, along z]").data());
}

Shape read_cylinder(const Value& value) {
    Fields fields(value);
    const double radius = fields.number("radius", solid_size);
    const double height = fields.number("height", solid_size);
    fields.finish();
    return Shape::cylinder(radius, height);
}

std::optional<UpAxis> read_up_axis(const Value* up) {
    if (up == nullptr) return std::nullopt;
    const std::string axis = lower_case(up->as_text());
    if (axis != "y" && axis != "z") up->fail_expecting("y or z");
    return axis == "y" ? UpAxis::y : UpAxis::z;
}

struct NamedColour {
    std::string_view name;
    std::string_view code;
};

constexpr auto named_colours = std::to_array<NamedColour>({
    {"black", "#202124"},
    {"grey", "#8a8d91"},
    {"gray", "#8a8d91"},
    {"silver", "#c3c7cc"},
    {"white", "#f2f2ef"},
    {"red", "#c62828"},
    {"orange", "#ef7c1b"},
    {"yellow", "#f2c52b"},
    {"green", "#2e8b4f"},
    {"teal", "#1f8f94"},
    {"blue", "#2563b8"},
    {"purple", "#7444a8"},
    {"brown", "#80573a"},
});

}  // namespace

std::optional<Shape> read_shape(Fields& fields) {
    std::optional<Shape> shape;
    const auto keep = [&](const Value& source, const Shape& read) {
        if (shape) source.fail("one item cannot be two shapes; make it two items");
        shape = read;
    };
    if (const Value* box = fields.optional("box")) keep(*box, Shape::box(read_triple(*box, solid_size)));
    if (const Value* cylinder = fields.optional("cylinder")) keep(*cylinder, read_cylinder(*cylinder));
    if (const Value* sphere = fields.optional("sphere")) keep(*sphere, Shape::sphere(solid_size.read(*sphere)));
    return shape;
}

std::optional<Figure> read_mesh_figure(Fields& fields, Library& library) {
    const Value* name = fields.optional("mesh");
    if (name == nullptr) return std::nullopt;
    Figure figure;
    figure.mesh = library.mesh(*name, read_up_axis(fields.optional("up")));

    const Value* scale = fields.optional("scale");
    if (const Value* size = fields.optional("size")) {
        if (scale != nullptr) size->fail("`size` sets the scale; remove either it or `scale`");
        figure.mesh_scale = read_triple(*size, solid_size).cwiseQuotient(2 * figure.envelope().shape.half_size);
    } else if (scale != nullptr) {
        const NumberRule factor = rule::number.positive();
        figure.mesh_scale = scale->is_list() ? read_triple(*scale, rule::number) : Vec3::Constant(factor.read(*scale));
        if (figure.mesh_scale.cwiseAbs().minCoeff() < factor.least)
            scale->fail("a factor cannot be 0; write 1 for no change");
    }
    const Bounds extent = figure.envelope().bounds();
    if (std::max(-extent.min().minCoeff(), extent.max().maxCoeff()) > rule::length.most) {
        name->fail("this mesh reaches more than 1000 km from its origin; give it a smaller `scale`");
    }
    return figure;
}

std::optional<int> read_landmark(Fields& fields) {
    const Value* id = fields.optional("landmark");
    return id != nullptr ? std::optional(rule::number.at_least(0).read_whole(*id)) : std::nullopt;
}

Colour parse_colour(const Value& value) {
    if (value.is_list()) {
        const std::vector<double> rgb = read_numbers(value, 3, rule::number.between(0, 1), "[red, green, blue]");
        return {static_cast<float>(rgb[0]), static_cast<float>(rgb[1]), static_cast<float>(rgb[2])};
    }
    const std::string_view code =
        value.as_text().starts_with('#') ? value.text : find_kind(named_colours, value, "colour").code;
    unsigned rgb = 0;
    const char* const end = code.data() + code.size();
    if (code.size() != 7 || std::from_chars(code.data() + 1, end, rgb, 16).ptr != end) {
        value.fail_expecting("six hexadecimal digits, as in \"#ff8000\"");
    }
    const auto channel = [&](unsigned shift) { return static_cast<float>((rgb >> shift) & 0xffU) / 255; };
    return {channel(16), channel(8), channel(0)};
}

std::optional<Colour> read_colour(Fields& fields) {
    const Value* colour = fields.optional(fields.mapping().find("color") != nullptr ? "color" : "colour");
    return colour != nullptr ? std::optional(parse_colour(*colour)) : std::nullopt;
}

}  // namespace simrob
