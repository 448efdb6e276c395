// simrob calibrate: fits a robot file to recordings of the real robot.
#include <fmt/format.h>

#include "apps/cli/ros_options.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/calibrate/robot_file.hpp"
#include "tools/run/tracked_files.hpp"

namespace simrob::host {
namespace {

struct CalibrateOptions {
    std::string robot;
    std::vector<std::string> drives;
    std::vector<std::string> walls;
    std::string out;
    RosNameOptions ros;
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

ExitStatus calibrate_robot(const CalibrateOptions& options, const Console& console) {
    TrackedFiles inputs;
    Workspace workspace(inputs);
    const calibration::Request request{Value::scalar(options.robot, {}),
                                       read_experiments("--drive", options.drives, "straight.db:distance=2.06m"),
                                       read_experiments("--wall", options.walls, "wall.db:ahead=50cm"),
                                       options.out == "-" ? "" : options.out, options.ros.parsed()};
    const auto is_input = [&](const std::filesystem::path& file) {
        std::error_code ignored;
        return std::ranges::any_of(inputs.stamps,
                                   [&](const auto& input) { return equivalent(input.first, file, ignored); });
    };
    const auto [fit, text] = fit_robot_file(request, workspace.assets, is_input, messages_to(console));
    console.print(console.json          ? as_json(fit, request.out, text)
                  : request.out.empty() ? text
                                        : fmt::format("{}Wrote '{}'.\n", as_report(fit), options.out));
    return ExitStatus::ok;
}

}  // namespace

Subcommand calibrate_subcommand() {
    const auto options = std::make_shared<CalibrateOptions>();
    Subcommand command{
        "calibrate",
        "Correct a robot file, using measurements of the real robot",
        {"simrob calibrate kit.yaml --drive straight.db:distance=2.06m --drive spin.db:turn=686deg --out mine.yaml",
         "simrob calibrate car.yaml --drive straight.db:x=2.04m,y=-31cm --wall wall.db:ahead=80cm,right=50cm"},
        {{"ROBOT", &options->robot, "", "A bundled robot, or the path of a YAML or URDF file", true},
         {"--drive", &options->drives, "FILE:KEY=VALUE,...",
          "A recorded drive, and what you measured at its end. KEY is distance, x (ahead), y (to the left) or turn "
          "(the angle turned left)"},
         {"--wall", &options->walls, "FILE:SIDE=DISTANCE,...",
          "A recording of the robot standing still, and the distance from its origin to a wall. SIDE is ahead, behind, "
          "left or right"},
         {"-o,--out", &options->out, "FILE.yaml", "The new robot file (default: standard output)"}},
        [options](const Console& console) { return calibrate_robot(*options, console); }};
    options->ros.add_to(command.options);
    return command;
}

}  // namespace simrob::host
