#include "runtime/simulation/picture.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace simrob::host {
namespace {

constexpr Colour plain_robot{0.94F, 0.49F, 0.11F};
constexpr Colour plain_object{0.72F, 0.70F, 0.66F};
constexpr Colour plain_ground{0.80F, 0.82F, 0.80F};
constexpr Colour sky{0.78F, 0.86F, 0.94F};

Vec3 as_vector(const Colour& colour) {
    return {colour[0], colour[1], colour[2]};
}

/// All that can be seen, as objects that stand still.
World frozen(const Model& model, const Snapshot& now) {
    const World& world = model.scenario.world;
    World still{.ground = world.ground, .lines = world.lines};
    const auto add = [&](Geom geom, const Pose& pose, const Colour& plain) -> Object& {
        geom.pose = pose;
        if (!geom.mesh && !geom.colour) geom.colour = plain;
        return still.objects.emplace_back(Object{.geom = std::move(geom)});
    };
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        const Object& object = world.objects[i];
        if (!object.looks) add(object.geom, now.objects[i], plain_object);
        for (const Geom& look : object.looks.value_or(std::vector<Geom>())) {
            add(look, now.objects[i] * look.pose, plain_object);
        }
    }
    for (std::size_t robot = 0; robot < now.robots.size(); ++robot) {
        const std::vector<Link>& links = (*model.robots)[robot].links;
        for (std::size_t link = 0; link < links.size(); ++link) {
            for (const Geom& look : links[link].looks) {
                add(look, now.robots[robot].links[link] * look.pose, plain_robot);
            }
        }
    }
    for (std::size_t i = 0; i < now.population.people.size(); ++i) {
        const Person& person = world.population.people[i];
        const Vec3 up = person.height * Vec3::UnitZ();
        const Vec3& feet = now.population.people[i].position;
        add({.shape = Shape::cylinder(person.radius, 0.86 * person.height)}, {feet + 0.43 * up}, person.colour);
        add({.shape = Shape::sphere(0.07 * person.height)}, {feet + 0.93 * up}, person.colour);
    }
    return still;
}

class Shader {
public:
    Shader(World world, AssetCache& assets) : world_(std::move(world)), geometry_(world_) {
        for (const Object& object : world_.objects) {
            std::vector<Paint>& paints = paints_.emplace_back();
            if (!object.geom.mesh) continue;
            for (const Material& material : object.geom.painted(object.geom.mesh->materials)) {
                paints.push_back({as_vector(material.diffuse), assets.texture(material)});
            }
        }
    }

    /// Leaves out all from this height up.
    void cut_at(double height) { cut_ = height; }

    /// Red, green and blue from 0 to 1.
    Vec3 colour_along(Vec3 eye, const Vec3& direction) const {
        if (eye.z() > cut_ && direction.z() < 0) eye += (cut_ - eye.z()) / direction.z() * direction;
        const Hit hit = geometry_.trace(eye, direction, far_away);
        if (hit.distance == infinity) return as_vector(sky);
        const Vec3 point = eye + hit.distance * direction;
        const Vec3 normal = hit.normal.dot(direction) < 0 ? hit.normal : Vec3(-hit.normal);
        const Vec3 sun = Vec3(-0.4, -0.3, 0.87).normalized();
        const double to_cut = std::min((cut_ - point.z()) / sun.z(), far_away);
        const bool is_lit = geometry_.cast(point + 1e-4 * normal, sun, to_cut) == infinity;
        return surface_at(hit, point) * (0.55 + 0.1 * normal.z() + (is_lit ? 0.4 * std::max(normal.dot(sun), 0.0) : 0));
    }

private:
    static constexpr double far_away = 1e5;  // m

    struct Paint {
        Vec3 colour;
        std::shared_ptr<const Image> texture;
    };

    Vec3 surface_at(const Hit& hit, const Vec3& point) const {
        for (auto line = world_.lines.rbegin(); line != world_.lines.rend(); ++line) {
            for (std::size_t i = 1; i < line->points.size(); ++i) {
                if ((closest_on_segment(line->points[i - 1], line->points[i], point) - point).norm() <= line->width / 2)
                    return as_vector(line->colour);
            }
        }
        if (hit.owner == geometry_.ground_id()) {
            const bool is_odd_metre = std::fmod(std::floor(point.x()) + std::floor(point.y()), 2) != 0;
            return as_vector(world_.ground.value_or(Ground()).colour.value_or(plain_ground)) *
                   (is_odd_metre ? 0.95 : 1);
        }
        const Geom& geom = world_.objects[hit.owner].geom;
        if (!geom.mesh) return as_vector(geom.colour.value_or(plain_object));
        const MeshPart& part = geom.mesh->parts[hit.part];
        const Paint& paint = paints_[hit.owner][part.material];
        if (!paint.texture) return paint.colour;
        const Vec2 uv = texture_point(part, hit);
        return paint.colour.cwiseProduct(Vec3(paint.texture->colour_at(uv.x(), uv.y()).data()));
    }

    World world_;
    StaticGeometry geometry_;
    double cut_ = infinity;
    std::vector<std::vector<Paint>> paints_;  ///< by object and material
};

/// The point to look at, and the metres to show across. All of the world, unless the first robot would be a speck.
std::pair<Vec3, double> framing(const Model& model, const World& still, const Snapshot& now, const PictureSpec& spec) {
    const Bounds all = still.bounds().isEmpty() ? Bounds(Vec3::Zero(), Vec3::Ones()) : still.bounds();
    const double whole = 1.3 * std::max(all.sizes().x(), all.sizes().y() * spec.width / spec.height);
    const Vec3 middle(all.center().x(), all.center().y(), all.min().z());
    if (now.robots.empty()) return {middle, spec.span > 0 ? spec.span : whole};
    const double size = std::max(model.robots->front().extent.sizes().maxCoeff(), 0.01);
    if (spec.span == 0 && whole <= 40 * size) return {middle, std::max(whole, 4 * size)};
    return {now.robots.front().links.front().position, spec.span > 0 ? spec.span : 12 * size};
}

}  // namespace

Image trace_picture(const Model& model, const Snapshot& now, const PictureSpec& spec, AssetCache& assets) {
    constexpr int most_pixels = 4096;
    if (std::min(spec.width, spec.height) < 1 || std::max(spec.width, spec.height) > most_pixels ||
        !(spec.span >= 0 && spec.span <= 1e4))
        throw InputError(
            {}, fmt::format("a picture has from 1 to {} pixels a side, and a span of up to 10 km", most_pixels));
    World still = frozen(model, now);
    const auto [target, span] = framing(model, still, now, spec);
    Shader shader(std::move(still), assets);
    Mat3 axes = rotation_from(pi / 2, 62 * degree);  // ahead, left and up
    if (!now.robots.empty()) {
        // A ceiling over the first robot is taken off. If a wall hides the robot, the view is from straight above.
        const Vec3 robot = now.robots.front().links.front().position + 0.01 * Vec3::UnitZ();
        const double headroom = model.geometry.cast(robot, Vec3::UnitZ(), 1e4);
        shader.cut_at(robot.z() + 0.99 * headroom);
        const Vec3 to_eye = target - 2 * span * axes.col(0) - robot;
        const double in_view = to_eye.norm() * std::min(0.99 * headroom / std::abs(to_eye.z()), 1.0);
        if (model.geometry.cast(robot, to_eye.normalized(), in_view) < infinity) axes = rotation_from(pi / 2, pi / 2);
    }
    const Vec3 eye = target - 2 * span * axes.col(0);
    const double pixel = span / spec.width;  // m, at the target

    // Each pixel is the mean of its four corners, which smooths edges at the cost of one ray.
    Image image{spec.width, spec.height};
    std::vector<Vec3> upper(spec.width + 1);
    std::vector<Vec3> lower(spec.width + 1);
    for (int row = 0; row <= spec.height; ++row, upper.swap(lower)) {
        for (int column = 0; column <= spec.width; ++column) {
            const Vec3 ray(2 * span, (spec.width / 2.0 - column) * pixel, (spec.height / 2.0 - row) * pixel);
            lower[column] = shader.colour_along(eye, axes * ray.normalized());
            if (row == 0 || column == 0) continue;
            for (const double sum : Vec3(upper[column - 1] + upper[column] + lower[column - 1] + lower[column])) {
                image.pixels.push_back(static_cast<std::uint8_t>(std::lround(255 * std::clamp(sum / 4, 0.0, 1.0))));
            }
            image.pixels.push_back(UINT8_MAX);
        }
    }
    return image;
}

}  // namespace simrob::host
