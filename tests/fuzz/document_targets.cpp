// The files that people write, or that other programs write for them.
#include "core/episode/episode.hpp"
#include "fuzz/sandbox.hpp"
#include "io/maps/grey_image.hpp"
#include "io/maps/map_file.hpp"
#include "io/ontology/rdf_parser.hpp"
#include "io/ontology/town_reader.hpp"
#include "io/scenario/document_kind.hpp"
#include "simrob/jordan/weights.hpp"
#include "tools/grade/assignment.hpp"
#include "tools/grade/controller_choice.hpp"
#include "tools/grade/unpacking.hpp"
#include "tools/search/study.hpp"

namespace simrob::host::fuzz {
namespace {

Inputs joined(Inputs first, const Inputs& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Drives, sensors and tasks read their keys only as an episode starts. A large one would slow the fuzzer to a crawl.
void read_scenario(const std::string& input) {
    Scenario scenario = draw_scenario(input);
    const bool has_mesh = std::ranges::any_of(scenario.world.objects, [](const Object& it) { return !!it.geom.mesh; });
    if (has_mesh || scenario.robots.size() > 4 || scenario.world.objects.size() > 100) return;
    scenario.threads = 1;
    const Episode episode(std::move(scenario));
}

Inputs scenario_seeds() {
    return joined(project_files("worlds", ".yaml"), joined(manual_examples("robots:"), manual_examples("people:")));
}

void read_robot_file(const std::string& input) {
    put_file("robots/input.yaml", input);
    read_scenario("{robots: [{model: input}], physics: {engine: ode, step: 2ms}}");
}

void read_preset(const std::string& input) {
    put_file("robots/sensors/input.yaml", input);
    read_robot_file(
        "{drive: {type: differential, track: 0.3, wheel_radius: 0.05}, body: [{box: [0.3, 0.2, 0.1], "
        "at: [0, 0, 0.1], mass: 2}], sensors: [{preset: input}]}");
}

Inputs preset_seeds() {
    Inputs seeds = project_files("robots/sensors", ".yaml");
    for (const char* type : {"reflective", "encoder", "bumper", "imu", "compass", "gps", "landmark", "radio"}) {
        seeds.push_back(std::string("rate: 5\ntype: ") + type);
    }
    return seeds;
}

void read_urdf(const std::string& input) {
    put_file("robots/wedge.obj", "v 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nv 0 0 0.1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
    put_file("robots/input.urdf", input);
    read_robot_file("extends: input.urdf");
}

/// Without its world, which would make each input slow.
void read_ontology(const std::string& input) {
    if (!ontology::can_parse_rdf()) return;
    AssetCache assets = fresh_assets();
    const Value file = put_file("worlds/input.owl", input);
    ontology::read_town(ontology::parse_rdf({file}, assets.files()), {}, {});
}

Inputs ontology_seeds() {
    return joined({project_file("worlds/ontology/village.ttl")}, project_files("tests/fuzz/seeds", ".owl"));
}

void read_study(const std::string& input) {
    AssetCache assets = fresh_assets();
    const search::Study study(put_file("studies/input.yaml", input), {}, assets);
    search::Candidate::start(study).overrides(study);
}

void read_assignment(const std::string& input) {
    AssetCache assets = fresh_assets();
    load_assignment(put_file("assignments/parking/input.yaml", input), {}, assets);
}

void read_kind(const std::string& input) {
    AssetCache assets = fresh_assets();
    document_kind(put_file("robots/input.yaml", input), assets);
}

void read_zip(const std::string& input) {
    const std::filesystem::path file = put_scratch_file(input, "input.zip");
    const std::filesystem::path folder = file.parent_path() / "unpacked";
    remove_all(folder);
    try {
        list_submissions({file}, folder, 1'000'000);
        UnpackedWork work({{file, "input.zip"}}, folder, 1'000'000);
        work.open_archives();
        choose_entry_point(work.top(), {}, "");
    } catch (const std::runtime_error& error) {
        throw Unusable(error.what());  // as for a name that is too long
    }
}

void read_weights_file(const std::string& input) {
    jordan::read_weights(put_scratch_file(input));
}

Inputs weights_seeds() {
    jordan::Weights weights = jordan::read_weights(SIMROB_SOURCE_DIR "/plugins/park_jordan/park_jordan.weights");
    // The smallest net, so that few changes fall on mere numbers.
    jordan::Shape& shape = weights.net.shape;
    shape.hidden = shape.notes = 1;
    weights.net.layers[0] = {jordan::Matrix::Zero(1, shape.inputs()), Eigen::VectorXf::Zero(1)};
    weights.net.layers[1] = {jordan::Matrix::Zero(1, 1), Eigen::VectorXf::Zero(1)};
    weights.net.layers[2] = {jordan::Matrix::Zero(shape.outputs(), 1), Eigen::VectorXf::Zero(shape.outputs())};
    return {jordan::to_json(weights)};
}

Inputs image_seeds() {
    using namespace std::string_literals;
    return {"P1\n3 2\n010 110\n",      "P2\n# a comment\n2 2\n15\n0 15 7 15\n", "P3 1 2 255 0 0 0 255 255 255\n",
            "P4\n9 1\n\xAA\x80",       "P5\n2 2\n255\n\xFE\0\xCD\xFE"s,         "P5 1 1 65535\n\xFF\xFF",
            "P6 1 1 255\n\xFF\xFF\xFF"};
}

void read_image(const std::string& input) {
    if (!input.starts_with('P')) return;  // the other formats go to stb
    fresh_assets().walls(put_file("worlds/maps/input.pgm", input), true);
}

void read_map(const std::string& input) {
    put_file("worlds/maps/small.pgm", "P2 2 2 255 0 255 205 255\n");
    fresh_assets().walls(put_file("worlds/maps/input.yaml", input), false);
}

Inputs map_seeds() {
    return {
        "image: small.pgm\nresolution: 0.05\norigin: [-0.5, -0.5, 0.0]\nnegate: 0\nmode: scale\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"};
}

}  // namespace

std::vector<Target> document_targets() {
    return {
        {"scenario", accepts<InputError, read_scenario>, scenario_seeds},
        {"robot", accepts<InputError, read_robot_file>, [] { return project_files("robots", ".yaml"); }},
        {"preset", accepts<InputError, read_preset>, preset_seeds},
        {"urdf", accepts<InputError, read_urdf>, [] { return project_files("tests/fuzz/seeds", ".urdf"); }},
        {"ontology", accepts<InputError, read_ontology>, ontology_seeds},
        {"study", accepts<InputError, read_study>, [] { return project_files("studies", ".yaml"); }},
        {"assignment", accepts<InputError, read_assignment>,
         [] { return Inputs{project_file("assignments/parking/assignment.yaml")}; }},
        {"kind", accepts<InputError, read_kind>,
         [] { return joined(preset_seeds(), joined(map_seeds(), project_files("robots", ".yaml"))); }},
        {"zip", accepts<Unusable, read_zip>, [] { return project_files("tests/fuzz/seeds", ".zip"); }},
        {"weights", accepts<std::invalid_argument, read_weights_file>, weights_seeds},
        {"pgm", accepts<InputError, read_image>, image_seeds},
        {"map", accepts<InputError, read_map>, map_seeds},
    };
}

}  // namespace simrob::host::fuzz
