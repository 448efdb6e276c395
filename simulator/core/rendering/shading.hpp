// The colours that rays see. Surfaces are matt, and lit as in the window: by the sky, a sun that casts shadows, and
// lamps.
#pragma once

#include "core/rendering/ray_scene.hpp"

namespace simrob::host {

struct Shade {
    Rgb colour = Rgb::Zero();
    std::uint64_t target = 0;        ///< as RayPacket gives it; 0 if that is not opaque
    const Paint* texture = nullptr;  ///< the paint that it met, if that is a texture, which is smooth already
    bool is_sunlit = false;
};

class Shader {
public:
    /// Both must outlive it.
    Shader(const Shot& shot, const RayScene& scene);

    /// For each active ray of a packet that has just been traced. `spread` is the angle between neighbours.
    std::array<Shade, RayPacket::size> shade(RayPacket& packet, float spread);

private:
    using Vec3f = Eigen::Vector3f;
    using PerRay = Eigen::Array<float, RayPacket::size, 1>;

    struct NearLamp {
        Vec3f place;  ///< from the eye
        Vec3f aim;
        Vec3f colour;
        float falloff = 0;  ///< 1 / reach^2
        float cone = 0;     ///< the cosine of half of it
    };

    struct Surface {
        Vec3f point = Vec3f::Zero();   ///< from the eye
        Vec3f face;                    ///< the true normal, on the side of the eye
        Vec3f normal = Vec3f::Zero();  ///< the smooth one
        Rgb colour;
        const Paint* paint = nullptr;
    };

    /// What neighbouring rays share.
    struct Triangle {
        std::array<unsigned, 3> id{~0U, ~0U, ~0U};
        const Paint* paint = nullptr;
        Vec3f face;
        std::array<Vec3f, 3> normals;
        bool is_flat = true;
        std::array<std::array<float, 2>, 3> uv{};
        float texture_scale = 0;  ///< units of the texture to a metre
    };

    void load_triangle(const std::array<unsigned, 3>& id);
    Surface surface_at(const RayPacket& packet, std::size_t i, float spread);
    Surface ground_at(const Vec3f& point) const;
    std::array<bool, RayPacket::size> find_sunlit(const RayPacket& packet,
                                                  const std::array<Surface, RayPacket::size>& surfaces) const;
    std::array<Rgb, RayPacket::size> lamp_light(const std::array<Surface, RayPacket::size>& surfaces) const;
    Rgb lit(const Surface& surface, bool is_sunlit, const Rgb& lamp_light) const;

    const Shot& shot_;
    const RayScene& scene_;
    Vec3f to_sun_;
    Rgb sun_colour_;
    Paint ground_;
    Triangle triangle_;
    std::vector<NearLamp> lamps_;
};

}  // namespace simrob::host
