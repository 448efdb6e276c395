#include "io/scenario/run_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/model/units.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

Value option_value(const std::string& option, const std::string& typed) {
    return Value::scalar(typed, Location::in_option(option + " " + typed));
}

Setting parse_setting(const std::string& option, const std::string& typed) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == typed.size())
        throw InputError(option_value(option, typed).location, "expected KEY=VALUE, with no spaces around the '='");
    return {typed.substr(0, equals), typed.substr(equals + 1)};
}

std::vector<Setting> parse_settings(const std::string& option, const Words& typed) {
    std::vector<Setting> settings;
    settings.reserve(typed.size());
    for (const std::string& one : typed) {
        settings.push_back(parse_setting(option, one));
    }
    return settings;
}

Replacement parse_replacement(const std::string& typed) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos || typed.find_first_of("/.{") < equals) return typed;
    return {typed.substr(equals + 1), typed.substr(0, equals)};
}

Overrides TypedOverrides::parsed() const {
    Overrides overrides{.params = parse_settings("--param", params), .values = parse_settings("--set", values)};
    std::ranges::transform(robots, std::back_inserter(overrides.robots), parse_replacement);
    std::ranges::transform(controllers, std::back_inserter(overrides.controllers), parse_replacement);
    if (!duration.empty()) overrides.duration = rule::time.read(option_value("--duration", duration));
    return overrides;
}

ControllerLimits TypedLimits::parsed() const {
    ControllerLimits limits;
    if (!step_budget.empty())
        limits.step_budget = rule::time.between(0.02, 1e6).read(option_value("--step-budget", step_budget));
    if (!memory_limit.empty()) limits.most_memory = read_byte_size(option_value("--memory-limit", memory_limit));
    return limits;
}

std::string to_text(const Setting& setting) {
    return setting.path + "=" + setting.value;
}

std::string to_text(const Replacement& replacement) {
    const auto& [file, robot] = replacement;
    if (!robot.empty()) return robot + "=" + file;
    return parse_replacement(file).robot.empty() ? file : "./" + file;
}

Words as_arguments(const Overrides& overrides, const ControllerLimits& limits) {
    Words words;
    const auto add = [&](const char* option, const auto& list) {
        for (const auto& item : list) {
            words.insert(words.end(), {option, to_text(item)});
        }
    };
    add("--robot", overrides.robots);
    add("--controller", overrides.controllers);
    add("--param", overrides.params);
    add("--set", overrides.values);
    if (overrides.duration) words.insert(words.end(), {"--duration", fmt::format("{}", *overrides.duration)});
    if (limits.step_budget != ControllerLimits().step_budget)
        words.insert(words.end(), {"--step-budget", fmt::format("{}", limits.step_budget)});
    if (limits.most_memory != ControllerLimits().most_memory)
        words.insert(words.end(),
                     {"--memory-limit", fmt::format("{}MB", static_cast<double>(limits.most_memory) / 1e6)});
    return words;
}

Words as_arguments(const RunSpec& spec) {
    Words words = as_arguments(spec.overrides, spec.limits);
    words.insert(words.begin(), {spec.scenario, "--seed", std::to_string(spec.seed)});
    return words;
}

std::pair<Overrides, ControllerLimits> parse_arguments(const Words& options) {
    std::map<std::string, Words> given;
    for (std::size_t i = 0; i + 1 < options.size(); i += 2) {
        given[options[i]].push_back(options[i + 1]);
    }
    const auto last = [&](const char* option) { return given[option].empty() ? "" : given[option].back(); };
    return {
        TypedOverrides{given["--robot"], given["--controller"], given["--param"], given["--set"], last("--duration")}
            .parsed(),
        TypedLimits{last("--step-budget"), last("--memory-limit")}.parsed()};
}

}  // namespace simrob::host
