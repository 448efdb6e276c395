#include "io/sdf/skeleton.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "core/model/world.hpp"

namespace simrob::host::sdf {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

bool is_kept(std::string_view parent, std::string_view tag) {
    if (parent == "sdf") return is_one_of(tag, {"world", "model"});
    if (parent == "world") return is_one_of(tag, {"model", "include", "frame"});
    if (parent == "model")
        return is_one_of(tag, {"model", "include", "link", "joint", "frame", "pose", "static", "plugin"});
    if (parent == "link") return is_one_of(tag, {"pose", "collision", "visual", "sensor"});
    if (parent == "joint") return is_one_of(tag, {"parent", "child", "pose", "axis", "axis2"});
    if (parent == "include") return is_one_of(tag, {"name", "pose", "static", "placement_frame", "plugin"});
    if (parent == "axis" || parent == "axis2") return is_one_of(tag, {"xyz", "use_parent_model_frame"});
    return tag == "pose" && parent != "plugin";
}

/// What to call an element that is not kept, if it would have changed the simulation or its looks.
std::string omission_of(std::string_view parent, const XmlNode& node) {
    const std::string tag = node.tag();
    const std::string name = node.attribute("name");
    if (tag == "gravity" && (parent == "world" || parent == "physics"))
        return (node.vector(Vec3::Zero()) - Vec3(0, 0, -gravity)).norm() > 0.05
                   ? "its gravity, which is the Earth's here"
                   : "";
    if (tag == "light") return node.attribute("type") == "directional" ? "" : "lights other than the sun";
    if (tag == "plugin" && parent == "world") {
        const std::string file = node.attribute("filename");
        constexpr std::array standard{"physics", "scene-broadcaster", "user-commands", "sensors", "imu", "navsat",
                                      "contact"};
        const auto is_it = [&](const char* system) { return boost::contains(file, fmt::format("-{}-system", system)); };
        return std::ranges::any_of(standard, is_it) ? "" : fmt::format("the plugin '{}'", file);
    }
    if (tag == "wind") return node["linear_velocity"] ? "wind" : "";
    if (is_one_of(tag, {"actor", "road", "population", "gripper", "battery", "projector", "particle_emitter", "sensor",
                        "experimental:params"}) ||
        (tag == "joint" && parent == "world"))
        return name.empty() ? fmt::format("<{}>", tag) : fmt::format("the {} '{}'", tag, name);
    return {};
}

bool refers_to_frame(const XmlNode& node) {
    const auto refers = [&](const char* name) { return !node.attribute(name).empty(); };
    return node.tag() == "frame" || node.tag() == "placement_frame" || refers("placement_frame") ||
           (node.tag() == "pose" && (refers("relative_to") || refers("frame")));
}

bool is_plain(const XmlNode& node) {
    return std::ranges::all_of(node.children(),
                               [&](const XmlNode& child) {
                                   if (!is_kept(node.tag(), child.tag())) return true;
                                   return !is_one_of(child.tag(), {"model", "include", "joint", "plugin"}) &&
                                          !refers_to_frame(child) && is_plain(child);
                               }) &&
           !refers_to_frame(node);
}

/// As in model://ground_plane, and in .../models/Ground Plane.
std::string model_name_in(const std::string& uri) {
    std::string name = lower_case(boost::trim_right_copy_if(uri, boost::is_any_of("/")));
    name.erase(0, name.rfind('/') + 1);
    boost::replace_all(name, "%20", " ");
    return boost::replace_all_copy(name, " ", "_");
}

}  // namespace

/// Writes one file's text.
class Skeleton::Writer {
public:
    explicit Writer(Skeleton& skeleton) : skeleton_(skeleton) {}

    std::string text;
    double size = 0;

    void write(const XmlNode& node) {
        const std::string tag = node.tag();
        if (tag == "model" && skeleton_.without_.contains(node.attribute("name"))) return;
        const std::optional<std::size_t> included = tag == "include" ? skeleton_.follow(node) : std::nullopt;
        if ((tag == "include" && !included) || set_apart(node, included)) return;

        const bool is_part = is_one_of(tag, {"collision", "visual", "sensor"});
        open(node, is_part);
        if (is_part) text += "<geometry><empty/></geometry>";
        if (included) text += fmt::format("<uri>{}.sdf</uri>", *included);
        if (included) size += skeleton_.sizes_[*included];
        if (node.children().empty() && tag != "plugin") text += escaped(value_of(node));
        if (tag != "plugin") write_children(node);
        text += "</" + (is_part ? "visual" : tag) + ">";
    }

private:
    /// Whether it is, or includes, a plain model of a world.
    bool set_apart(const XmlNode& node, std::optional<std::size_t> included) {
        if (depth_ != 2 || !may_set_apart_ || (node.tag() != "model" && !included)) return false;
        const XmlNode model = included ? skeleton_.files[*included]->root()["model"] : node;
        if (!is_plain(node) || !is_plain(model)) return false;
        if (!included) Writer(skeleton_).write(node);  // for what it tells of omissions
        skeleton_.plain_models.push_back({model, included ? node : XmlNode()});
        return true;
    }

    /// A collision or a sensor goes as a visual, since only its pose matters.
    void open(const XmlNode& node, bool is_part) {
        const std::string tag = node.tag();
        for (; line_ < node.location().line; ++line_) {
            text += '\n';
        }
        text += "<" + (is_part ? "visual" : tag);
        if (is_part || is_one_of(tag, {"model", "link", "joint", "plugin"})) {
            const std::string number = std::to_string(skeleton_.elements.size());
            skeleton_.elements.push_back(node);
            size += is_part ? 0.25 : 1;  // about as libsdformat's memory goes
            if (is_part || tag == "plugin") write_attribute("name", number);
            write_attribute(tag == "plugin" ? "filename" : "simrob:number", number);
        }
        if (!is_part && tag != "plugin") write_attributes(node);
        text += ">";
    }

    static std::string escaped(std::string text) {
        boost::replace_all(text, "&", "&amp;");
        boost::replace_all(text, "<", "&lt;");
        boost::replace_all(text, "\"", "&quot;");
        std::ranges::replace(text, '\n', ' ');
        return text;
    }

    static std::string value_of(const XmlNode& node) {
        if (node.tag() == "pose") {
            const Pose pose = node.pose();
            const Vec3& at = pose.position;
            return fmt::format("{} {} {} {} {} {}", at.x(), at.y(), at.z(), pose.roll(), pose.pitch(), pose.yaw());
        }
        return node.tag() == "static" ? (node.flag(false) ? "1" : "0") : node.text();
    }

    void write_attribute(std::string_view name, const std::string& value) {
        text += fmt::format(" {}=\"{}\"", name, escaped(value));
    }

    void write_attributes(const XmlNode& node) {
        for (const char* name : {"name", "type", "relative_to", "attached_to", "expressed_in", "canonical_link",
                                 "placement_frame", "merge"}) {
            if (!node.attribute(name).empty()) write_attribute(name, node.attribute(name));
        }
        if (node.tag() == "pose" && !node.attribute("frame").empty()) write_attribute("frame", node.attribute("frame"));
        if (node.tag() != "sdf") return;
        // Later versions have changed nothing of what is kept, and the oldest libsdformat that we take ends at 1.9.
        const std::string version = node.attribute("version");
        write_attribute("version", version.empty()      ? "1.6"
                                   : version.size() > 3 ? "1.9"
                                                        : std::max<std::string>(version, "1.4"));
    }

    void write_children(const XmlNode& node) {
        const std::string tag = node.tag();
        if (tag == "sdf" && node.children("world").size() > 1) node.fail("it has several worlds; keep one");
        if (tag == "world") {
            may_set_apart_ = std::ranges::none_of(node.children(), [](const XmlNode& child) {
                return refers_to_frame(child) || refers_to_frame(child["pose"]);
            });
        }
        for (const XmlNode& child : node.children()) {
            if (is_kept(tag, child.tag())) {
                ++depth_;
                write(child);
                --depth_;
            } else if (const bool is_physics = child.tag() == "physics" && tag == "world";
                       !is_physics || child["gravity"]) {
                const std::string what = omission_of(tag, is_physics ? child["gravity"] : child);
                if (!what.empty()) skeleton_.import_.assets.omit(child.location(), what);
            }
        }
    }

    Skeleton& skeleton_;
    int line_ = 1;
    int depth_ = 0;
    bool may_set_apart_ = false;
};

Skeleton::Skeleton(const std::shared_ptr<XmlFile>& top, std::set<std::string> without, ModelImport& import)
    : without_(std::move(without)), import_(import) {
    chain_.push_back(std::filesystem::absolute(*top->location().source).lexically_normal());
    add_file(top);
}

std::size_t Skeleton::add_file(const std::shared_ptr<XmlFile>& file) {
    const std::size_t number = files.size();
    files.push_back(file);
    texts.emplace_back();
    sizes_.emplace_back();
    Writer writer(*this);
    writer.write(file->root());
    if (constexpr double most_elements = 1500; writer.size > most_elements) {
        throw InputError(file->location(),
                         fmt::format("with all that it includes, it has more than the limit of {} "
                                     "models, links and joints; use fewer, or put the models straight into the world",
                                     most_elements));
    }
    texts[number] = std::move(writer.text);
    sizes_[number] = writer.size;
    return number;
}

std::optional<std::size_t> Skeleton::follow(const XmlNode& include) {
    const XmlNode uri = include["uri"];
    const std::string address = uri.text();
    if (address.empty()) include.fail("it names no model; add <uri>model://NAME</uri>");
    const std::string name = model_name_in(address);
    has_ground_plane = has_ground_plane || name == "ground_plane";
    if (name == "ground_plane" || name == "sun" || without_.contains(include["name"].text())) return std::nullopt;

    std::optional<std::filesystem::path> path;
    for (const char* inside : {"/model.config", "/model.sdf", ""}) {
        if (!path && (*inside != 0 || is_model_file(address)))
            path = import_.finder.seek(address + inside, uri.location());
    }
    if (!path) {
        missing.push_back(uri);
        return std::nullopt;
    }
    if (const auto found = known_.find(path->lexically_normal()); found != known_.end()) return found->second;

    const std::shared_ptr<XmlFile> file = import_.open(*path, uri.location());
    const std::filesystem::path own = std::filesystem::absolute(*file->location().source).lexically_normal();
    if (constexpr std::size_t deepest = 32; std::ranges::count(chain_, own) > 0 || chain_.size() > deepest) {
        uri.fail(fmt::format("'{}' includes itself, in a cycle or through more than {} files; remove one <include>",
                             address, deepest));
    }
    std::optional<std::size_t> number;
    if (const XmlNode model = file->root()["model"]; !model) {
        if (file->root()["light"].attribute("type") != "directional")
            import_.assets.omit(uri.location(), fmt::format("'{}', which holds no SDF model", address));
    } else if (include["name"] || !without_.contains(model.attribute("name"))) {
        chain_.push_back(own);
        number = add_file(file);
        chain_.pop_back();
    }
    return known_[path->lexically_normal()] = number;
}

}  // namespace simrob::host::sdf
