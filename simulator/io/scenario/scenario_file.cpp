#include "io/scenario/scenario_file.hpp"

#include <fmt/format.h>

#include <set>

#include "core/model/keyword.hpp"
#include "core/model/random.hpp"
#include "core/model/schedule.hpp"
#include "core/people/reading/population_reader.hpp"
#include "io/scenario/bare_world.hpp"
#include "io/scenario/document_kind.hpp"
#include "io/scenario/geom_reader.hpp"
#include "io/scenario/ontology_key.hpp"
#include "io/scenario/robot_reader.hpp"
#include "io/scenario/sign_reader.hpp"
#include "io/scenario/surface_reader.hpp"
#include "io/scenario/world_reader.hpp"
#include "io/sdf/sdf_world.hpp"
#include "io/urdf/model_file.hpp"
#include "io/yaml/draws.hpp"
#include "io/yaml/merge.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

constexpr std::size_t most_robots = 2000;  // each loads a plugin, and the system's loader slows down with their number

DocumentKind kind_of_source(const Value& source, AssetCache& assets) {
    constexpr std::size_t longest_checked = 1U << 16U;  // bytes; spares a large scenario from being parsed twice
    const std::filesystem::path path = source.as_path();
    const bool is_small_file = !bundled_kind(source, assets) && assets.files().exists(path) &&
                               assets.files().read(path, source.location).size() < longest_checked;
    return is_small_file ? document_kind(source, assets) : DocumentKind::scenario;
}

Value read_tree(const Value& source, const Overrides& overrides, AssetCache& assets) {
    if (source.is_map()) return assets.resolve_extends(source, FileKind::scenario);
    if (const std::optional<WorldFile> kind = world_file_kind(source))
        return bare_world_scenario(source, *kind, assets);
    if (holds_sdf_objects(source, assets)) {
        const auto skips = [](const Setting& setting) {
            return lower_case(setting.path) == "world.objects.world.missing";
        };
        return bare_sdf_scenario(source, std::ranges::any_of(overrides.values, skips), assets);
    }
    refuse_ontology_file(source.as_path());
    if (is_model_file(source.as_path())) return bare_robot_scenario(source, assets);
    const DocumentKind kind = kind_of_source(source, assets);
    if (kind == DocumentKind::map) return bare_world_scenario(source, WorldFile::map, assets);
    if (kind != DocumentKind::scenario) refuse_document(source, kind, "a scenario");
    return assets.read_document(source, FileKind::scenario);
}

void check_robot_count(const Value& robots) {
    if (robots.as_list().size() > most_robots) {
        robots.fail(
            fmt::format("{} robots are more than the limit of {}; use fewer", robots.children.size(), most_robots));
    }
}

bool describes_machine(const Value& mapping) {
    return mapping.find("drive") != nullptr || mapping.find("links") != nullptr;
}

/// Checked, and with every robot named.
Value& robot_list(Value& tree) {
    if (tree.find("robots") == nullptr && describes_machine(tree)) {
        tree.fail("this is a robot, not a scenario; try it in one, as in: simrob run office --robot FILE");
    }
    const Value* robots = tree.find("robots");
    if ((tree.find("people") != nullptr || tree.find("traffic") != nullptr) && (robots == nullptr || robots->is_null()))
        tree.put(Value::empty(Value::Kind::list, tree.location, "robots"));
    check_robot_count(Fields(tree).required("robots"));
    name_robots(tree);
    return *tree.find("robots");
}

/// Replaces `model` by the model's own keys, which the robot's entry may then change.
void unfold_model(Value& robot, AssetCache& assets) {
    if (robot.find("model") == nullptr) {
        if (describes_machine(robot)) return;
        robot.put(Value::scalar("pioneer", robot.location, "model"));
    }
    Value unfolded = resolve_model(robot.take("model"), assets);
    merge(unfolded, robot);
    unfolded.key = robot.key;
    robot = std::move(unfolded);
}

RobotEntry read_entry(const Value& value, AssetCache& assets) {
    Value own_keys = value;
    RobotEntry entry;
    entry.controller.inherited_params = own_keys.take(inherited_params_key);

    const Value* at = own_keys.find("at");
    entry.finds_spot = at != nullptr && is_keyword(*at, "free");
    if (entry.finds_spot) own_keys.take("at");
    Fields fields(own_keys);
    entry.name = fields.required("name").as_text();
    entry.location = value.location;
    fields.section("model");  // already unfolded, but worth suggesting
    entry.start = fields.pose();
    entry.height_given = fields.section("at").children.size() == 3;
    entry.landmark = read_landmark(fields);
    const Value* controller = fields.optional("controller");
    entry.controller.file = assets.locate(
        controller != nullptr ? *controller : Value::scalar(default_controller, value.location), FileKind::controller);
    entry.controller.named_at = controller != nullptr ? controller->location : value.location;
    entry.controller.params = fields.section("params");
    entry.task = fields.section("task");
    entry.description = read_robot(fields, assets);
    fields.finish();
    return entry;
}

std::vector<RobotEntry> read_entries(const Value& robots, AssetCache& assets) {
    check_robot_count(robots);
    std::vector<RobotEntry> entries;
    std::set<std::string> names;
    for (const Value& robot : robots.children) {
        auto& sensors = entries.emplace_back(read_entry(robot, assets)).description.sensors;
        if (entries.size() > 1 && *sensors == *entries.end()[-2].description.sensors)
            sensors = entries.end()[-2].description.sensors;
        if (!names.insert(entries.back().name).second) {
            robot.fail(fmt::format("two robots are named '{}'; rename one", entries.back().name));
        }
    }
    return entries;
}

bool has_sensor(const Scenario& scenario, std::string_view kind) {
    const auto is_of_kind = [&](const Value& sensor) {
        const Value* type = sensor.find("type");
        return type != nullptr && lower_case(type->text) == kind;
    };
    return std::ranges::any_of(scenario.robots, [&](const RobotEntry& robot) {
        return std::ranges::any_of(*robot.description.sensors, is_of_kind);
    });
}

double read_noise(const Value* noise) {
    if (noise == nullptr) return 1;
    const bool is_number = noise->text.find_first_of("0123456789") != std::string::npos;
    if (is_number) return rule::number.between(0, 1000).read(*noise);
    return noise->as_flag() ? 1 : 0;
}

void read_timing(Fields& fields, Scenario& scenario) {
    Fields physics(fields.section("physics"));
    const Value* engine = physics.optional("engine");
    scenario.engine = engine != nullptr ? *engine : Value::scalar("ode", fields.mapping().location);
    scenario.step = physics.number("step", rule::time.between(1e-5, 1), 0.01);
    scenario.threads = physics.whole_number("threads", rule::number.between(1, 256), 0);
    physics.finish();

    scenario.duration = fields.number("duration", rule::time, 120);
    scenario.control_rate = fields.number("control_rate", rule::frequency, 10);
    if (!fits_step(scenario.control_rate, scenario.step)) {
        const Value* rate = fields.optional("control_rate");
        (rate != nullptr ? *rate : physics.required("step"))
            .fail(fmt::format("control at {:g} Hz needs a physics step of at most {:g} s; lower `control_rate` or "
                              "`physics.step`",
                              scenario.control_rate, 1 / scenario.control_rate));
    }
}

}  // namespace

ScenarioFile::ScenarioFile(const Value& source, const Overrides& overrides, AssetCache& assets)
    : assets_(assets), tree_(read_tree(source, overrides, assets)) {
    unfold_ontology(tree_, overrides, assets);
    drop_removed_items(robot_list(tree_));
    override_models(tree_, overrides);
    std::size_t values = 0;
    for (Value& robot : robot_list(tree_).children) {
        unfold_model(robot, assets);
        values += count_values(robot);
        if (values > most_values) {
            robot.fail(fmt::format("with their models, the robots have more than {} values; use fewer", most_values));
        }
    }
    drop_removed(tree_);
    override_values(tree_, overrides);
    tree_.take("ontology");
    drop_removed(tree_);
}

Value scenario_source(const std::string& text) {
    return text.starts_with('{') ? parse_yaml(text, Location::in_option("the scenario")) : Value::scalar(text, {});
}

Scenario ScenarioFile::draw(std::uint64_t seed) const {
    return read_drawn_scenario(draw_tree(seed), seed, assets_);
}

Value ScenarioFile::draw_tree(std::uint64_t seed) const {
    return draw_values(tree_, seed);
}

Scenario read_drawn_scenario(const Value& tree, std::uint64_t seed, AssetCache& assets) {
    Fields fields(tree);
    for (const char* resolved_already : {"version", "extends", "let"}) {
        const Value* late = fields.optional(resolved_already);
        if (late != nullptr) late->fail("this cannot be set from the command line; write it in the file");
    }
    Scenario scenario{seed};
    const Value& world = fields.section("world");
    const Value& robots = fields.required("robots");
    const Value& task = fields.section("task");
    const Kinds kinds = assets.kinds(fields.section("kinds"));
    fields.optional("ontology");  // already unfolded, but worth suggesting
    const PopulationReader population(fields);
    read_timing(fields, scenario);
    scenario.noise = read_noise(fields.optional("noise"));
    fields.finish();

    scenario.world = read_world(world, assets);
    scenario.robots = read_entries(robots, assets);
    population.read_into(scenario, [&](const Value& name) { return assets.mesh(name, std::nullopt); });
    connect_traffic_lights(scenario.world);
    if (has_sensor(scenario, "reflective")) load_textures(scenario.world, assets);
    if (has_sensor(scenario, "camera")) scenario.textures = textures_of(scenario, assets);
    for (RobotEntry& entry : scenario.robots) {
        add_kinds(entry.description.kinds, kinds);
        entry.controller.seed = RandomStream(seed, "controller/" + entry.name)();
    }
    if (!task.is_null()) {
        if (scenario.robots.empty()) task.fail("there is no robot to do this task; add one");
        if (!scenario.robots.front().task.is_null())
            task.fail("the first robot has a task of its own; keep only one of the two tasks");
        scenario.robots.front().task = task;
    }
    return scenario;
}

}  // namespace simrob::host
