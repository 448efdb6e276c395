#include "runtime/control/params.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/model/fields.hpp"
#include "io/maps/map_file.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

/// What a parameter may need besides its own value.
struct ParamSources {
    FileSource& files;
    std::vector<std::string>& warnings;
};

/// A controller's own numbers may be as large as it likes.
template <Dimension dimension>
ParamValue read_number_param(const Value& value, const ParamSources& /*sources*/) {
    return {.numbers = {NumberRule{dimension, -infinity, infinity}.read(value)}};
}

ParamValue read_integer_param(const Value& value, const ParamSources& /*sources*/) {
    return {.numbers = {1.0 * rule::number.between(-2e9, 2e9).read_whole(value)}};
}

ParamValue read_flag_param(const Value& value, const ParamSources& /*sources*/) {
    return {.numbers = {value.as_flag() ? 1.0 : 0.0}};
}

ParamValue read_point_param(const Value& value, const ParamSources& /*sources*/) {
    const Vec3 point = read_point(value);
    return {.numbers = {point.x(), point.y(), point.z()}};
}

ParamValue read_points_param(const Value& value, const ParamSources& /*sources*/) {
    ParamValue param;
    for (const Value& item : value.as_list()) {
        const Vec3 point = read_point(item);
        param.numbers.insert(param.numbers.end(), point.begin(), point.end());
    }
    return param;
}

ParamValue read_pose_param(const Value& value, const ParamSources& /*sources*/) {
    if (!value.is_list() || value.children.size() != 3) value.fail_expecting("[x, y, yaw]");
    const std::vector<Value>& items = value.children;
    return {.numbers = {rule::length.read(items[0]), rule::length.read(items[1]), rule::angle.read(items[2])}};
}

ParamValue read_text_param(const Value& value, const ParamSources& /*sources*/) {
    return {.text = value.as_text()};
}

ParamValue read_path_param(const Value& value, const ParamSources& sources) {
    const std::filesystem::path path = std::filesystem::absolute(value.as_path());
    sources.files.note_use(path);
    return {.text = path.string()};
}

void add_name(ParamValue& param, const std::string& name, const Value& blamed) {
    if (name.empty() || name.find('\n') != std::string::npos) blamed.fail("a name must be one line of text");
    param.text += name + '\n';
}

ParamValue read_names_param(const Value& value, const ParamSources& /*sources*/) {
    ParamValue param;
    for (const Value& name : value.is_list() ? value.children : std::vector{value}) {
        add_name(param, name.as_text(), name);
    }
    return param;
}

ParamValue read_places_param(const Value& value, const ParamSources& /*sources*/) {
    if (!value.is_map()) value.fail_expecting("names and points, as in {kitchen: [18, 3], lab: [10, 12]}");
    ParamValue param;
    for (const Value& place : value.children) {
        add_name(param, place.key, place);
        const Vec3 point = read_point(place);
        param.numbers.insert(param.numbers.end(), point.begin(), point.end());
    }
    return param;
}

ParamValue read_numbers_param(const Value& value, const ParamSources& /*sources*/) {
    ParamValue param;
    for (const Value& number : value.is_list() ? value.children : std::vector{value}) {
        param.numbers.push_back(read_quantity(number).value);
    }
    return param;
}

ParamValue read_table_param(const Value& value, const ParamSources& sources) {
    if (!value.is_map()) value.fail_expecting("names and numbers, as in {hip: [10deg, -10deg], knee: [0, 45deg]}");
    ParamValue param;
    for (const Value& row : value.children) {
        add_name(param, row.key, row);
        const std::vector<double> numbers = read_numbers_param(row, sources).numbers;
        param.numbers.push_back(static_cast<double>(numbers.size()));
        param.numbers.insert(param.numbers.end(), numbers.begin(), numbers.end());
    }
    return param;
}

ParamValue read_map_param(const Value& value, const ParamSources& sources) {
    const OccupancyMap map = load_map(sources.files, value, sources.warnings);
    if (map.cell_size.isZero()) value.fail("an image alone has no scale; give the YAML file of a ROS map");
    ParamValue param{.numbers = {1.0 * map.width, 1.0 * map.height, map.cell_size.x(), map.origin.position.x(),
                                 map.origin.position.y(), map.origin.yaw()},
                     .text = std::filesystem::absolute(value.as_path()).string()};
    for (auto run = map.cells.begin(); run != map.cells.end();) {
        using Cell = OccupancyMap::Cell;
        const auto end = std::find_if(run, map.cells.end(), [&](Cell cell) { return cell != *run; });
        param.numbers.push_back(*run == Cell::unknown ? -1 : *run == Cell::occupied ? 1 : 0);
        param.numbers.push_back(static_cast<double>(end - run));
        run = end;
    }
    return param;
}

struct ParamType {
    std::string_view name;
    ParamValue (*read)(const Value&, const ParamSources&);
    std::string_view unit = {};  ///< of a number that is typed without one
    bool is_structured = false;  ///< its default is YAML
};

constexpr auto param_types = std::to_array<ParamType>({
    {"number", read_number_param<Dimension::none>},
    {"length", read_number_param<Dimension::length>, "m"},
    {"angle", read_number_param<Dimension::angle>, "rad"},
    {"time", read_number_param<Dimension::time>, "s"},
    {"speed", read_number_param<Dimension::speed>, "m/s"},
    {"turn_rate", read_number_param<Dimension::turn_rate>, "rad/s"},
    {"integer", read_integer_param},
    {"flag", read_flag_param},
    {"point", read_point_param, "m", true},
    {"points", read_points_param, "m", true},
    {"pose", read_pose_param, "m, m, rad", true},
    {"text", read_text_param},
    {"names", read_names_param, "", true},
    {"places", read_places_param, "m", true},
    {"numbers", read_numbers_param, "", true},
    {"table", read_table_param, "", true},
    {"path", read_path_param},
    {"map", read_map_param},
});

/// Of a controller that has loaded, so that the type is known.
const ParamType& type_of(const ParamSpec& param) {
    return find_kind(param_types, Value::scalar(param.type, {}), "parameter type");
}

/// The first type that can read it.
const char* apparent_type(const Value& value) {
    DiskFiles unused;
    std::vector<std::string> none;
    for (const char* name : {"point", "numbers", "flag", "text", "names", "places", "points"}) {
        try {
            std::ranges::find(param_types, name, &ParamType::name)->read(value, {unused, none});
            return name;
        } catch (const InputError&) {
            continue;
        }
    }
    return "table";
}

/// The files within one folder.
class FolderFiles final : public FileSource {
public:
    FolderFiles(FileSource& files, std::filesystem::path folder) : files_(files), folder_(std::move(folder)) {}

    bool exists(const std::filesystem::path& path) const override { return holds(path) && files_.exists(path); }
    std::vector<std::string> list(const std::filesystem::path& folder) const override {
        return holds(folder) ? files_.list(folder) : std::vector<std::string>();
    }
    std::string read(const std::filesystem::path& path, const Location& asked_at) override {
        if (holds(path)) return files_.read(path, asked_at);
        throw InputError(asked_at, fmt::format("'{}' is outside the submission; hand it in too", path.string()));
    }
    void note_use(const std::filesystem::path& path) override { files_.note_use(path); }

private:
    bool holds(const std::filesystem::path& path) const {
        std::error_code unreachable;
        return folder_ == "/" || lies_within(weakly_canonical(absolute(path), unreachable), folder_);
    }

    FileSource& files_;
    std::filesystem::path folder_;
};

/// A mistake in a declaration is the controller's, not the user's.
std::pair<const ParamType*, ParamValue> read_declaration(const ProgramInfo& program, const ParamSpec& spec,
                                                         const ParamSources& sources) {
    try {
        const Location location = Location::in_file(program.path);
        const Value type_name = Value::scalar(spec.type, location, spec.name);
        if (spec.type == "float" || spec.type == "double") type_name.fail("the type of a number is called 'number'");
        const ParamType& type = find_kind(param_types, type_name, "parameter type");
        const std::string text = spec.default_value.value_or("");
        if (text.empty()) return {&type, {}};
        Value fallback = type.is_structured ? parse_yaml(text, location) : Value::scalar(text, location);
        fallback.key = "the default of " + spec.name;
        FolderFiles own(sources.files, program.confined_to);
        return {&type, type.read(fallback, {own, sources.warnings})};
    } catch (const InputError& error) {
        throw ControllerError(error.what());
    }
}

}  // namespace

std::string_view unit_of(const ParamSpec& param) {
    return type_of(param).unit;
}

bool is_one_number(const ParamSpec& param) {
    const ParamType& type = type_of(param);
    return !type.is_structured && (type.name == "number" || !type.unit.empty());
}

std::vector<ParamValue> resolve_params(const ProgramInfo& program, const Value& given, const Value& inherited,
                                       FileSource& files, std::vector<std::string>& warnings) {
    const std::string controller = program.path.stem().string();
    std::vector<std::string> declared;
    declared.reserve(program.declaration.params.size());
    for (const ParamSpec& spec : program.declaration.params) {
        declared.push_back(spec.name);
    }
    const auto is_declared = [&](const Value& entry) { return std::ranges::count(declared, entry.key) > 0; };
    for (const Value& entry : Fields(given).mapping().children) {
        if (is_declared(entry)) continue;
        const std::string cause = declared.empty()
                                      ? fmt::format("unknown parameter '{}'. This controller has none", entry.key)
                                      : unknown_name("parameter", entry.key, declared);
        throw UnknownParamError(
            entry, program.path, !closest_match(entry.key, declared).empty(),
            fmt::format("{}: {}. Correct or delete '{}' and its value", controller, cause, entry.key));
    }
    for (const Value& entry : inherited.children) {
        if (is_declared(entry)) continue;
        const bool is_points = !entry.children.empty() && entry.is_list() && entry.children.front().is_list();
        const bool is_point = entry.is_list() && entry.children.size() == 2;
        warnings.push_back(
            entry.location.annotate(fmt::format("the parameter '{}' was meant for another controller; {} ignores it. "
                                                "To use it, declare a parameter of that name{}",
                                                entry.key, controller,
                                                is_points  ? ", with the type points"
                                                : is_point ? ", with the type point"
                                                           : "")));
    }

    std::vector<ParamValue> values;
    for (const ParamSpec& spec : program.declaration.params) {
        auto [type, value] = read_declaration(program, spec, {files, warnings});
        if (const Value* written = given.find(spec.name)) {
            value = type->read(*written, {files, warnings});
        } else if (const Value* earlier = inherited.find(spec.name)) {
            try {
                value = type->read(*earlier, {files, warnings});
            } catch (const InputError& error) {  // the same name may mean another thing to this controller
                warnings.push_back(
                    fmt::format("{}. It was meant for another controller; {} ignores it", error.what(), controller));
            }
        }
        values.push_back(std::move(value));
        values.back().name = spec.name;
    }
    return values;
}

std::vector<ParamValue> manual_params(const ControllerChoice& choice, std::vector<ParamSpec> declared,
                                      FileSource& files, std::vector<std::string>& warnings) {
    Value given = Value::empty(Value::Kind::map, {});
    for (const Value* mapping : {&choice.inherited_params, &choice.params}) {
        for (const Value& entry : Fields(*mapping).mapping().children) {
            given.put(entry);
        }
    }
    for (const Value& entry : given.children) {
        if (std::ranges::count(declared, entry.key, &ParamSpec::name) == 0)
            declared.push_back({entry.key, apparent_type(entry)});
    }
    return resolve_params({"your controller", {.params = std::move(declared)}}, {}, given, files, warnings);
}

}  // namespace simrob::host
