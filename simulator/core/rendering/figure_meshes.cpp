#include "core/rendering/figure_meshes.hpp"

#include <cmath>

namespace simrob::host {
namespace {

/// A level ellipse. Metres.
struct Section {
    double z;
    double x = 0;  ///< of its centre
    double half_depth = 0;
    double half_width = 0;
};

/// A closed, smooth skin over sections, from the lowest to the highest. The first and the last are points.
struct Loft {
    std::vector<Section> sections;
    std::uint32_t sides = 8;
    double y = 0;
};

/// Four sides, and every second section.
Loft coarsened(const Loft& loft) {
    Loft coarse{{}, 4, loft.y};
    const std::size_t count = loft.sections.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (i % 2 == 1 || i == 0 || i + 2 >= count) coarse.sections.push_back(loft.sections[i]);
    }
    return coarse;
}

void append_loft(const Loft& loft, Mesh& mesh) {
    const std::uint32_t sides = loft.sides;
    const double widening = sides == 4 ? 1.25 : 1;  // a square inside the ellipse would look too thin
    std::vector<Vec3> points;
    for (const Section& section : loft.sections) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = 2 * pi * (side + 0.5) / sides;
            points.emplace_back(section.x + widening * section.half_depth * std::cos(angle),
                                loft.y + widening * section.half_width * std::sin(angle), section.z);
        }
    }
    MeshPart& part = mesh.parts.front();
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    std::vector<Vec3> normals(points.size(), Vec3::Zero());
    const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const Vec3 area = (points[b] - points[a]).cross(points[c] - points[a]);
        if (area.norm() < 1e-12) return;
        part.triangles.push_back({first + a, first + b, first + c});
        for (const std::uint32_t corner : {a, b, c}) {
            normals[corner] += area.normalized();
        }
    };
    for (std::uint32_t here = 0; here + sides < points.size(); ++here) {
        const std::uint32_t next = here - here % sides + (here + 1) % sides;
        add_triangle(here, next, next + sides);
        add_triangle(here, next + sides, here + sides);
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        part.vertices.push_back(vertex_at(points[i], normals[i].normalized()));
        mesh.bounds.extend(points[i]);
    }
}

/// A small lump, such as an eye.
Loft lump(const Vec3& centre, const Vec3& half_size) {
    const auto section = [&](double height) {
        return Section{centre.z() + height * half_size.z(), centre.x(), half_size.x(), half_size.y()};
    };
    return {{{centre.z() - half_size.z(), centre.x()},
             section(-0.5),
             section(0.5),
             {centre.z() + half_size.z(), centre.x()}},
            6,
            centre.y()};
}

FigureMeshes make_figure_meshes(FigureDetail detail) {
    const bool is_fine = detail == FigureDetail::fine;
    // A coarse part has only its first loft.
    const auto part = [&](const std::vector<Loft>& lofts) {
        Mesh mesh{.parts = {MeshPart()}, .materials = {Material()}};
        for (const Loft& loft : is_fine ? lofts : std::vector{coarsened(lofts.front())}) {
            append_loft(loft, mesh);
        }
        return std::make_shared<const Mesh>(std::move(mesh));
    };
    // The hair sinks into the head at the front, which leaves the face free.
    const auto hair = [&](std::vector<Section> sections) {
        sections.insert(
            sections.end(),
            {{-0.105, -0.022, 0.098, 0.094}, {-0.062, 0, 0.108, 0.092}, {-0.018, -0.004, 0.076, 0.066}, {0, -0.005}});
        return part({{sections, 10}});
    };
    return {
        .thigh =
            part({{{{-0.465}, {-0.425, 0, 0.062, 0.06}, {-0.16, 0, 0.084, 0.08}, {0.01, 0, 0.086, 0.084}, {0.07}}}}),
        .shin =
            part({{{{-0.41}, {-0.405, 0, 0.046, 0.044}, {-0.13, -0.006, 0.062, 0.058}, {0, 0, 0.06, 0.058}, {0.04}}}}),
        .shoe = part({{{{-0.07, 0.045},
                        {-0.07, 0.045, 0.13, 0.052},
                        {-0.03, 0.04, 0.122, 0.05},
                        {0.02, 0, 0.052, 0.042},
                        {0.03}}}}),
        .upper_arm =
            part({{{{-0.31}, {-0.285, 0, 0.044, 0.042}, {-0.1, 0, 0.054, 0.05}, {0.01, 0, 0.055, 0.052}, {0.045}}}}),
        .forearm = part({{{{-0.25}, {-0.24, 0, 0.03, 0.027}, {0, 0, 0.041, 0.039}, {0.03}}}}),
        .hand = part({{{{-0.135}, {-0.1, 0.004, 0.036, 0.02}, {-0.035, 0.004, 0.042, 0.024}, {0.02}}, 6}}),
        .hips = part({{{{-0.085}, {-0.04, 0, 0.102, 0.166}, {0.09, 0, 0.102, 0.158}, {0.1}}, 10}}),
        .chest = part({{{{0.04},
                         {0.045, 0, 0.116, 0.174},
                         {0.2, 0.002, 0.108, 0.16},
                         {0.39, 0.008, 0.122, 0.184},
                         {0.5, 0, 0.096, 0.198},
                         {0.555, -0.004, 0.066, 0.12},
                         {0.575}},
                        10}}),
        .head = part({{{{-0.25, 0.03},
                        {-0.228, 0.022, 0.062, 0.052},
                        {-0.18, 0.008, 0.092, 0.076},
                        {-0.115, 0.004, 0.098, 0.082},
                        {-0.06, 0.002, 0.09, 0.076},
                        {-0.02}},
                       10},
                      {{{-0.3}, {-0.295, -0.006, 0.05, 0.05}, {-0.2, -0.006, 0.046, 0.046}, {-0.19}}, 6},
                      lump({0.098, 0, -0.156}, {0.016, 0.013, 0.022}),
                      lump({0, 0.082, -0.145}, {0.014, 0.009, 0.024}),
                      lump({0, -0.082, -0.145}, {0.014, 0.009, 0.024})}),
        .short_hair = hair({{-0.2, -0.04}, {-0.18, -0.04, 0.06, 0.066}}),
        .long_hair = hair({{-0.31, -0.06}, {-0.29, -0.055, 0.062, 0.098}, {-0.19, -0.036, 0.084, 0.1}}),
        .eyes = part(
            {lump({0.09, 0.034, -0.128}, {0.008, 0.012, 0.012}), lump({0.09, -0.034, -0.128}, {0.008, 0.012, 0.012})}),
        .mouth = part({lump({0.084, 0, -0.198}, {0.009, 0.025, 0.006})})};
}

}  // namespace

const FigureMeshes& figure_meshes(FigureDetail detail) {
    static const FigureMeshes fine = make_figure_meshes(FigureDetail::fine);
    static const FigureMeshes coarse = make_figure_meshes(FigureDetail::coarse);
    return detail == FigureDetail::fine ? fine : coarse;
}

}  // namespace simrob::host
