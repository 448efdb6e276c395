#include "tools/grade/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/fields.hpp"
#include "io/yaml/yaml.hpp"
#include "tools/grade/forbidden_parts.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

fs::path locate_assignment(const Value& name, const fs::path& bundled, const FileSource& files) {
    constexpr const char* file_name = "assignment.yaml";
    if (name.text.find_first_of("/.") == std::string::npos) {
        if (fs::path file = bundled / lower_case(name.text) / file_name; files.exists(file)) {
            if (const fs::path own = name.as_path() / file_name; files.exists(own) && !equivalent(own, file))
                name.fail(
                    fmt::format("'{0}' is a bundled assignment, and also a folder here. Write ./{0} for the folder, "
                                "or '{1}' for the bundled one",
                                name.text, file.string()));
            return file;
        }
        if (!fs::exists(name.as_path())) {
            std::vector<std::string> known = files.list(bundled);
            std::erase_if(known,
                          [&](const std::string& folder) { return !files.exists(bundled / folder / file_name); });
            name.fail(unknown_name("assignment", name.text, known) + ". For your own assignment, give its path");
        }
    }
    return is_directory(name.as_path()) ? name.as_path() / file_name : name.as_path();
}

fs::path existing_file(const Value& name, FileKind kind, AssetCache& assets) {
    const fs::path path = assets.locate(name, kind);
    if (!assets.files().exists(path)) name.fail(fmt::format("there is no file '{}'; check its name", path.string()));
    return absolute(path);
}

std::uint64_t read_bytes(const Value* size, std::uint64_t fallback) {
    return size == nullptr ? fallback : read_byte_size(*size);
}

GradingLimits read_limits(const Value& mapping) {
    Fields fields(mapping);
    GradingLimits limits;
    const NumberRule seconds = rule::time.between(0.02, 86'400);
    limits.build_time = fields.number("build_time", seconds, limits.build_time);
    limits.step_time = fields.number("step_time", seconds, limits.step_time);
    limits.episode_time = fields.number("episode_time", seconds, limits.episode_time);
    limits.build_memory = read_bytes(fields.optional("build_memory"), limits.build_memory);
    limits.memory = read_bytes(fields.optional("memory"), limits.memory);
    limits.submission_size = read_bytes(fields.optional("submission_size"), limits.submission_size);
    limits.disk = read_bytes(fields.optional("disk"), limits.disk);
    fields.finish();
    return limits;
}

/// The items of a list that needs some. Their names go to `names`, and must differ.
const std::vector<Value>& named_items(const Value& list, std::vector<std::string>& names) {
    if (list.as_list().empty()) list.fail("this list is empty; add an item");
    for (const Value& item : list.children) {
        Fields fields(item);
        const Value& name = fields.required("name");
        if (std::ranges::count(names, name.as_text()) > 0) name.fail("an earlier item has this name; rename one");
        names.push_back(name.text);
    }
    return list.children;
}

Criterion read_criterion(const Value& item, const std::vector<std::string>& scenario_names) {
    Fields fields(item);
    Criterion criterion{fields.required("name").text, fields.number("points", rule::number.positive())};
    const Value& measure = fields.required("measure");
    criterion.measure = Value::scalar(measure.as_text(), measure.location, measure.key);
    if (const Value* name = fields.optional("scenario"))
        criterion.scenario = find_name(scenario_names, *name, "scenario");
    if (criterion.is_success_rate()) {
        criterion.full = fields.number("full", rule::share, 1);
        criterion.zero = fields.number("zero", rule::share, 0);
        if (criterion.full < criterion.zero) item.fail("this would reward failure; swap `full` and `zero`");
    } else {
        criterion.full = read_quantity(fields.required("full")).value;
        criterion.zero = read_quantity(fields.required("zero")).value;
        if (const Value* target = fields.optional("target")) criterion.target = read_quantity(*target).value;
    }
    if (criterion.full == criterion.zero) item.fail("`full` and `zero` are equal; give them different values");
    fields.finish();
    return criterion;
}

}  // namespace

RunSpec Assignment::spec_of(std::size_t scenario, std::uint64_t seed, const std::filesystem::path& controller) const {
    RunSpec spec{scenarios[scenario].file.string(),
                 seed,
                 {.controllers = {Replacement(controller.string())}},
                 {limits.step_time, limits.memory}};
    if (!robot.empty()) spec.overrides.robots = {Replacement(robot.string())};
    return spec;
}

double Assignment::points() const {
    double sum = 0;
    for (const Criterion& criterion : rubric) {
        sum += criterion.points;
    }
    return sum;
}

Assignment load_assignment(const Value& name, const fs::path& bundled, AssetCache& assets) {
    const fs::path file = locate_assignment(name, bundled, assets.files());
    const Value document = parse_yaml(assets.files().read(file, name.location), Location::in_file(file));
    if (!document.is_map() || document.find("robots") != nullptr) {
        throw InputError(Location::in_file(file),
                         "this is not an assignment; name the assignment first, and then the submissions");
    }
    Fields fields(document);
    if (fields.whole_number("version", rule::number.at_least(1), 1) > 1) {
        fields.required("version").fail("this SimRob reads assignments up to version 1; update SimRob");
    }
    Assignment assignment{fields.text("title", absolute(file).parent_path().filename().string()), absolute(file)};
    if (const Value* robot = fields.optional("robot"))
        assignment.robot = existing_file(*robot, FileKind::robot, assets);

    std::vector<std::string> scenario_names;
    for (const Value& item : named_items(fields.required("scenarios"), scenario_names)) {
        Fields keys(item);
        assignment.scenarios.push_back(
            {keys.required("name").text, existing_file(keys.required("file"), FileKind::scenario, assets)});
        keys.finish();
    }
    const Value* practice_seeds = fields.optional("practice_seeds");
    assignment.practice_seeds = practice_seeds != nullptr ? read_seeds(*practice_seeds) : Seeds{1, 2, 3, 4, 5};
    assignment.private_seed_count = fields.whole_number("private_seed_count", rule::number.between(1, 10'000), 10);
    assignment.limits = read_limits(fields.section("limits"));
    assignment.forbidden_parts = read_part_names(fields.section("forbid"));
    std::vector<std::string> criterion_names;
    for (const Value& item : named_items(fields.required("rubric"), criterion_names)) {
        assignment.rubric.push_back(read_criterion(item, scenario_names));
    }
    fields.finish();
    return assignment;
}

}  // namespace simrob::host
