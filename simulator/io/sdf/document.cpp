#include "io/sdf/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/sdf/skeleton.hpp"
#include "io/urdf/plugins.hpp"

namespace simrob::host::sdf {
namespace {

/// Reads what simrob-sdf prints (runtime/import/sdf_helper/main.cpp).
class AnswerReader {
public:
    explicit AnswerReader(const Skeleton& skeleton) : skeleton_(skeleton) {}

    [[noreturn]] void fail(const XmlNode& error) const {
        const auto file = static_cast<std::size_t>(error["file"].number(0));
        Location location = skeleton_.files.at(file)->location();
        location.line = static_cast<int>(error["line"].number(0));
        const std::string message = error["message"].text();
        throw InputError(location, fmt::format("not valid SDF: {}. Correct the element",
                                               message.substr(0, message.find_last_not_of(". ") + 1)));
    }

    Model read_model(const XmlNode& answer) const {
        Model model{original(answer), answer.attribute("name"), answer["pose"].pose()};
        std::map<std::string, std::size_t> places;
        for (const XmlNode& link : answer.children("link")) {
            places[link.attribute("name")] = model.links.size();
            model.links.push_back(
                {original(link), link.attribute("name"), link["pose"].pose(), link["static"].flag(false)});
            for (const XmlNode& part : link.children("part")) {
                model.links.back().parts.push_back({original(part), part["pose"].pose()});
            }
        }
        for (const XmlNode& joint : answer.children("joint")) {
            const auto parent = places.find(joint["parent"].text());
            const auto child = places.find(joint["child"].text());
            if (child == places.end()) original(joint).fail("its child is not a link of this model; name one");
            model.joints.push_back({original(joint),
                                    joint.attribute("name"),
                                    parent != places.end() ? std::optional(parent->second) : std::nullopt,
                                    child->second,
                                    joint["pose"].pose(),
                                    {joint["axis"].vector(Vec3::UnitZ()), joint["axis2"].vector(Vec3::UnitZ())}});
        }
        for (const XmlNode& plugin : answer.children("plugin")) {
            model.plugins.push_back(original(plugin));
        }
        return model;
    }

private:
    XmlNode original(const XmlNode& answer) const {
        return skeleton_.elements.at(static_cast<std::size_t>(answer["number"].number(0)));
    }

    const Skeleton& skeleton_;
};

Model read_plain_model(const XmlNode& element, const XmlNode& include) {
    const auto own_or_included = [&](const char* tag) { return include[tag] ? include[tag] : element[tag]; };
    Model model{element, include["name"] ? include["name"].text() : element.attribute("name"),
                own_or_included("pose").pose()};
    for (const XmlNode& link : element.children("link")) {
        model.links.push_back(
            {link, link.attribute("name"), link["pose"].pose(), own_or_included("static").flag(false)});
        for (const XmlNode& part : link.children()) {
            if (part.tag() == "collision" || part.tag() == "visual" || part.tag() == "sensor")
                model.links.back().parts.push_back({part, part["pose"].pose()});
        }
    }
    return model;
}

/// Takes out the collisions whose files are not on this machine, and gives their <uri>.
std::vector<XmlNode> drop_missing_meshes(std::vector<Model>& models, ResourceFinder& finder) {
    std::vector<XmlNode> missing;
    const auto is_missing = [&](const Part& part) {
        const XmlNode uri = first_of(part.element, {"geometry/mesh/uri", "geometry/heightmap/uri"});
        if (part.element.tag() != "collision" || !uri || finder.seek(uri.text(), uri.location())) return false;
        missing.push_back(uri);
        return true;
    };
    for (Model& model : models) {
        for (Link& link : model.links) {
            if (!model.is_robot()) std::erase_if(link.parts, is_missing);
        }
    }
    return missing;
}

/// A world that Gazebo has saved has its models where they were put first, and in <state> where they are.
void apply_state(const XmlNode& state, std::vector<Model>& models) {
    for (const XmlNode& saved : state.children("model")) {
        const auto model = std::ranges::find(models, saved.attribute("name"), &Model::name);
        if (model == models.end()) continue;
        if (saved["pose"]) model->pose = saved["pose"].pose();
        model->scale = saved["scale"].vector(Vec3::Ones());
        for (const XmlNode& saved_link : saved.children("link")) {
            const auto link = std::ranges::find(model->links, saved_link.attribute("name"), &Link::name);
            if (link != model->links.end() && saved_link["pose"] && model->joints.empty())
                link->pose = model->pose.relative(saved_link["pose"].pose());
        }
    }
}

void report_missing(const std::vector<XmlNode>& uris, bool skips, AssetCache& assets) {
    std::vector<std::string> names;
    for (const XmlNode& uri : uris) {
        if (std::ranges::count(names, uri.text()) > 0) continue;
        names.push_back(uri.text());
        if (skips) assets.omit(uri.location(), fmt::format("'{}', which is missing", uri.text()));
    }
    if (skips || names.empty()) return;
    throw InputError(
        uris.front().location(),
        fmt::format(
            "these models are missing, and SimRob fetches nothing from the network:\n  {}\n"
            "Open the file in Gazebo once, which saves them. Or put their folders in `models` beside "
            "this file's folder, or in GZ_SIM_RESOURCE_PATH or GAZEBO_MODEL_PATH. To do without them, give the object "
            "`missing: skip`, as in --set world.objects.world.missing=skip",
            fmt::join(names, "\n  ")));
}

}  // namespace

bool Model::is_robot() const {
    const auto drives = [](const XmlNode& plugin) {
        return is_drive_plugin(plugin) || has_any(plugin_key(plugin), {"roscontrol", "ros2control"});
    };
    return !joints.empty() && std::ranges::any_of(plugins, drives);
}

Document::Document(const std::shared_ptr<XmlFile>& top, ModelImport& import, std::set<std::string> without,
                   bool skips_missing)
    : is_world(top->root()["world"]) {
    if (top->root().tag() != "sdf") throw InputError(top->location(), "this is a URDF; name it as a robot's `model`");
    if (!is_world && !top->root()["model"])
        top->root().fail("it has neither a <world> nor a <model>; give a file that has one of them");
    const Skeleton skeleton(top, std::move(without), import);
    if (!is_world) report_missing(skeleton.missing, skips_missing, import.assets);
    files = skeleton.files;
    has_ground_plane = skeleton.has_ground_plane;

    const ModelConverters::Output output = import.assets.converters().resolve_sdf(skeleton.texts);
    if (!output.is_installed) {
        throw InputError(top->location(),
                         "this SimRob was built without libsdformat, which SDF files need. Use Linux, "
                         "install libsdformat-dev, and build SimRob there");
    }
    if (output.text.empty()) {
        throw InputError(top->location(), output.error.empty()
                                              ? "libsdformat ran out of time or memory; use fewer models"
                                              : "libsdformat failed on it; check it with: gz sdf --check FILE");
    }
    const XmlFile answer(output.text, top->location(), false);
    const AnswerReader reader(skeleton);
    if (const XmlNode error = answer.root()["error"]) reader.fail(error);
    for (const XmlNode& model : answer.root().children("model")) {
        models.push_back(reader.read_model(model));
    }
    if (!is_world) return;
    for (const auto& [model, include] : skeleton.plain_models) {
        models.push_back(read_plain_model(model, include));
    }
    apply_state(top->root()["world/state"], models);
    std::vector<XmlNode> missing = skeleton.missing;
    std::ranges::move(drop_missing_meshes(models, import.finder), std::back_inserter(missing));
    report_missing(missing, skips_missing, import.assets);
}

}  // namespace simrob::host::sdf
