#include "io/urdf/model_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

namespace simrob::host {
namespace {

struct ForeignFormat {
    std::string_view mark;  ///< an extension, or the tag of the root
    std::string_view name;
    std::string_view remedy;
};

constexpr std::string_view from_webots =
    "In Webots, right-click a robot and choose Export URDF. For a world, use its original meshes";
constexpr std::string_view from_mujoco =
    "Use the URDF that it was made from, or convert it to SDF with mjcf2sdf, from Gazebo's gz-mujoco";
constexpr std::string_view from_coppelia = "In CoppeliaSim, export a robot as URDF, and a scene as OBJ or COLLADA";
constexpr std::string_view from_usd = "Export a robot as URDF from Isaac Sim, and a scene as glTF from Blender";

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {".wbt", "a Webots world", from_webots},
    {".proto", "a Webots model", from_webots},
    {".mjcf", "MuJoCo's MJCF", from_mujoco},
    {"mujoco", "MuJoCo's MJCF", from_mujoco},
    {".ttt", "a CoppeliaSim scene", from_coppelia},
    {".ttm", "a CoppeliaSim model", from_coppelia},
    {".usd", "USD", from_usd},
    {".usda", "USD", from_usd},
    {".usdc", "USD", from_usd},
    {".usdz", "USD", from_usd},
    {".blend", "a Blender file", "Export it from Blender as glTF"},
    {".step", "a CAD model", "Export it as STL or glTF, for instance from FreeCAD"},
    {".stp", "a CAD model", "Export it as STL or glTF, for instance from FreeCAD"},
    {".launch", "a ROS launch file", "Name the .urdf, .xacro or .world file that it loads"},
    {"launch", "a ROS launch file", "Name the .urdf, .xacro or .world file that it loads"},
    {"gazebo", "a Gazebo file from before SDF 1.3", "Convert it with: gz sdf --convert FILE"},
    {"argos-configuration", "an ARGoS experiment", "Write its arena as a scenario"},
});

void refuse_foreign(std::string_view mark, const Location& file) {
    const auto* const format = std::ranges::find(foreign_formats, mark, &ForeignFormat::mark);
    if (format == foreign_formats.end()) return;
    throw InputError(file, fmt::format("this is {}, which SimRob does not read. {}", format->name, format->remedy));
}

bool has_macro(std::string_view text) {
    const std::string filled = fill_in_substitutions(std::string(text));
    return filled.find("${") != std::string::npos || filled.find("$(") != std::string::npos;
}

/// The first element that only xacro can make sense of. A plugin's text may hold anything, and an expanded file
/// may have calls of macros left in it, which ROS passes over.
XmlNode find_macro(const XmlNode& node, bool is_xacro, bool reads_attributes) {
    constexpr std::array directives{"xacro:include", "xacro:macro", "xacro:property",
                                    "xacro:arg",     "xacro:if",    "xacro:unless"};
    if (is_xacro ? node.tag().starts_with("xacro:") : std::ranges::count(directives, node.tag()) > 0) return node;
    for (const auto* attribute = node.element().FirstAttribute(); reads_attributes && attribute != nullptr;
         attribute = attribute->Next()) {
        if (has_macro(attribute->Value())) return node;
    }
    for (const XmlNode& child : node.children()) {
        const bool is_read = reads_attributes && child.tag() != "gazebo" && !child.tag().starts_with("xacro:");
        if (const XmlNode found = find_macro(child, is_xacro, is_read)) return found;
    }
    return {};
}

PackageFolders read_package_folders(const Value& folders) {
    if (!folders.is_map() && !folders.is_null()) folders.fail_expecting("a mapping, as in {my_robot: ../my_robot}");
    PackageFolders packages;
    for (const Value& folder : folders.children) {
        packages[folder.key] = std::filesystem::absolute(folder.as_path());
    }
    return packages;
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return std::ranges::count(std::array{".urdf", ".xacro", ".xml", ".sdf", ".world", ".config"}, extension) > 0 ||
           std::ranges::count(foreign_formats, extension, &ForeignFormat::mark) > 0;
}

ModelImport::ModelImport(Value file, Fields& options, AssetCache& cache)
    : assets(cache), finder(cache.files(), read_package_folders(options.section("packages"))), file_(std::move(file)) {
    const Value& arguments = options.section("args");
    if (!arguments.is_map() && !arguments.is_null()) arguments.fail_expecting("a mapping, as in {use_lidar: true}");
    for (const Value& argument : arguments.children) {
        arguments_.push_back(argument.key + ":=" + argument.as_text());
    }
}

std::shared_ptr<XmlFile> ModelImport::open(const std::filesystem::path& path, const Location& asked_at) {
    const Location file = Location::in_file(path);
    const std::string extension = lower_case(path.extension().string());
    const std::string bytes = assets.files().read(path, asked_at);
    refuse_foreign(extension, file);
    if (extension == ".world" && !bytes.empty() && bytes.find('<') == std::string::npos)
        throw InputError(file, "this looks like a Stage world, which SimRob does not read. Open its bitmap as a map");
    auto xml = std::make_shared<XmlFile>(bytes, file);
    const XmlNode root = xml->root();
    if (extension == ".config" && root.tag() == "model") {
        const std::vector<XmlNode> versions = root.children("sdf");
        if (versions.empty()) root.fail("it names no file; add <sdf>model.sdf</sdf>");
        const auto version = [](const XmlNode& sdf) {
            return std::pair(sdf.attribute("version").size(), sdf.attribute("version"));
        };
        const XmlNode newest = std::ranges::max(versions, {}, version);
        if (lower_case(newest.text()).ends_with(".config")) newest.fail("name the model's SDF file");
        return open(finder.find(newest.text(), newest.location()), newest.location());
    }
    refuse_foreign(root.tag(), file);
    if (const XmlNode macro = find_macro(root, extension == ".xacro", true); macro || !arguments_.empty())
        xml = std::make_shared<XmlFile>(expand_xacro(path, macro ? macro : root), file, false);
    if (const std::string tag = xml->root().tag(); tag != "robot" && tag != "sdf") {
        throw InputError(xml->root().location(),
                         fmt::format("expected <robot> or <sdf>, found <{}>; give a URDF or SDF file", tag));
    }
    return xml;
}

/// It is run again as long as it fails for want of a package that can be found.
std::string ModelImport::expand_xacro(const std::filesystem::path& path, const XmlNode& macro) {
    const Location file = Location::in_file(path);
    PackageFolders packages;
    while (true) {
        const ModelConverters::Expansion expansion = assets.converters().expand_xacro(path, arguments_, packages);
        if (!expansion.is_installed) {
            throw InputError(macro.location(),
                             "this file needs xacro, and no program of that name is on the PATH. It comes with ROS; "
                             "without ROS, get it with: pip install xacro");
        }
        for (const std::filesystem::path& included : expansion.files) {
            assets.files().read(included, file);  // so that an edit there is noticed
        }
        if (!expansion.text.empty()) return expansion.text;

        std::vector<std::string> missing;
        for (const std::string& name : expansion.packages) {
            const std::optional<std::filesystem::path> folder = finder.package(name, file);
            if (folder) packages[name] = *folder;
            if (!folder) missing.push_back(name);
        }
        if (missing.size() < expansion.packages.size()) continue;
        if (expansion.error.empty())
            throw InputError(file, "xacro took too long; look for a macro that repeats without end");
        if (missing.empty()) throw InputError(file, "xacro failed, and said: " + expansion.error);
        throw InputError(file,
                         fmt::format("cannot find the package '{0}'. Put it beside this file's own package, or in "
                                     "ROS_PACKAGE_PATH, or name it in a robot file: urdf: {{file: {1}, packages: "
                                     "{{{0}: FOLDER}}}}. xacro said: {2}",
                                     missing.back(), path.filename().string(), expansion.error));
    }
}

void ModelImport::report_visuals() {
    if (lost_visuals_.empty()) return;
    const std::size_t others = lost_visuals_.size() - 1;
    assets.warn(fmt::format(
        "{}. Its collision shapes are drawn instead{}",
        boost::trim_right_copy_if(lost_visuals_.front().substr(0, lost_visuals_.front().find(" These places")),
                                  boost::is_any_of(".")),
        others > 0 ? fmt::format(", and also for {} more visuals", others) : ""));
    lost_visuals_.clear();
}

}  // namespace simrob::host
