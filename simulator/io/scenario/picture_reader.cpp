#include "io/scenario/picture_reader.hpp"

#include <fmt/format.h>
#include <libexif/exif-data.h>

#include "core/model/keyword.hpp"
#include "core/model/shape_mesh.hpp"
#include "io/files/file_source.hpp"
#include "io/scenario/april_tag.hpp"

namespace simrob::host {
namespace {

/// How a photo is stored, against how it should be shown.
struct Orientation {
    bool is_transposed = false;
    bool mirrors_u = false;
    bool mirrors_v = false;

    Vec2 stored_at(Vec2 shown) const {
        if (is_transposed) std::swap(shown.x(), shown.y());
        return {mirrors_u ? 1 - shown.x() : shown.x(), mirrors_v ? 1 - shown.y() : shown.y()};
    }
};

Orientation orientation_of(std::string_view file) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(file.data()),
                                static_cast<unsigned>(file.size())),
        exif_data_unref);
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->size < sizeof(ExifShort)) return {};
    const int code = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    if (code > 8) return {};
    return {code >= 5, code == 2 || code == 3 || code == 5 || code == 6,
            code == 3 || code == 4 || code == 5 || code == 8};
}

/// Returns false, and changes nothing, if no pixel is transparent.
bool fill_transparency(Image& image, const Colour& behind) {
    bool has_any = false;
    for (auto pixel = image.pixels.begin(); pixel != image.pixels.end(); pixel += Image::channels) {
        if (pixel[3] == UINT8_MAX) continue;
        has_any = true;
        const double alpha = std::exchange(pixel[3], UINT8_MAX) / 255.0;
        for (int channel = 0; channel < 3; ++channel) {
            pixel[channel] =
                static_cast<std::uint8_t>(std::lround(std::lerp(255.0 * behind[channel], pixel[channel], alpha)));
        }
    }
    return has_any;
}

/// It faces +z, with the picture's top towards +y.
Mesh sheet_of(const Vec2& size, Material material, const Orientation& orientation = {}) {
    material.diffuse = {1, 1, 1};
    MeshPart part{.name = "picture", .triangles = {{0, 1, 2}, {0, 2, 3}}};
    for (const Vec2& uv : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
        part.vertices.push_back(vertex_at({(uv.x() - 0.5) * size.x(), (uv.y() - 0.5) * size.y(), 0}, Vec3::UnitZ(),
                                          orientation.stored_at(uv)));
    }
    const Vec3 corner(size.x() / 2, size.y() / 2, 0);
    return {{part}, {std::move(material)}, {}, Bounds(-corner, corner)};
}

/// One unit of it is the tag's size.
std::shared_ptr<const Mesh> read_tag_sheet(Fields& fields, AssetCache& assets) {
    const Value& id = fields.required("id");
    const Value* given = fields.optional("family");
    const Value family = given != nullptr ? *given : Value::scalar("tag36h11", id.location);
    return assets.made_mesh(fmt::format("tag {} {}", family.as_text(), id.as_text()), [&] {
        const AprilTag tag = draw_april_tag(family, id);
        return sheet_of(
            Vec2::Constant(1 / tag.measured_share),
            {.name = "tag", .embedded_texture = std::make_shared<const std::string>(encode_png(tag.image))});
    });
}

/// It is one unit wide.
std::shared_ptr<const Mesh> read_picture_sheet(Fields& fields, const Colour& behind, AssetCache& assets) {
    const Value& name = fields.required("file");
    const std::filesystem::path path = name.as_path().lexically_normal();
    return assets.made_mesh(fmt::format("picture {} {} {} {}", path.string(), behind[0], behind[1], behind[2]), [&] {
        auto bytes = std::make_shared<const std::string>(assets.files().read(path, name.location));
        std::optional<Image> image = decode_image(*bytes);
        if (!image)
            name.fail(fmt::format("cannot decode '{}'; save it as PNG or JPEG, at most {} pixels on each side",
                                  name.text, Image::longest_side));
        const Orientation orientation = orientation_of(*bytes);
        if (fill_transparency(*image, behind)) bytes = std::make_shared<const std::string>(encode_png(*image));
        const double height = 1.0 * image->height / image->width;
        return sheet_of({1, orientation.is_transposed ? 1 / height : height},
                        {.name = "picture", .embedded_texture = bytes}, orientation);
    });
}

std::vector<Vec3> read_sides(const Value* given, const Vec3& half_size) {
    if (given == nullptr) {
        Eigen::Index thinnest = 0;
        half_size.minCoeff(&thinnest);
        return {Vec3::Unit(thinnest), -Vec3::Unit(thinnest)};
    }
    if (is_keyword(*given, "all"))
        return {Vec3::UnitX(), Vec3::UnitY(), -Vec3::UnitX(), -Vec3::UnitY(), Vec3::UnitZ(), -Vec3::UnitZ()};
    const std::vector<Value> names = given->is_list() ? given->children : std::vector{*given};
    std::vector<Vec3> sides(names.size());
    std::ranges::transform(names, sides.begin(), read_axis);
    return sides;
}

void read_one(const Value& item, bool is_tag, const PlacedShape& box, const Colour& behind, AssetCache& assets,
              std::vector<Geom>& pictures) {
    Value keys = item;
    if (item.is_scalar()) {
        keys = Value::empty(Value::Kind::map, item.location, item.key);
        keys.put(Value::scalar(item.text, item.location, is_tag ? "id" : "file"));
    }
    Fields fields(keys);
    const std::shared_ptr<const Mesh> sheet =
        is_tag ? read_tag_sheet(fields, assets) : read_picture_sheet(fields, behind, assets);
    const Value* size = fields.optional("size");
    const Value* at = fields.optional("at");
    const Vec2 shift = at != nullptr
                           ? Vec2(read_numbers(*at, 2, rule::length, "[right, up], from the middle of the side").data())
                           : Vec2::Zero();
    const Vec3& half_size = box.shape.half_size;
    for (const Vec3& side : read_sides(fields.optional("side"), half_size)) {
        Mat3 axes;  // right, up and out
        const Vec3 right = side.z() != 0 ? Vec3::UnitX() : Vec3::UnitZ().cross(side);
        axes << right, side.cross(right), side;
        const Vec3 half = (axes.transpose() * half_size).cwiseAbs();
        Vec2 scale = 2 * half.head<2>().cwiseQuotient(sheet->bounds.sizes().head<2>());
        if (is_tag) scale.setConstant(scale.minCoeff());
        if (size != nullptr && size->is_list() && !is_tag) {
            scale = Vec2(read_numbers(*size, 2, rule::length.positive(), "[width, height]").data())
                        .cwiseQuotient(sheet->bounds.sizes().head<2>());
        } else if (size != nullptr) {
            scale.setConstant(rule::length.positive().read(*size));
        }
        if (size != nullptr && scale.minCoeff() > 4 * half.head<2>().maxCoeff())
            size->fail(fmt::format(
                "this is much larger than the side, which is {:.3g} by {:.3g} m; check its unit, as in 16cm",
                2 * half.x(), 2 * half.y()));
        if (at != nullptr && (shift.cwiseAbs() - half.head<2>()).maxCoeff() > 1e-9)
            at->fail(
                fmt::format("this is outside the side, which is {:.3g} by {:.3g} m; measure from the side's middle",
                            2 * half.x(), 2 * half.y()));
        const double lift = 2e-4 * (1 + half.head<2>().maxCoeff());  // so that it does not flicker against the side
        pictures.push_back({.pose = box.pose * Pose{axes * Vec3(shift.x(), shift.y(), half.z() + lift), axes},
                            .mesh = sheet,
                            .mesh_scale = {scale.x(), scale.y(), 1}});
    }
    fields.finish();
}

}  // namespace

std::vector<Geom> read_pictures(Fields& fields, const PlacedShape& box, const std::optional<Colour>& colour,
                                AssetCache& assets) {
    std::vector<Geom> pictures;
    for (const bool is_tag : {false, true}) {
        const Value* given = fields.optional(is_tag ? "tag" : "picture");
        if (given == nullptr) continue;
        for (const Value& item : given->is_list() ? given->children : std::vector{*given}) {
            read_one(item, is_tag, box, colour.value_or(Colour{1, 1, 1}), assets, pictures);
        }
    }
    return pictures;
}

}  // namespace simrob::host
