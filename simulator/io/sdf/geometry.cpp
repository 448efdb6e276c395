#include "io/sdf/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/model/shape_mesh.hpp"
#include "io/maps/grey_image.hpp"
#include "io/meshes/polygon.hpp"
#include "io/scenario/geom_reader.hpp"

namespace simrob::host::sdf {
namespace {

Geom geom_of(MeshPart part, Material material = {}) {
    auto mesh = std::make_shared<Mesh>(Mesh{{std::move(part)}, {std::move(material)}});
    for (const Vertex& vertex : mesh->parts.front().vertices) {
        mesh->bounds.extend(Eigen::Vector3f(vertex.position.data()).cast<double>());
    }
    return {.mesh = mesh};
}

Geom read_cone(const XmlNode& cone) {
    MeshPart part = mesh_of({.shape = Shape::cylinder(1, 2)}).parts.front();
    for (Vertex& vertex : part.vertices) {
        if (vertex.position[2] > 0) vertex.position = {0, 0, 1};
        vertex.normal = {};
    }
    Geom geom = geom_of(std::move(part));
    geom.mesh_scale = {cone["radius"].number(0.5), cone["radius"].number(0.5), cone["length"].number(1) / 2};
    return geom;
}

/// A prism that stands on z = 0.
Geom read_polyline(const XmlNode& polyline) {
    std::vector<Vec3> points;
    for (const XmlNode& point : polyline.children("point")) {
        const std::vector<double> xy = point.numbers();
        if (xy.size() != 2) point.fail("expected x and y");
        points.emplace_back(xy[0], xy[1], 0);
    }
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (points.size() < 3 || points.size() > meshes::most_concave_corners)
        polyline.fail(fmt::format("give it from 3 to {} points", meshes::most_concave_corners));
    const auto count = static_cast<std::uint32_t>(points.size());
    double area = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        area += points[i].cross(points[(i + 1) % count]).z();
    }
    if (area < 0) std::ranges::reverse(points);

    MeshPart part;
    for (const double z : {0.0, polyline["height"].number(1)}) {
        for (const Vec3& point : points) {
            part.vertices.push_back(vertex_at(point + z * Vec3::UnitZ(), Vec3::Zero(), point.head<2>()));
        }
    }
    std::vector<std::uint32_t> ring(count);
    std::iota(ring.rbegin(), ring.rend(), 0);
    meshes::add_polygon(part, ring);
    std::iota(ring.begin(), ring.end(), count);
    meshes::add_polygon(part, ring);
    for (std::uint32_t i = 0, next = 1; i < count; ++i, next = (i + 1) % count) {
        part.triangles.insert(part.triangles.end(), {{i, next, count + next}, {i, count + next, count + i}});
    }
    return geom_of(std::move(part));
}

/// As in Gazebo, the brightest pixel is at the full height, and the image's top row is at the greatest y.
Geom read_height_map(const XmlNode& map, ModelImport& import) {
    const std::filesystem::path path = import.finder.find(map["uri"].text(), map.location());
    if (!is_image_file(path))
        map.fail("SimRob reads heights from an image; convert this with: gdal_translate -of PNG -scale");
    const GreyImage image =
        decode_grey_image(import.assets.files().read(path, map.location()), Location::in_file(path));
    if (std::min(image.width, image.height) < 2) map.fail("its image needs at least 2 x 2 pixels");
    constexpr int most_cells = 512;  // a side
    const int columns = std::min(image.width - 1, most_cells);
    const int rows = std::min(image.height - 1, most_cells);
    if (columns + 1 < image.width || rows + 1 < image.height)
        import.assets.omit(map.location(),
                           fmt::format("the detail of a height map beyond {0} x {0} cells", most_cells));

    const Vec3 size = map["size"].vector(Vec3::Ones());
    const double brightest = std::max<int>(std::ranges::max(image.brightness), 1);
    const auto point_at = [&](int column, int row) {
        const Vec2 share(std::clamp(1.0 * column / columns, 0.0, 1.0), std::clamp(1.0 * row / rows, 0.0, 1.0));
        const long pixel = std::lround((1 - share.y()) * (image.height - 1)) * image.width +
                           std::lround(share.x() * (image.width - 1));
        return Vec3(Vec3(share.x() - 0.5, share.y() - 0.5, image.brightness[pixel] / brightest).cwiseProduct(size));
    };
    const double tile = std::max(map["texture/size"].number(10), 1e-3);  // m
    MeshPart part;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const Vec3 point = point_at(column, row);
            const Vec3 normal = (point_at(column + 1, row) - point_at(column - 1, row))
                                    .cross(point_at(column, row + 1) - point_at(column, row - 1));
            const auto here = static_cast<std::uint32_t>(part.vertices.size());
            part.vertices.push_back(vertex_at(point, normal.normalized(), point.head<2>() / tile));
            const std::uint32_t below = here - columns - 1;
            if (row > 0 && column > 0)
                part.triangles.insert(part.triangles.end(), {{below - 1, below, here}, {below - 1, here, here - 1}});
        }
    }
    Material ground{.diffuse = {0.5F, 0.55F, 0.38F}};
    if (const auto texture = import.finder.seek(map["texture/diffuse"].text(), map.location()))
        ground = {.diffuse = {1, 1, 1}, .texture = *texture};
    Geom geom = geom_of(std::move(part), ground);
    geom.pose.position = map["pos"].vector(Vec3::Zero());
    return geom;
}

UrdfSolid read_mesh(const XmlNode& mesh, ModelImport& import) {
    UrdfSolid solid{{},
                    import.finder.find(mesh["uri"].text(), mesh.location()),
                    mesh["submesh/name"].text(),
                    mesh["submesh/center"].flag(false)};
    solid.geom.mesh =
        import.assets.mesh(Value::scalar(solid.mesh_file.string(), mesh.location()), urdf_up_axis(solid.mesh_file));
    solid.geom.mesh_scale = mesh["scale"].vector(Vec3::Ones());
    check_mesh_reach(*solid.geom.mesh, solid.geom.mesh_scale, mesh.location());
    if (!solid.mesh_part.empty())
        solid.geom.mesh = import.assets.mesh_part(
            solid.geom.mesh, Value::scalar(solid.mesh_part, mesh.location(), "submesh"), solid.is_centred);
    return solid;
}

Geom read_plane(const XmlNode& plane) {
    constexpr double thickness = 0.02;  // m
    std::vector<double> size = plane["size"].numbers();
    size.resize(2, 100);
    const Vec3 normal = plane["normal"].vector(Vec3::UnitZ()).normalized();
    return {{-thickness / 2 * normal, Eigen::Quaterniond::FromTwoVectors(Vec3::UnitZ(), normal).toRotationMatrix()},
            Shape::box({size[0], size[1], thickness})};
}

std::vector<UrdfSolid> read_shapes(const XmlNode& shape, ModelImport& import) {
    const std::string tag = shape.tag();
    const auto radius = [&] { return shape["radius"].number(tag == "capsule" ? 0.5 : 1); };
    const auto length = [&] { return shape["length"].number(1); };
    if (tag == "box") return {{{.shape = Shape::box(shape["size"].vector(Vec3::Ones()))}}};
    if (tag == "cylinder") return {{{.shape = Shape::cylinder(radius(), length())}}};
    if (tag == "sphere") return {{{.shape = Shape::sphere(radius())}}};
    if (tag == "capsule") {
        return {{{.shape = Shape::cylinder(radius(), length())}},
                {{{Vec3(0, 0, length() / 2)}, Shape::sphere(radius())}},
                {{{Vec3(0, 0, -length() / 2)}, Shape::sphere(radius())}}};
    }
    if (tag == "ellipsoid") {
        return {{{.mesh = std::make_shared<const Mesh>(mesh_of({.shape = Shape::sphere(1)})),
                  .mesh_scale = shape["radii"].vector(Vec3::Ones())}}};
    }
    if (tag == "cone") return {{read_cone(shape)}};
    if (tag == "plane") return {{read_plane(shape)}};
    if (tag == "polyline") return {{read_polyline(shape)}};
    if (tag == "heightmap") return {{read_height_map(shape, import)}};
    if (tag == "mesh") return {read_mesh(shape, import)};
    if (tag != "empty") import.assets.omit(shape.location(), fmt::format("a shape of the kind <{}>", tag));
    return {};
}

void stretch(Geom& geom, const Vec3& scale) {
    geom.pose.position.array() *= scale.array();
    if (geom.mesh) {
        geom.mesh_scale.array() *= scale.array();
    } else if (geom.shape.kind == Shape::Kind::box) {
        geom.shape.half_size.array() *= scale.array();
    } else if (geom.shape.kind == Shape::Kind::cylinder) {
        geom.shape =
            Shape::cylinder(geom.shape.radius() * scale.head<2>().maxCoeff(), 2 * geom.shape.half_size.z() * scale.z());
    } else {
        geom.shape = Shape::sphere(geom.shape.radius() * scale.maxCoeff());
    }
}

}  // namespace

std::vector<UrdfSolid> read_solids(const Part& part, const Vec3& scale, ModelImport& import) {
    std::vector<UrdfSolid> solids;
    for (const XmlNode& shape : part.element["geometry"].children()) {
        for (UrdfSolid& solid : read_shapes(shape, import)) {
            solid.geom.pose = part.pose * solid.geom.pose;
            stretch(solid.geom, scale);
            if (has_volume(solid.geom, shape.location())) solids.push_back(std::move(solid));
        }
    }
    return solids;
}

}  // namespace simrob::host::sdf
