#include "io/maps/map_walls.hpp"

#include <fmt/format.h>

namespace simrob::host {
namespace {

/// Calls `visit(first, end, value)` for each stretch of equal values other than 0 among `count`.
template <typename ValueAt, typename Visit>
void for_each_run(int count, const ValueAt& value_at, const Visit& visit) {
    int first = 0;
    int current = 0;
    for (int i = 0; i <= count; ++i) {
        const int value = i < count ? value_at(i) : 0;
        if (value == current) continue;
        if (current != 0) visit(first, i, current);
        first = i;
        current = value;
    }
}

/// A rectangle between two opposite corners. It is flat along the axis of its normal.
struct WallFace {
    Eigen::Vector3i low;
    Eigen::Vector3i high;
    int axis;
    int side;  ///< the sign of the normal
};

class WallFinder {
public:
    WallFinder(const OccupancyMap& map, const Location& asked_at) : map_(map), asked_at_(asked_at) {}

    std::vector<WallFace> find() {
        for (int y = 0; y <= map_.height; ++y) {
            for_each_run(
                map_.width, [&](int x) { return wall_at(x, y - 1) - wall_at(x, y); },
                [&](int first, int end, int side) {
                    add({{first, y, 0}, {end, y, 1}, 1, side});
                });
        }
        for (int x = 0; x <= map_.width; ++x) {
            for_each_run(
                map_.height, [&](int y) { return wall_at(x - 1, y) - wall_at(x, y); },
                [&](int first, int end, int side) {
                    add({{x, first, 0}, {x, end, 1}, 0, side});
                });
        }
        find_tops();
        return std::move(faces_);
    }

private:
    int wall_at(int x, int y) const { return map_.at(x, y) != OccupancyMap::Cell::free ? 1 : 0; }

    void add(const WallFace& face) {
        if (2 * faces_.size() >= most_triangles) {
            throw InputError(asked_at_, fmt::format("this map's walls take more than the limit of {} triangles; remove "
                                                    "the noise (isolated pixels) from the image, or scale it down",
                                                    most_triangles));
        }
        faces_.push_back(face);
    }

    /// A stretch of wall that repeats the one in the row below makes that one's top longer.
    void find_tops() {
        std::vector<std::size_t> last_top_from(map_.width, 0);  // face 0 is a side, and so never matches
        for (int y = 0; y < map_.height; ++y) {
            const auto cover = [&](int first, int end, int /*value*/) {
                if (WallFace& below = faces_[last_top_from[first]];
                    below.axis == 2 && below.high == Eigen::Vector3i(end, y, 1)) {
                    ++below.high.y();
                    return;
                }
                last_top_from[first] = faces_.size();
                add({{first, y, 1}, {end, y + 1, 1}, 2, 1});
            };
            for_each_run(
                map_.width, [&](int x) { return wall_at(x, y); }, cover);
        }
    }

    const OccupancyMap& map_;
    const Location& asked_at_;
    std::vector<WallFace> faces_;
};

void append_face(const WallFace& face, MeshPart& part) {
    const int across = (face.axis + (face.side > 0 ? 1 : 2)) % 3;
    const int along = 3 - face.axis - across;
    Vertex vertex{};
    vertex.normal[face.axis] = static_cast<float>(face.side);
    vertex.position[face.axis] = static_cast<float>(face.low[face.axis]);

    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    for (int corner = 0; corner < 4; ++corner) {
        vertex.position[across] = static_cast<float>((corner == 1 || corner == 2 ? face.high : face.low)[across]);
        vertex.position[along] = static_cast<float>((corner >= 2 ? face.high : face.low)[along]);
        part.vertices.push_back(vertex);
    }
    part.triangles.push_back({first, first + 1, first + 2});
    part.triangles.push_back({first, first + 2, first + 3});
}

}  // namespace

Mesh build_walls(const OccupancyMap& map, const Location& asked_at) {
    Mesh mesh;
    mesh.parts = {{"sides", 0}, {"tops", 1}};
    mesh.materials = {{.name = "paint", .diffuse = {0.86F, 0.85F, 0.8F}},
                      {.name = "top", .diffuse = {0.3F, 0.34F, 0.4F}}};
    mesh.bounds = Bounds(Vec3::Zero(), Vec3(map.width, map.height, 1));
    for (const WallFace& face : WallFinder(map, asked_at).find()) {
        append_face(face, mesh.parts[face.axis == 2 ? 1 : 0]);
    }
    return mesh;
}

}  // namespace simrob::host
