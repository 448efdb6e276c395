#include "io/sdf/sdf_world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/model/shape_mesh.hpp"
#include "io/scenario/surface_reader.hpp"
#include "io/sdf/geometry.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {
namespace sdf {
namespace {

/// Some links' shapes, in the world's frame.
struct Shapes {
    std::vector<Geom> collisions;
    std::vector<XmlNode> sources;  ///< of the collisions
    std::vector<Geom> visuals;
};

class WorldBuilder {
public:
    WorldBuilder(SdfWorld& world, ModelImport& import) : world_(world), import_(import) {}

    void add(const Model& model) {
        for (const XmlNode& plugin : model.plugins) {
            omit(plugin, fmt::format("the plugin '{}'", plugin.attribute("filename")));
        }
        const std::size_t first = world_.objects.size();
        const std::vector<std::size_t> groups = find_groups(model);
        std::map<std::size_t, std::pair<Shapes, double>> loose;  // with their masses
        for (std::size_t i = 0; i < model.links.size(); ++i) {
            const Link& link = model.links[i];
            const bool is_fixed = groups[i] == model.links.size();
            Shapes own;
            read_shapes(model, link, is_fixed ? own : loose[groups[i]].first);
            if (is_fixed) add_fixed(own, model.name + "." + link.name);
            if (!is_fixed) loose[groups[i]].second += link.mass();
        }
        for (const auto& [group, body] : loose) {
            add_loose(body.first, body.second, model, model.links[group]);
        }
        if (world_.objects.size() == first + 1) world_.objects.back().name = model.name;
        if (std::ranges::any_of(model.joints, &Joint::moves) && !std::ranges::all_of(model.links, &Link::is_static)) {
            omit(model.element, fmt::format("the joints of '{}', which is rigid here", model.name));
        }
    }

    /// What has no collision is drawn along with a fixed object.
    void finish(const Location& file) {
        const auto carrier = std::ranges::find(world_.objects, false, &Object::moves);
        if (carrier != world_.objects.end()) add_looks(*carrier, loose_visuals_);
        if (carrier == world_.objects.end() && !loose_visuals_.empty())
            import_.assets.omit(file, "visuals that have no collision");
    }

private:
    void omit(const XmlNode& element, const std::string& what) const { import_.assets.omit(element.location(), what); }

    /// For each link, one that stands for all that joints tie it to; or the number of links, for the world.
    static std::vector<std::size_t> find_groups(const Model& model) {
        const std::size_t world = model.links.size();
        std::vector<std::size_t> groups(world + 1);
        std::iota(groups.begin(), groups.end(), 0);
        const auto join = [&](std::size_t one, std::size_t other) {
            const auto [gone, kept] = std::minmax({groups[one], groups[other]});
            std::ranges::replace(groups, gone, kept);
        };
        for (std::size_t i = 0; i < world; ++i) {
            const Link& link = model.links[i];
            if (link.is_static || link.element["kinematic"].flag(false) || !link.element["gravity"].flag(true))
                groups[i] = world;
        }
        for (const Joint& joint : model.joints) {
            join(joint.parent.value_or(world), joint.child);
        }
        return groups;
    }

    static bool is_ground(const XmlNode& part, const Geom& geom) {
        return part["geometry/plane"] && geom.pose.rotation(2, 2) > 1 - 1e-9 &&
               std::abs(geom.bounds().max().z()) < 1e-6;
    }

    std::vector<Geom> geoms_of(const Part& part, const Pose& link, const Vec3& scale) const {
        std::vector<Geom> geoms;
        for (const UrdfSolid& solid : read_solids(part, scale, import_)) {
            geoms.push_back(solid.geom);
            geoms.back().pose = link * solid.geom.pose;
        }
        return geoms;
    }

    void add_collisions(const XmlNode& element, const std::vector<Geom>& geoms, Shapes& shapes) {
        world_.has_height_map = world_.has_height_map || element["geometry/heightmap"];
        for (const Geom& geom : geoms) {
            world_.has_ground_plane = world_.has_ground_plane || is_ground(element, geom);
            if (is_ground(element, geom) || element["surface/contact/collide_without_contact"].flag(false)) continue;
            shapes.collisions.push_back(geom);
            shapes.sources.push_back(element);
        }
    }

    void add_visuals(const XmlNode& element, const std::vector<Geom>& geoms, std::vector<Geom>& visuals) const {
        for (const Geom& geom : geoms) {
            Geom look = dressed(geom, element, import_);
            if (is_ground(element, geom)) look.pose.position.z() += 1e-3;  // a picture on the floor
            if (look.mesh || !is_ground(element, geom)) visuals.push_back(std::move(look));
        }
    }

    void read_shapes(const Model& model, const Link& link, Shapes& shapes) {
        const std::size_t first = shapes.collisions.size();
        std::vector<Geom> visuals;
        bool has_lost_visual = false;
        for (const Part& part : link.parts) {
            const XmlNode& element = part.element;
            const auto read = [&] { return geoms_of(part, model.pose * link.pose, model.scale); };
            if (element.tag() == "sensor") {
                omit(element, fmt::format("the sensor '{}', which is on no robot", element.attribute("name")));
            } else if (element.tag() == "collision") {
                add_collisions(element, read(), shapes);
            } else if (const auto geoms = import_.try_visual(read)) {
                add_visuals(element, *geoms, visuals);
            } else {
                has_lost_visual = true;
            }
        }
        if (has_lost_visual && first < shapes.collisions.size())
            visuals.assign(shapes.collisions.begin() + static_cast<std::ptrdiff_t>(first), shapes.collisions.end());
        std::ranges::move(visuals, std::back_inserter(shapes.visuals));
    }

    static void add_looks(Object& object, std::span<const Geom> visuals) {
        if (!object.looks) object.looks.emplace();
        for (const Geom& visual : visuals) {
            object.looks->push_back(visual);
            object.looks->back().pose = object.geom.pose.relative(visual.pose);
        }
    }

    void add_object(Object object, const XmlNode& collision, std::span<const Geom> visuals) {
        if (!visuals.empty() && !object.geom.mesh) object.geom.colour = visuals.front().colour;  // for its reflectance
        MappingWriter keys(collision.location());
        if (const XmlNode mu = collision["surface/friction/ode/mu"])
            keys.number("friction", std::clamp(mu.number(1), 0.0, 100.0));
        Fields fields(keys.mapping);
        read_surfaces(fields, object);
        add_looks(object, visuals);
        world_.objects.push_back(std::move(object));
    }

    void add_fixed(const Shapes& shapes, const std::string& name) {
        const std::size_t count = shapes.collisions.size();
        if (count == 0) loose_visuals_.insert(loose_visuals_.end(), shapes.visuals.begin(), shapes.visuals.end());
        for (std::size_t i = 0; i < count; ++i) {
            const std::span<const Geom> all = shapes.visuals;
            add_object({count > 1 ? name + "." + shapes.sources[i].attribute("name") : name, shapes.collisions[i]},
                       shapes.sources[i], all.size() == count ? all.subspan(i, 1) : all.first(i == 0 ? all.size() : 0));
        }
    }

    /// Several shapes become one mesh, in the frame of the model.
    void add_loose(Shapes shapes, double mass, const Model& model, const Link& link) {
        if (shapes.collisions.empty()) return add_fixed(shapes, "");
        if (!(mass > 0))
            link.element.fail("a link that moves needs a mass above 0; give it one, or make its model <static>");
        Object object{model.name + "." + link.name, shapes.collisions.front()};
        if (shapes.collisions.size() > 1) {
            for (Geom& geom : shapes.collisions) {
                geom.pose = model.pose.relative(geom.pose);
            }
            object.geom = {model.pose, {}, std::make_shared<const Mesh>(merged(shapes.collisions))};
        }
        object.mass = std::clamp(mass, rule::mass.least, rule::mass.most);
        add_object(std::move(object), shapes.sources.front(), shapes.visuals);
    }

    SdfWorld& world_;
    ModelImport& import_;
    std::vector<Geom> loose_visuals_;
};

}  // namespace
}  // namespace sdf

SdfWorld import_sdf_world(const Value& keys, AssetCache& assets) {
    Fields fields(keys);
    ModelImport import(fields.required("sdf"), fields, assets);
    const bool skips_missing = fields.choice("missing", {"refuse", "skip"}) == "skip";
    std::set<std::string> without;
    for (const Value& name : fields.section("without").as_list()) {
        without.insert(name.as_text());
    }
    const std::shared_ptr<XmlFile> xml = import.open();
    const sdf::Document document(xml, import, without, skips_missing);

    SdfWorld world{.has_ground_plane = document.has_ground_plane};
    sdf::WorldBuilder builder(world, import);
    for (const sdf::Model& model : document.models) {
        if (!(model.pose.position.norm() <= rule::length.most))
            model.element.fail("it is farther than the limit of 1000 km from the origin; move it nearer");
        if (document.is_world && model.is_robot()) {
            world.robots.push_back({model.name, model.pose});
        } else {
            builder.add(model);
        }
    }
    builder.finish(xml->location());
    import.report_visuals();
    return world;
}

bool holds_sdf_objects(const Value& name, AssetCache& assets) {
    const std::string extension = lower_case(name.as_path().extension().string());
    if (!is_model_file(name.as_path()) || extension == ".urdf") return false;
    if (extension == ".xacro" && assets.files().read(name.as_path(), name.location).find("<sdf") == std::string::npos)
        return false;
    const Value no_keys;
    Fields fields(no_keys);
    const std::shared_ptr<XmlFile> xml = ModelImport(name, fields, assets).open();
    const XmlNode model = xml->root()["model"];
    return xml->root().tag() == "sdf" &&
           (!model || model["static"].flag(false) || (!model["joint"] && !model["plugin"]));
}

}  // namespace simrob::host
