#include "io/maps/map_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/model/fields.hpp"
#include "io/maps/grey_image.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

using Cell = OccupancyMap::Cell;

/// How a pixel becomes a cell.
struct CellRule {
    std::array<Cell, GreyImage::white + 1> by_brightness{};
    std::array<bool, GreyImage::white + 1> is_graded{};  ///< free here, and with a cost in Nav2
    int least_opacity = 128;
    Cell if_transparent = Cell::unknown;
};

OccupancyMap classify(const GreyImage& image, const CellRule& cell_rule, std::size_t* graded = nullptr) {
    OccupancyMap map{image.width, image.height};
    map.cells.reserve(image.brightness.size());
    for (int row = image.height - 1; row >= 0; --row) {
        for (int column = 0; column < image.width; ++column) {
            const std::size_t pixel = static_cast<std::size_t>(row) * image.width + column;
            const bool is_clear = !image.opacity.empty() && image.opacity[pixel] < cell_rule.least_opacity;
            map.cells.push_back(is_clear ? cell_rule.if_transparent : cell_rule.by_brightness[image.brightness[pixel]]);
            if (graded != nullptr && !is_clear && cell_rule.is_graded[image.brightness[pixel]]) ++*graded;
        }
    }
    return map;
}

GreyImage read_grey_image(FileSource& files, const std::filesystem::path& path, const Location& asked_at) {
    return decode_grey_image(files.read(path, asked_at), Location::in_file(path));
}

OccupancyMap load_bitmap(FileSource& files, const Value& name, std::vector<std::string>& warnings) {
    const std::filesystem::path description = name.as_path().replace_extension(".yaml");
    if (name.as_path().extension() == ".pgm" && files.exists(description)) {
        warnings.push_back(name.location.annotate(fmt::format(
            "'{}' is read as a plain bitmap; if it is a ROS map, name '{}' instead", name.text, description.string())));
    }
    CellRule cell_rule{.if_transparent = Cell::free};
    std::fill_n(cell_rule.by_brightness.begin(), 128, Cell::occupied);
    return classify(read_grey_image(files, name.as_path(), name.location), cell_rule);
}

bool read_negate(const Value* negate) {
    if (negate == nullptr) return false;
    const bool is_number = negate->text.find_first_of("0123456789") != std::string::npos;
    return is_number ? rule::share.read_whole(*negate) == 1 : negate->as_flag();
}

CellRule read_cell_rule(Fields& fields) {
    const std::string mode = fields.choice("mode", {"trinary", "scale", "raw"});
    const bool negate = read_negate(fields.optional("negate"));
    const double occupied_from = fields.number("occupied_thresh", rule::share, 0.65);
    const double free_up_to = fields.number("free_thresh", rule::share, 0.196);
    if (free_up_to > occupied_from) fields.mapping().fail("`free_thresh` is above `occupied_thresh`; swap them");

    CellRule cell_rule{.least_opacity = mode == "raw" ? 0 : 255};
    const auto [least, most] = std::pair(static_cast<float>(free_up_to), static_cast<float>(occupied_from));
    for (int brightness = 0; brightness <= GreyImage::white; ++brightness) {
        // In single precision, as in Nav2, so that a pixel on a threshold falls on the same side.
        const float lightness = static_cast<float>(brightness) / GreyImage::white;
        const float occupancy = negate ? lightness : 1 - lightness;
        Cell& cell = cell_rule.by_brightness[brightness] = mode == "trinary" ? Cell::unknown : Cell::free;
        if (mode == "raw") {  // the pixel is the occupancy in per cent
            if (brightness >= 100 * occupied_from) cell = brightness > 100 ? Cell::unknown : Cell::occupied;
        } else if (occupancy <= least) {
            cell = Cell::free;
        } else if (occupancy >= most ||
                   (mode == "scale" && std::round((occupancy - least) / (most - least) * 100) == 100)) {
            cell = Cell::occupied;
        }
        cell_rule.is_graded[brightness] = cell == Cell::free && (mode == "raw" ? brightness > 0 : occupancy > least);
    }
    return cell_rule;
}

Pose read_map_origin(const Value& origin) {
    if (!origin.is_list() || origin.children.size() != 3) {
        origin.fail_expecting("[x, y, yaw], with decimal points, not decimal commas");
    }
    return {{rule::length.read(origin.children[0]), rule::length.read(origin.children[1]), 0},
            rotation_from(rule::angle.read(origin.children[2]))};
}

/// map_saver writes the path as it was on the machine that made the map.
std::filesystem::path find_map_image(const FileSource& files, const Value& image) {
    const std::filesystem::path written = image.as_path();
    const std::filesystem::path beside = image.location.folder() / written.filename();
    return files.find_ignoring_case(written).value_or(files.find_ignoring_case(beside).value_or(written));
}

/// Other tools add keys of their own, so only one that looks like a slip is an error.
void check_map_keys(const Value& document, std::vector<std::string>& warnings) {
    const std::vector<std::string> known{"image",  "resolution",      "origin",     "mode",
                                         "negate", "occupied_thresh", "free_thresh"};
    for (const Value& entry : document.children) {
        if (std::ranges::count(known, entry.key) > 0) continue;
        if (!closest_match(entry.key, known).empty())
            throw InputError(entry.location, unknown_name("key", entry.key, known));
        warnings.push_back(entry.location.annotate(fmt::format("a map has no key '{}', so it is ignored", entry.key)));
    }
}

}  // namespace

OccupancyMap load_map(FileSource& files, const Value& name, std::vector<std::string>& warnings, std::size_t* graded) {
    if (is_image_file(name.as_path())) return load_bitmap(files, name, warnings);

    const Value document = parse_yaml(files.read(name.as_path(), name.location), Location::in_file(name.as_path()));
    Fields fields(document);
    check_map_keys(document, warnings);
    const Value& image = fields.required("image");
    const double resolution = fields.number("resolution", rule::length.between(1e-4, 100));
    const Pose origin = read_map_origin(fields.required("origin"));
    const CellRule cell_rule = read_cell_rule(fields);

    OccupancyMap map =
        classify(read_grey_image(files, find_map_image(files, image), image.location), cell_rule, graded);
    map.cell_size = Vec2::Constant(resolution);
    map.origin = origin;
    return map;
}

}  // namespace simrob::host
