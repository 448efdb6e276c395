#include "tools/search/study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/model/fields.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/yaml/flow_text.hpp"
#include "tools/search/portable_name.hpp"

namespace simrob::host::search {
namespace {

void add_override(Overrides& overrides, const std::string& key, const std::string& value) {
    constexpr std::string_view params = "params.";
    if (key.starts_with(params)) {
        overrides.params.emplace_back(key.substr(params.size()), value);
    } else {
        overrides.values.emplace_back(key, value);
    }
}

const std::vector<Value>& entries_of(const Value& section) {
    if (!section.is_null() && !section.is_map()) section.fail_expecting("`path: value` lines");
    return section.children;
}

PathValues read_settings(const Value& section) {
    PathValues settings;
    for (const Value& entry : entries_of(section)) {
        settings.emplace_back(entry.key, as_option_value(entry));
    }
    return settings;
}

Objective read_objective(const Value& value) {
    if (!value.is_map()) value.fail_expecting("an aim such as {maximise: success}");
    Fields fields(value);
    Objective objective;
    for (const char* verb : {"maximise", "minimise", "maximize", "minimize"}) {
        const Value* name = fields.optional(verb);
        if (name == nullptr) continue;
        if (!objective.name.is_null()) name->fail("an objective has one aim; start another objective with `-`");
        objective = {*name, std::string_view(verb).starts_with("max")};
    }
    for (const auto& [key, number] : {std::pair{"around", &objective.around}, {"if_failed", &objective.if_failed}}) {
        if (const Value* given = fields.optional(key)) *number = read_quantity(*given).value;
    }
    fields.finish();
    if (objective.name.is_null()) value.fail("say what to `maximise` or `minimise`");
    constexpr std::string_view of_coverage = "coverage.";
    if (Value figure = objective.name; figure.as_text().starts_with(of_coverage)) {
        figure.text.erase(0, of_coverage.size());
        objective.figure = &coverage::find_figure(figure);
    }
    return objective;
}

void read_search(Fields fields, Study& study) {
    study.seed = fields.whole_number("seed", rule::number.at_least(0), 1);
    study.population = fields.whole_number("population", rule::number.between(8, 10'000), 16);
    if (study.population % 4 != 0) fields.required("population").fail("give a multiple of 4, such as 16");
    study.generations = fields.whole_number("generations", rule::number.at_least(0), 10);
    study.finalists = fields.whole_number("finalists", rule::number.between(1, 100), 6);
    study.race_seeds = fields.whole_number("race_seeds", rule::number.at_least(1), 200);
    study.trial_settings = read_settings(fields.section("set"));
    if (const Value* duration = fields.optional("duration"))
        study.trial_settings.emplace_back("duration", fmt::format("{}", rule::time.positive().read(*duration)));
    fields.finish();
}

void read_stage_seeds(Fields fields, Study& study) {
    std::set<std::uint64_t> used;
    const auto read = [&](const char* key, const char* usual) {
        const Value* given = fields.optional(key);
        const Value value = given != nullptr ? *given : Value::scalar(usual, fields.mapping().location, key);
        Seeds seeds = read_seeds(value);
        for (const std::uint64_t seed : seeds) {
            if (used.insert(seed).second) continue;
            value.fail(
                fmt::format("seed {} is in an earlier stage too, which would make the winners look better than they "
                            "are; give other seeds",
                            seed));
        }
        return seeds;
    };
    study.search_seeds = read("search", "1..16");
    study.final_seeds = read("final", "1001..1050");
    study.fresh_seeds = read("fresh", "20001..20200");
    fields.finish();
}

void read_coverage(Fields fields, Study& study) {
    const Value* target = fields.optional("target");
    study.target = coverage::standard_target(target != nullptr ? *target : Value::scalar("pole", {}));
    if (const Value* within = fields.optional("within")) study.within = rule::length.between(1e-4, 1e4).read(*within);
    fields.finish();
}

}  // namespace

Study::Study(const Value& source, const std::vector<Setting>& changes, AssetCache& assets)
    : name(std::filesystem::path(source.text).stem().string()) {
    Value document = assets.read_document(source, FileKind::study);
    set_values(document, changes);
    Fields fields(document);
    if (document.find("robots") != nullptr)
        document.fail("this is a scenario; write a study that names it as its `scenario`");
    scenario = portable_name(fields.required("scenario"), FileKind::scenario, assets);
    if (const Value* given = fields.optional("robot")) robot = portable_name(*given, FileKind::robot, assets);
    if (const Value* given = fields.optional("controller")) {
        overrides.controllers = {Replacement(portable_name(*given, FileKind::controller, assets))};
    }
    for (const auto& [key, value] : read_settings(fields.section("set"))) {
        add_override(overrides, key, value);
    }
    stress = read_settings(fields.section("stress"));
    for (const Value& entry : entries_of(fields.section("vary"))) {
        variables.emplace_back(entry);
    }
    const Value* place = fields.optional("place");
    std::ranges::transform(fields.required("objectives").as_list(), std::back_inserter(objectives), read_objective);
    read_coverage(Fields(fields.section("coverage")), *this);
    read_search(Fields(fields.section("search")), *this);
    read_stage_seeds(Fields(fields.section("seeds")), *this);
    analysis_seeds =
        std::min<std::size_t>(fields.whole_number("analysis", rule::number.at_least(0), 100), fresh_seeds.size());
    fields.finish();

    if (objectives.empty()) fields.required("objectives").fail("give at least one, such as {maximise: success}");
    if (place == nullptr && variables.empty()) document.fail("there is nothing to search for; add `vary` or `place`");
    if (place == nullptr) return;
    if (robot.empty()) place->fail("say which robot carries the sensors, as in `robot: minibaja`");
    placement.emplace(*place, fields.required("robot"), first_robot(*this, {}, assets).description, assets);
}

bool Study::needs_episodes() const {
    return std::ranges::any_of(objectives, [](const Objective& objective) { return objective.figure == nullptr; });
}

std::vector<double> Study::middle_genes() const {
    std::vector<double> genes;
    for (const Variable& variable : variables) {
        genes.insert(genes.end(), variable.gene_count(), 0.5);
    }
    return genes;
}

Candidate::Candidate(const Study& study, std::vector<double> variable_genes, Layout placed)
    : genes(std::move(variable_genes)), layout(std::move(placed)) {
    std::span<const double> rest = genes;
    for (const Variable& variable : study.variables) {
        values.emplace_back(variable.key, variable.take_value(rest));
    }
    if (study.placement) sensor_items = study.placement->sensor_items(layout);
}

Candidate Candidate::start(const Study& study) {
    return {study, study.middle_genes(), study.placement ? study.placement->start() : Layout()};
}

Candidate Candidate::under_stress(const Study& study) const {
    Candidate stressed = *this;
    stressed.values.insert(stressed.values.begin(), study.stress.begin(), study.stress.end());
    return stressed;
}

Candidate Candidate::on_trial(const Study& study) const {
    Candidate tried = under_stress(study);
    tried.values.insert(tried.values.end(), study.trial_settings.begin(), study.trial_settings.end());
    return tried;
}

bool is_given_the_start(const Study& study) {
    return Candidate().overrides(study) == Candidate::start(study).overrides(study);
}

std::string settings_in_words(const PathValues& settings) {
    Words words;
    for (const auto& [key, value] : settings) {
        words.push_back(fmt::format("{}={}", key, value));
    }
    return fmt::format("{}", fmt::join(words, ", "));
}

Overrides Candidate::overrides(const Study& study) const {
    Overrides own;
    if (!sensor_items.empty()) {
        own.robots = {
            Replacement(fmt::format("{{extends: {}, sensors: [{}]}}", as_flow_text(Value::scalar(study.robot, {})),
                                    fmt::join(sensor_items, ", ")))};
    } else if (!study.robot.empty()) {
        own.robots = {Replacement(study.robot)};
    }
    for (const auto& [key, value] : values) {
        add_override(own, key, value);
    }
    return own;
}

RobotEntry first_robot(const Study& study, const Candidate& candidate, AssetCache& assets) {
    Overrides all = candidate.overrides(study);
    all.values.insert(all.values.begin(), study.overrides.values.begin(), study.overrides.values.end());
    const Value source = Value::scalar(study.scenario, {});
    const Scenario scenario = ScenarioFile(source, all, assets).draw(study.search_seeds.front());
    if (scenario.robots.empty()) throw InputError(Location::in_option(study.scenario), "there is no robot; add one");
    return scenario.robots.front();
}

}  // namespace simrob::host::search
