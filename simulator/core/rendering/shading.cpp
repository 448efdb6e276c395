#include "core/rendering/shading.hpp"

#include <algorithm>

#include "core/rendering/appearance.hpp"

namespace simrob::host {
namespace {

Rgb rgb_of(const Colour& colour) {
    return {colour[0], colour[1], colour[2], 0};
}

/// Eigen's own is an estimate, which differs between makes of processor.
template <typename Numbers>
Numbers roots_of(const Numbers& numbers) {
    return numbers.unaryExpr([](float number) { return std::sqrt(number); });
}

Rgb sky_along(const Eigen::Vector3f& direction) {
    const Rgb horizon(0.80F, 0.87F, 0.94F, 0);
    const Rgb zenith(0.42F, 0.60F, 0.88F, 0);
    return horizon + std::max(direction.z() / direction.norm(), 0.0F) * (zenith - horizon);
}

void pass_or_stop(RayPacket& packet, std::size_t ray, float opacity) {
    if (opacity < 1) {
        packet.pass_through(ray);
    } else {
        packet.is_active[ray] = 0;
    }
}

}  // namespace

Shader::Shader(const Shot& shot, const RayScene& scene)
    : shot_(shot),
      scene_(scene),
      to_sun_(-shot.scenery.lighting.sun_direction.cast<float>()),
      sun_colour_(rgb_of(shot.scenery.lighting.sun_colour)),
      ground_{rgb_of(shot.world.ground.value_or(Ground()).colour.value_or(default_ground_colour))} {
    constexpr int most_lamps = 8;
    lamps_.reserve(most_lamps);
    for (const Lamp& lamp : shot.scenery.lighting.lamps_near(shot.pose.position, most_lamps)) {
        lamps_.push_back({(lamp.position - shot.pose.position).cast<float>(), lamp.direction.cast<float>(),
                          static_cast<float>(lamp.strength) * Vec3f(lamp.colour.data()),
                          static_cast<float>(1 / std::max(lamp.reach * lamp.reach, 1e-6)),
                          lamp.cone > 0 ? static_cast<float>(std::cos(lamp.cone / 2)) : -2});
    }
}

void Shader::load_triangle(const std::array<unsigned, 3>& id) {
    const auto& [visual, stretch] = scene_.instance(id[0]);
    const auto [number, place] = visual->mesh->places.at(id[1])[id[2]];
    const MeshPart& part = visual->mesh->mesh->parts[number];
    const Vec3f squared_scale = visual->scale.cwiseAbs2().cast<float>();
    std::array<Vec3f, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vertex& vertex = part.vertices[part.triangles[place][i]];
        corners[i] = Vec3f(vertex.position.data());
        triangle_.normals[i] = (stretch * Vec3f(vertex.normal.data()).cwiseQuotient(squared_scale)).normalized();
        triangle_.uv[i] = vertex.uv;
    }
    const Vec3f area = (stretch * (corners[1] - corners[0])).cross(stretch * (corners[2] - corners[0]));
    const auto& [a, b, c] = triangle_.uv;
    const float texture_area = std::abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
    triangle_.id = id;
    triangle_.paint = &visual->paints[number];
    triangle_.face = area.normalized();
    triangle_.is_flat = std::ranges::all_of(triangle_.normals, [&](const Vec3f& normal) {
        const float agreement = std::abs(normal.dot(triangle_.face));
        return agreement > 0.9999F || agreement == 0;
    });
    triangle_.texture_scale = std::sqrt(texture_area / std::max(area.norm(), 1e-20F));
}

Shader::Surface Shader::ground_at(const Vec3f& point) const {
    Surface surface{point, Vec3f::UnitZ(), Vec3f::UnitZ(), ground_.colour, &ground_};
    if (!shot_.marks_metres) return surface;
    const Vec3 place = shot_.pose.position + point.cast<double>();
    if (std::fmod(std::floor(place.x()) + std::floor(place.y()), 2) != 0) surface.colour *= 0.95F;
    return surface;
}

Shader::Surface Shader::surface_at(const RayPacket& packet, std::size_t i, float spread) {
    const Vec3f direction = packet.direction(i);
    const float length = packet.length(i);
    if (!packet.has_hit(i)) return ground_at(length * direction);
    const RTCHit8& hit = packet.query.hit;
    if (const std::array id{hit.instID[0][i], hit.geomID[i], hit.primID[i]}; id != triangle_.id) load_triangle(id);

    // Both sides of a triangle are lit, and a normal that cannot be right gives way to the triangle's own.
    const float facing = triangle_.face.dot(direction);
    const Vec3f face = facing > 0 ? Vec3f(-triangle_.face) : triangle_.face;
    Surface surface{length * direction, face, face, triangle_.paint->colour, triangle_.paint};
    const std::array weights{1 - hit.u[i] - hit.v[i], hit.u[i], hit.v[i]};
    if (!triangle_.is_flat) {
        const auto& [a, b, c] = triangle_.normals;
        const Vec3f smooth = (weights[0] * a + weights[1] * b + weights[2] * c).normalized();
        const float agreement = smooth.dot(face);
        if (std::abs(agreement) > 0.2F) surface.normal = agreement > 0 ? smooth : Vec3f(-smooth);
    }
    if (const MipMap* texture = triangle_.paint->texture) {
        const auto& [a, b, c] = triangle_.uv;
        const auto blend = [&, &a = a, &b = b, &c = c](int k) {
            return weights[0] * a[k] + weights[1] * b[k] + weights[2] * c[k];
        };
        // The side of a square as large as the pixel is there, less what the blending of texels adds.
        const float footprint = 0.6F * length * spread / std::sqrt(std::max(std::abs(facing), 1e-3F));
        surface.colour *= texture->colour_at(blend(0), blend(1), footprint * triangle_.texture_scale);
    }
    return surface;
}

std::array<bool, RayPacket::size> Shader::find_sunlit(const RayPacket& packet,
                                                      const std::array<Surface, RayPacket::size>& surfaces) const {
    alignas(32) std::array<int, RayPacket::size> is_active{};
    RTCRay8 rays{};
    const auto headroom = static_cast<float>(shot_.ceiling - shot_.pose.position.z());
    for (std::size_t i = 0; i < RayPacket::size; ++i) {
        const Surface& surface = surfaces[i];
        if (packet.is_active[i] == 0 || surface.face.dot(to_sun_) <= 0) continue;
        const Vec3f start = surface.point + (2e-4F + 2e-4F * packet.length(i)) * surface.face;  // or it shades itself
        is_active[i] = -1;
        rays.org_x[i] = start.x();
        rays.org_y[i] = start.y();
        rays.org_z[i] = start.z();
        rays.dir_x[i] = embree::as_component(to_sun_.x());
        rays.dir_y[i] = embree::as_component(to_sun_.y());
        rays.dir_z[i] = embree::as_component(to_sun_.z());
        rays.tfar[i] = std::clamp((headroom - start.z()) / std::max(to_sun_.z(), 1e-6F), 0.0F, 1e6F);
        rays.mask[i] = ~0U;
    }
    if (is_active != decltype(is_active){}) scene_.find_shaded(is_active.data(), rays);
    std::array<bool, RayPacket::size> is_sunlit{};
    for (std::size_t i = 0; i < RayPacket::size; ++i) {
        is_sunlit[i] = is_active[i] != 0 && rays.tfar[i] >= 0;
    }
    return is_sunlit;
}

std::array<Rgb, RayPacket::size> Shader::lamp_light(const std::array<Surface, RayPacket::size>& surfaces) const {
    std::array<Rgb, RayPacket::size> light;
    light.fill(Rgb::Zero());
    if (lamps_.empty()) return light;
    std::array<PerRay, 3> points;
    std::array<PerRay, 3> normals;
    for (int i = 0; i < PerRay::RowsAtCompileTime; ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            points[axis][i] = surfaces[i].point[axis];
            normals[axis][i] = surfaces[i].normal[axis];
        }
    }
    std::array<PerRay, 3> sums{PerRay::Zero(), PerRay::Zero(), PerRay::Zero()};
    for (const auto& [place, aim, colour, falloff, cone] : lamps_) {
        const PerRay x = place.x() - points[0];
        const PerRay y = place.y() - points[1];
        const PerRay z = place.z() - points[2];
        const PerRay squared_distance = x * x + y * y + z * z + 1e-9F;
        const PerRay nearness = roots_of(squared_distance).inverse();
        const PerRay in_cone = ((-(x * aim.x() + y * aim.y() + z * aim.z()) * nearness - cone) * 12).max(0).min(1);
        const PerRay facing = ((x * normals[0] + y * normals[1] + z * normals[2]) * nearness).max(0);
        const PerRay share = in_cone * facing / (1 + squared_distance * falloff);
        for (int channel = 0; channel < 3; ++channel) {
            sums[channel] += colour[channel] * share;
        }
    }
    const PerRay dimming = 0.7F / (0.7F + sums[0].max(sums[1]).max(sums[2]));  // so that many cannot dazzle
    for (int i = 0; i < PerRay::RowsAtCompileTime; ++i) {
        light[i] = dimming[i] * Rgb(sums[0][i], sums[1][i], sums[2][i], 0);
    }
    return light;
}

/// Light adds up in linear units. Colours are squared on the way in and rooted on the way out, a cheap sRGB.
Rgb Shader::lit(const Surface& surface, bool is_sunlit, const Rgb& lamp_light) const {
    if (surface.paint->glows) return surface.colour;
    const Rgb sky_light(0.40F, 0.45F, 0.55F, 0);
    const Rgb ground_light(0.27F, 0.25F, 0.22F, 0);
    const Vec3f& normal = surface.normal;
    const float tint = 1 - 0.16F * normal.x() + 0.06F * normal.y();  // so that walls in the shade differ
    Rgb light = tint * (ground_light + (0.5F + 0.5F * normal.z()) * (sky_light - ground_light));
    if (is_sunlit) light += std::max(normal.dot(to_sun_), 0.0F) * sun_colour_;
    const Rgb colour = surface.colour.square() * (light + lamp_light);
    return roots_of<Rgb>(colour * (shot_.exposure / (1 + 0.6F * std::max(colour.maxCoeff() - 0.7F, 0.0F))));
}

std::array<Shade, RayPacket::size> Shader::shade(RayPacket& packet, float spread) {
    constexpr int most_layers = 6;  // of glass
    std::array<Shade, RayPacket::size> shades;
    std::array<float, RayPacket::size> left_over{};
    left_over.fill(1);
    for (int layer = 1; packet.is_active != decltype(packet.is_active){}; ++layer) {
        if (layer > 1) scene_.trace(packet);
        std::array<Surface, RayPacket::size> surfaces;
        for (std::size_t i = 0; i < RayPacket::size; ++i) {
            if (packet.is_active[i] == 0) continue;
            shades[i].target = layer == 1 ? packet.target(i) : 0;
            if (packet.has_hit(i) || packet.meets_ground[i]) {
                surfaces[i] = surface_at(packet, i, spread);
                continue;
            }
            shades[i].colour += left_over[i] * std::sqrt(shot_.exposure) * sky_along(packet.direction(i));
            packet.is_active[i] = 0;
        }
        const std::array is_sunlit = find_sunlit(packet, surfaces);
        const std::array from_lamps = lamp_light(surfaces);
        const float least_opacity = layer < most_layers ? 0 : 1;
        for (std::size_t i = 0; i < RayPacket::size; ++i) {
            if (packet.is_active[i] == 0) continue;
            const Paint& paint = *surfaces[i].paint;
            const float opacity = std::max(paint.opacity, least_opacity);
            shades[i].colour += left_over[i] * opacity * lit(surfaces[i], is_sunlit[i], from_lamps[i]);
            shades[i].texture = paint.texture != nullptr ? &paint : nullptr;
            shades[i].is_sunlit = is_sunlit[i];
            left_over[i] *= 1 - opacity;
            pass_or_stop(packet, i, opacity);
        }
    }
    return shades;
}

}  // namespace simrob::host
