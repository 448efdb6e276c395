// simrob calibrate: fits a robot file to recordings of the real robot.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "apps/cli/workspace.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/calibrate/calibration_text.hpp"

namespace simrob::host {
namespace {

struct CalibrateOptions {
    std::string robot;
    std::vector<std::string> drives;
    std::vector<std::string> walls;
    std::string out;
};

std::vector<calibration::Experiment> read_experiments(const std::string& option, const std::vector<std::string>& typed,
                                                      const char* example) {
    std::vector<calibration::Experiment> experiments;
    experiments.reserve(typed.size());
    for (const std::string& one : typed) {
        experiments.push_back(calibration::Experiment::parse(option, one, example));
    }
    return experiments;
}

/// Only an earlier result may be replaced, and not one that the new file would extend.
void check_calibration_output(const std::filesystem::path& out, const TrackedFiles& inputs) {
    const auto refuse = [&](std::string_view why) {
        throw InputError(Location::in_option("--out " + out.string()), why);
    };
    std::error_code ignored;
    if (is_directory(out, ignored)) refuse("this is a folder; name a file in it");
    if (out.has_parent_path() && !is_directory(out.parent_path(), ignored)) {
        refuse(fmt::format("there is no folder '{}'; create it first", out.parent_path().string()));
    }
    for (const auto& [input, stamp] : inputs.stamps) {
        if (equivalent(input, out, ignored)) refuse("the new file extends this one, and needs it; choose a new name");
    }
    const std::string extension = lower_case(out.extension().string());
    if (extension != ".yaml" && extension != ".yml") refuse("this will be a robot file; end the name with .yaml");
    if (!is_regular_file(out, ignored) || file_size(out, ignored) == 0) return;

    std::string start(calibration::robot_file_heading.size(), '\0');
    std::ifstream(out, std::ios::binary).read(start.data(), std::ssize(start));
    if (start != calibration::robot_file_heading) {
        refuse("this would write over a file that calibrate did not write; choose a new name, or delete it first");
    }
}

/// What a file at `out` must call the robot. Without `out`, that file is taken to be in the working folder.
std::string name_to_extend(const Value& robot, const std::filesystem::path& out, const AssetCache& assets) {
    const std::filesystem::path file = assets.locate(robot, FileKind::robot);
    if (!out.has_parent_path() || file != robot.as_path() || file.is_absolute()) return robot.text;
    // Folders are resolved as the system will, through links. The file may be a link with neighbours of its own.
    const std::filesystem::path folder = relative(absolute(file).parent_path(), out.parent_path());
    return (folder / file.filename()).string();
}

Json corrections_as_json(const std::vector<calibration::Correction>& corrections) {
    Json json = Json::object();
    for (const auto& [key, dimension, was, value, standard_error] : corrections) {
        json[key] = {{"was", was}, {"value", value}};
        if (standard_error) json[key]["standard_error"] = *standard_error;
    }
    return json;
}

Json calibration_as_json(const calibration::Calibration& result) {
    Json json{{"drive", corrections_as_json(result.drive.corrections)},
              {"undetermined", result.drive.undetermined},
              {"sensors", Json::object()},
              {"drives", Json::array()},
              {"walls", Json::array()},
              {"notes", result.remarks.notes},
              {"warnings", result.remarks.warnings}};
    for (const calibration::Comparison& one : result.drive.comparisons) {
        json["drives"].push_back({{"recording", one.recording},
                                  {"quantity", one.gauge->name},
                                  {"measured", one.measured},
                                  {"before", one.before},
                                  {"after", one.after},
                                  {"residual", one.residual()},
                                  {"sigma", one.sigma}});
    }
    for (const calibration::SensorFit& sensor : result.sensors) {
        json["sensors"][sensor.name] = corrections_as_json(sensor.corrections);
        for (const calibration::RangeErrors& wall : sensor.walls) {
            json["walls"].push_back({{"recording", wall.recording},
                                     {"sensor", sensor.name},
                                     {"range", wall.range},
                                     {"bias", wall.bias},
                                     {"scatter", wall.scatter},
                                     {"readings", wall.offered},
                                     {"used", wall.used}});
        }
    }
    return json;
}

ExitStatus calibrate_robot(const CalibrateOptions& options, const Console& console) {
    const auto drives = read_experiments("--drive", options.drives, "straight.db:distance=2.06m");
    const auto walls = read_experiments("--wall", options.walls, "wall.db:ahead=50cm");
    if (drives.empty() && walls.empty()) {
        throw InputError({}, "there is nothing to fit to; add --drive FILE:distance=2.06m or --wall FILE:ahead=50cm");
    }
    Workspace workspace;
    const Value robot = Value::scalar(options.robot, {});
    const calibration::Calibration result = calibration::calibrate(robot, drives, walls, workspace.assets);
    console.warn(workspace.assets.take_warnings());
    console.warn(result.remarks.warnings);
    if (result.is_empty()) {
        std::vector<std::string> reasons = result.remarks.notes;
        if (reasons.empty()) reasons = {"A wall needs a sonar, infrared or laser sensor with good readings."};
        throw InputError({}, fmt::format("nothing could be fitted. {}", fmt::join(reasons, " ")));
    }

    const bool prints_file = options.out.empty() || options.out == "-";
    const std::string file = as_robot_file(result, name_to_extend(robot, options.out, workspace.assets));
    if (!prints_file) {
        check_calibration_output(options.out, workspace.files);
        write_whole_file(options.out, file);
    }
    if (console.json) {
        Json json = calibration_as_json(result);
        json.update({{"file", prints_file ? Json() : Json(options.out)}, {"text", file}});
        console.print(to_text(json));
    } else {
        console.print(prints_file ? file : fmt::format("{}Wrote '{}'.\n", as_report(result), options.out));
    }
    return ExitStatus::ok;
}

}  // namespace

Subcommand calibrate_subcommand() {
    const auto options = std::make_shared<CalibrateOptions>();
    return {"calibrate",
            "Fit a robot file to measured drives of the real robot, and to its readings of a wall",
            {"simrob calibrate kit.yaml --drive straight.db:distance=2.06m --drive spin.db:turn=686deg --out mine.yaml",
             "simrob calibrate car.yaml --drive straight.db:x=2.04m,y=-31cm --wall wall.db:ahead=80cm,right=50cm"},
            {{"ROBOT", &options->robot, "", "A bundled name, or the path of a YAML or URDF file", true},
             {"--drive", &options->drives, "FILE:KEY=VALUE,...",
              "A recorded drive and where it ended: any of distance, x (ahead), y (left) and turn (left)"},
             {"--wall", &options->walls, "FILE:SIDE=DISTANCE,...",
              "A recording at rest, and how far a wall is from the robot's origin: ahead, behind, left or right"},
             {"-o,--out", &options->out, "FILE.yaml", "The new robot file (default: standard output)"}},
            [options](const Console& console) { return calibrate_robot(*options, console); }};
}

}  // namespace simrob::host
