// Recordings and result stores, and the JSON in them.
#include "core/episode/episode.hpp"
#include "fuzz/sandbox.hpp"
#include "io/recording/recording_reader.hpp"
#include "io/recording/recording_writer.hpp"
#include "io/recording/stored_description.hpp"
#include "io/recording/stored_json.hpp"
#include "io/recording/stored_population.hpp"
#include "io/results/result_store.hpp"
#include "io/yaml/yaml.hpp"
#include "tools/calibrate/calibration_text.hpp"

namespace simrob::host::fuzz {
namespace {

const std::string small_robot = R"(
drive: {type: differential, track: 0.3, wheel_radius: 0.05}
body: [{box: [0.3, 0.2, 0.1], at: [0, 0, 0.1], mass: 2}]
sensors: [{name: eye, type: sonar, at: [0.15, 0, 0.1]}, {name: wheels, type: encoder, ticks: 400}])";

/// With few bytes that are mere padding.
std::string compacted(const std::filesystem::path& file) {
    Database(file).execute("PRAGMA page_size = 512; VACUUM");
    return DiskFiles().read(file, {});
}

/// Gives the file. `more` are further keys of the scenario.
std::filesystem::path record_drive(double speed, const std::string& more = {}) {
    put_file("robots/small.yaml", small_robot);
    Episode episode(
        draw_scenario("robots: [{model: small}]\nduration: 1\n"
                      "world: {objects: [{box: [1, 4, 1], at: [2, 0, 0.5]}]}\n" +
                      more));
    RunDescription run{.control_period = 0.1, .world = episode.scenario().world};
    run.robots = {episode.describe(0)};
    run.controllers = {episode.controller_of(0)};
    std::filesystem::path file = put_scratch_file("");
    RecordingWriter writer(file, run, {}, fresh_assets().files());
    for (episode.command(0, {.speed = speed}); !episode.ended(); episode.advance()) {
        writer.add(episode.snapshot());
    }
    writer.finish(episode.snapshot(), RunSummary{"timeout"});
    return file;
}

const std::string populated = R"(
places: [{name: lawn, at: [0, 3], size: [2, 2]}]
people: [{at: [0, 2], goal: [0, 4]}]
smart_objects: [{name: lamp, at: [0, 5], states: [{name: dark, next: {after: 0.5, to: lit}}, {name: lit, light: red}]}])";

void read_recording(const std::string& input) {
    RecordingReader reader(put_scratch_file(input));
    while (reader.next()) {
    }
    reader.seek(reader.duration() / 2);
}

/// A letter for the type, and then its JSON.
void read_stored_json(std::string_view input) {
    const stored::Meshes meshes{std::make_shared<const Mesh>()};
    const std::string_view json = input.substr(input.empty() ? 0 : 1);
    if (input.starts_with('s')) stored::from_json<RunSummary>(json);
    if (input.starts_with('m')) stored::from_json<Mesh>(json);
    if (input.starts_with('r')) stored::from_json<Report>(json);
    if (input.starts_with('a')) stored::from_json<std::vector<Actuation>>(json);
    if (input.starts_with('o')) stored::read_objects(json, meshes);
    if (input.starts_with('d')) stored::check_population(stored::from_json<RunDescription>(json, meshes).world);
}

Inputs stored_json_seeds() {
    const RecordingReader recording(record_drive(0, populated));
    return {'d' + stored::to_json(recording.run()),
            's' + stored::to_json(*recording.summary()),
            'o' + stored::to_json(recording.world().objects),
            'm' + stored::to_json(Mesh{.parts = {{}}, .materials = {{}}, .lights = {{}}}),
            'r' + stored::to_json(Report{"going", {{"gap", 1}}, {{"path", true, {{1, 2, 3}}}}}),
            'a' + stored::to_json(std::vector<Actuation>{{0, {1}}})};
}

void calibrate_from(const std::string& recording, bool is_drive) {
    const std::vector<calibration::Experiment> none;
    const std::vector<calibration::Experiment> one{
        {put_scratch_file(recording), parse_yaml(is_drive ? "distance: 25cm" : "ahead: 1.5", {})}};
    AssetCache assets = fresh_assets();
    const Value robot = put_file("robots/small.yaml", small_robot);
    as_robot_file(calibration::calibrate(robot, {}, is_drive ? one : none, is_drive ? none : one, assets), "small");
}

void read_drive_log(const std::string& input) {
    calibrate_from(input, true);
}

void read_wall_log(const std::string& input) {
    calibrate_from(input, false);
}

void read_result_store(const std::string& input) {
    ResultStore(put_scratch_file(input)).for_each([](const EpisodeResult&) {});
}

Inputs result_store_seeds() {
    const std::filesystem::path file = put_scratch_file("");
    std::filesystem::remove(file);
    ResultStore store = ResultStore::open_for(file, {"office", {.duration = 1}, {}, {"noise"}}, "1/2");
    store.add_inputs({{"office.yaml", "0123"}});
    store.add({store.number_of({{"2"}, {.values = {{"noise", 2}}}}), 7, "success", "", "abc", 1, 1, {{"gap", 0.5}}});
    store.save();
    return {compacted(file)};
}

}  // namespace

std::vector<Target> database_targets() {
    return {
        {"stored_json", accepts<DatabaseError, read_stored_json>, stored_json_seeds},
        {"recording", accepts<InputError, read_recording>,
         [] { return Inputs{compacted(record_drive(0.3, populated))}; }},
        {"drive_log", accepts<InputError, read_drive_log>, [] { return Inputs{compacted(record_drive(0.3))}; }},
        {"wall_log", accepts<InputError, read_wall_log>, [] { return Inputs{compacted(record_drive(0))}; }},
        {"result_store", accepts<InputError, read_result_store>, result_store_seeds},
    };
}

}  // namespace simrob::host::fuzz
