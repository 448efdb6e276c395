#include "control/params.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/yaml.hpp"
#include "model/fields.hpp"

namespace simrob {
namespace {

/// A controller's own numbers may be as large as it likes.
template <Dimension dimension>
ParamValue read_number_param(const Value& value) {
    return {.numbers = {NumberRule{dimension, -infinity, infinity}.read(value)}};
}

struct ParamType {
    std::string_view name;
    ParamValue (*read)(const Value&);
};

constexpr auto param_types = std::to_array<ParamType>({
    {"number", read_number_param<Dimension::none>},
    {"length", read_number_param<Dimension::length>},
    {"angle", read_number_param<Dimension::angle>},
    {"time", read_number_param<Dimension::time>},
    {"speed", read_number_param<Dimension::speed>},
    {"turn_rate", read_number_param<Dimension::turn_rate>},
    {"integer",
     [](const Value& value) {
         return ParamValue{.numbers = {1.0 * rule::number.between(-2e9, 2e9).read_whole(value)}};
     }},
    {"flag", [](const Value& value) { return ParamValue{.numbers = {value.as_flag() ? 1.0 : 0.0}}; }},
    {"point",
     [](const Value& value) {
         const Vec3 point = read_point(value);
         return ParamValue{.numbers = {point.x(), point.y(), point.z()}};
     }},
    {"text", [](const Value& value) { return ParamValue{.text = value.as_text()}; }},
    {"path",
     [](const Value& value) { return ParamValue{.text = std::filesystem::absolute(value.as_path()).string()}; }},
});

/// A mistake in a declaration is the controller's, not the user's.
std::pair<const ParamType*, ParamValue> read_declaration(const Program& program, const ParamSpec& spec) {
    try {
        const Location location = Location::in_file(program.path);
        const ParamType& type = find_kind(param_types, Value::scalar(spec.type, location, spec.name), "parameter type");
        const std::string text = spec.default_value.value_or("");
        if (text.empty()) return {&type, {}};
        Value fallback = type.name == "point" ? parse_yaml(text, location) : Value::scalar(text, location);
        fallback.key = "the default of " + spec.name;
        return {&type, type.read(fallback)};
    } catch (const InputError& error) {
        throw ControllerError(error.what());
    }
}

}  // namespace

std::vector<ParamValue> resolve_params(const Program& program, const Value& given, const Value& inherited,
                                       std::vector<std::string>& warnings) {
    const std::string controller = program.path.stem().string();
    std::vector<std::string> declared;
    for (const ParamSpec& spec : program.declaration.params) {
        declared.push_back(spec.name);
    }
    const auto is_declared = [&](const Value& entry) { return std::ranges::count(declared, entry.key) > 0; };
    for (const Value& entry : Fields(given).mapping().children) {
        if (is_declared(entry)) continue;
        throw InputError(entry.location,
                         fmt::format("{}: {}", controller, unknown_name("parameter", entry.key, declared)));
    }
    for (const Value& entry : inherited.children) {
        if (is_declared(entry)) continue;
        warnings.push_back(entry.location.annotate(
            fmt::format("the parameter '{}' was meant for another controller; {} ignores it", entry.key, controller)));
    }

    std::vector<ParamValue> values;
    for (const ParamSpec& spec : program.declaration.params) {
        auto [type, value] = read_declaration(program, spec);
        const Value* written = given.find(spec.name) != nullptr ? given.find(spec.name) : inherited.find(spec.name);
        values.push_back(written != nullptr ? type->read(*written) : std::move(value));
        values.back().name = spec.name;
    }
    return values;
}

}  // namespace simrob
