#include "core/rendering/rendering.hpp"

#include <algorithm>

#include "core/rendering/shading.hpp"

namespace simrob::host {
namespace {

/// Calls `visit(packet, pixels)` with a ray through the middle of each pixel of a tile, and each active one's pixel.
void for_each_tile(const RayScene& scene, const Lens& lens, const auto& visit) {
    constexpr int tile_width = 4;
    RayPacket packet;  // each visit leaves it with no active ray
    for (int top = 0; top < lens.height(); top += RayPacket::size / tile_width) {
        for (int left = 0; left < lens.width(); left += tile_width) {
            std::array<std::optional<std::size_t>, RayPacket::size> pixels;
            for (std::size_t i = 0; i < RayPacket::size; ++i) {
                const int column = left + static_cast<int>(i % tile_width);
                const int row = top + static_cast<int>(i / tile_width);
                if (column >= lens.width() || row >= lens.height()) continue;
                scene.aim(packet, i, lens.slope(column, row, 0.5F, 0.5F));
                pixels[i] = static_cast<std::size_t>(row) * lens.width() + column;
            }
            visit(packet, pixels);
        }
    }
}

bool have_edge_between(const Shade& one, const Shade& other) {
    constexpr float least_contrast = 0.08F;
    const bool is_within_texture =
        one.texture != nullptr && one.texture == other.texture && one.is_sunlit == other.is_sunlit;
    return !is_within_texture && (one.colour - other.colour).abs().maxCoeff() > least_contrast;
}

/// The pixels that lie beside an edge.
std::vector<std::size_t> find_edges(std::span<const Shade> shades, std::size_t width) {
    std::vector<char> is_edge(shades.size());
    for (std::size_t start = 0; start < shades.size(); start += width) {
        for (std::size_t here = start; here < start + width; ++here) {
            if (here > start && have_edge_between(shades[here], shades[here - 1]))
                is_edge[here] = is_edge[here - 1] = 1;
            if (start > 0 && have_edge_between(shades[here], shades[here - width]))
                is_edge[here] = is_edge[here - width] = 1;
        }
    }
    std::vector<std::size_t> edges;
    for (std::size_t pixel = 0; pixel < shades.size(); ++pixel) {
        if (is_edge[pixel] != 0) edges.push_back(pixel);
    }
    return edges;
}

/// The colour of a target at this pixel, or else beside it. Null if none shows it, or a shadow's edge crosses it there.
const Rgb* colour_nearby(std::span<const Shade> shades, std::size_t pixel, std::size_t width, std::uint64_t target) {
    const Shade* found = nullptr;
    const std::size_t column = pixel % width;
    for (const std::size_t other :
         {pixel, pixel - (column > 0 ? 1 : 0), pixel + (column + 1 < width ? 1 : 0), pixel - width, pixel + width}) {
        if (other >= shades.size() || shades[other].target != target) continue;
        if (found != nullptr && found->is_sunlit != shades[other].is_sunlit) return nullptr;
        if (found == nullptr) found = &shades[other];
    }
    return found != nullptr ? &found->colour : nullptr;
}

/// Each gets four more rays. With the first, no two of the five share a row or a column.
void smooth_edges(const RayScene& scene, const Lens& lens, Shader& shader, std::span<const Shade> shades,
                  std::span<float> colours) {
    constexpr std::array<std::array<float, 2>, 4> places{{{0.1F, 0.7F}, {0.3F, 0.1F}, {0.7F, 0.9F}, {0.9F, 0.3F}}};
    const std::vector<std::size_t> edges = find_edges(shades, lens.width());
    RayPacket packet;
    for (std::size_t first = 0; first < edges.size(); first += RayPacket::size / places.size()) {
        const std::size_t rays = std::min(RayPacket::size, places.size() * (edges.size() - first));
        const auto pixel_of = [&](std::size_t ray) { return edges[first + ray / places.size()]; };
        for (std::size_t i = 0; i < rays; ++i) {
            const auto pixel = static_cast<int>(pixel_of(i));
            const auto [across, down] = places.at(i % places.size());
            scene.aim(packet, i, lens.slope(pixel % lens.width(), pixel / lens.width(), across, down));
        }
        scene.trace(packet);
        std::array<const Rgb*, RayPacket::size> known{};
        for (std::size_t i = 0; i < rays; ++i) {
            known[i] = colour_nearby(shades, pixel_of(i), lens.width(), packet.target(i));
            if (known[i] != nullptr) packet.is_active[i] = 0;
        }
        const std::array fresh = shader.shade(packet, lens.pixel_angle() / 2);
        for (std::size_t i = 0; i < rays; i += places.size()) {
            Rgb sum = shades[pixel_of(i)].colour;
            for (std::size_t k = i; k < i + places.size(); ++k) {
                sum += known[k] != nullptr ? *known[k] : fresh[k].colour;
            }
            Eigen::Array3f::Map(&colours[3 * pixel_of(i)]) = sum.head<3>() / 5;
        }
    }
}

}  // namespace

void render_colours(const Shot& shot, std::span<float> colours) {
    const RayScene scene(shot);
    Shader shader(shot, scene);
    thread_local std::vector<Shade> shades;
    shades.resize(colours.size() / 3);
    for_each_tile(scene, shot.lens, [&](RayPacket& packet, const auto& pixels) {
        scene.trace(packet);
        const std::array found = shader.shade(packet, shot.lens.pixel_angle());
        for (std::size_t i = 0; i < RayPacket::size; ++i) {
            if (!pixels[i]) continue;
            shades[*pixels[i]] = found[i];
            Eigen::Array3f::Map(&colours[3 * *pixels[i]]) = found[i].colour.template head<3>();
        }
    });
    smooth_edges(scene, shot.lens, shader, shades, colours);
}

void render_depths(const Shot& shot, std::span<float> depths) {
    const RayScene scene(shot);
    for_each_tile(scene, shot.lens, [&](RayPacket& packet, const auto& pixels) {
        while (packet.is_active != decltype(packet.is_active){}) {
            scene.trace(packet);
            for (std::size_t i = 0; i < RayPacket::size; ++i) {
                if (packet.is_active[i] == 0 || !pixels[i]) continue;
                if (packet.query.hit.geomID[i] == TracedMesh::clear) {
                    packet.pass_through(i);
                    continue;
                }
                depths[*pixels[i]] = packet.has_hit(i) || packet.meets_ground[i] ? packet.length(i) : HUGE_VALF;
                packet.is_active[i] = 0;
            }
        }
    });
}

}  // namespace simrob::host
