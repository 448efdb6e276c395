#include "tools/batch/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace simrob::host {
namespace {

struct SweptKey {
    std::string key;
    Words values;
    Location location;
    std::function<void(Overrides&, const std::string& value)> add;
};

using FileList = std::vector<Replacement> Overrides::*;

auto file_adder(FileList list, const std::string& robot) {
    return [=](Overrides& overrides, const std::string& file) {
        (overrides.*list).push_back(robot.empty() ? parse_replacement(file) : Replacement(file, robot));
    };
}

/// Commas within brackets belong to their value.
Words split_values(const std::string& list, const Location& location) {
    Words values(1);
    int depth = 0;
    for (const char letter : list) {
        depth += static_cast<int>(letter == '[' || letter == '{') - static_cast<int>(letter == ']' || letter == '}');
        if (letter == ',' && depth == 0) {
            values.emplace_back();
        } else if (letter != ' ' || !values.back().empty()) {
            values.back() += letter;
        }
    }
    if (std::ranges::count(values, "") > 0) throw InputError(location, "a value is missing; write a list like a,b,c");
    return values;
}

SweptKey parse_sweep(const std::string& typed) {
    const Location location = Location::in_option("--sweep " + typed);
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos || equals == 0)
        throw InputError(location, "expected KEY=a,b,c, such as noise=0,1,2");
    const std::string key = typed.substr(0, equals);
    SweptKey sweep{key, split_values(typed.substr(equals + 1), location), location};
    if (key == "robot" || key == "controller") {
        sweep.add = file_adder(key == "robot" ? &Overrides::robots : &Overrides::controllers, "");
    } else if (key.starts_with("param.") || key.starts_with("params.")) {
        sweep.add = [key](Overrides& overrides, const std::string& value) {
            overrides.params.emplace_back(key.substr(key.find('.') + 1), value);
        };
    } else {
        sweep.add = [key](Overrides& overrides, const std::string& value) {
            overrides.values.emplace_back(key, value);
        };
    }
    return sweep;
}

/// Takes out of a list, whose files may be FILE,FILE..., those that give one robot several.
void take_file_sweeps(const std::string& noun, FileList list, Overrides& overrides, std::vector<SweptKey>& sweeps) {
    std::vector<SweptKey> by_robot;
    for (const Replacement& item : std::exchange(overrides.*list, {})) {
        const Location location = option_value("--" + noun, to_text(item)).location;
        const std::string key = item.robot.empty() ? noun : item.robot + "." + noun;
        if (std::ranges::count(by_robot, key, &SweptKey::key) == 0)
            by_robot.push_back({key, {}, location, file_adder(list, item.robot)});
        std::error_code ignored;
        std::ranges::copy(
            std::filesystem::exists(item.file, ignored) ? Words{item.file} : split_values(item.file, location),
            std::back_inserter(std::ranges::find(by_robot, key, &SweptKey::key)->values));
    }
    for (const SweptKey& sweep : by_robot) {
        sweep.values.size() > 1 ? sweeps.push_back(sweep) : sweep.add(overrides, sweep.values.front());
    }
}

std::vector<Variant> crossed_with(const std::vector<Variant>& variants, const SweptKey& sweep) {
    constexpr std::size_t most_variants = 2000;
    if (variants.size() * sweep.values.size() > most_variants) {
        throw InputError(sweep.location,
                         fmt::format("the sweeps make more than {} variants; use fewer values", most_variants));
    }
    std::vector<Variant> crossed;
    for (const Variant& variant : variants) {
        for (const std::string& value : sweep.values) {
            if (std::ranges::count(sweep.values, value) > 1)
                throw InputError(sweep.location, fmt::format("'{}' appears twice; remove one", value));
            crossed.push_back(variant);
            crossed.back().labels.push_back(value);
            sweep.add(crossed.back().overrides, value);
        }
    }
    return crossed;
}

}  // namespace

Shard Shard::parse(const std::string& typed) {
    Shard shard;
    const char* const end = typed.data() + typed.size();
    const char* const slash = std::from_chars(typed.data(), end, shard.index).ptr;
    const bool is_pair = slash != typed.data() && *slash == '/' && slash + 1 != end &&
                         std::from_chars(slash + 1, end, shard.count).ptr == end;
    if (!is_pair || shard.count == 0 || shard.index > shard.count) {
        throw InputError(Location::in_option("--shard " + typed), "expected I/N with I at most N, such as 3/8");
    }
    shard.index %= shard.count;
    return shard;
}

std::string Shard::to_text() const {
    return count == 1 ? "" : fmt::format("{}/{}", index == 0 ? count : index, count);
}

BatchPlan::BatchPlan(const RunSpec& spec, const Words& sweeps, Seeds all_seeds)
    : definition{spec.scenario, spec.overrides, spec.limits}, variants(1), seeds(std::move(all_seeds)) {
    std::vector<SweptKey> swept;
    take_file_sweeps("robot", &Overrides::robots, definition.overrides, swept);
    take_file_sweeps("controller", &Overrides::controllers, definition.overrides, swept);
    std::ranges::transform(sweeps, std::back_inserter(swept), parse_sweep);

    for (const SweptKey& sweep : swept) {
        if (std::ranges::count(definition.keys, sweep.key) > 0)
            throw InputError(sweep.location, "this key is swept twice; give all its values at once");
        definition.keys.push_back(sweep.key);
        variants = crossed_with(variants, sweep);
    }
    constexpr std::size_t most_episodes = 10'000'000;
    if (variants.size() * seeds.size() > most_episodes) {
        throw InputError({}, fmt::format("that is over {} episodes; use fewer seeds or values", most_episodes));
    }
}

std::vector<EpisodeKey> BatchPlan::episodes(ResultStore& store, const Shard& shard) const {
    std::vector<std::size_t> numbers(variants.size());
    std::ranges::transform(variants, numbers.begin(), [&](const Variant& variant) { return store.number_of(variant); });
    std::vector<EpisodeKey> keys;
    for (std::size_t place = shard.index; place < seeds.size() * variants.size(); place += shard.count) {
        keys.push_back({numbers[place % variants.size()], seeds[place / variants.size()]});
    }
    return keys;
}

}  // namespace simrob::host
