#include "tools/calibrate/robot_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/files/output_path.hpp"
#include "runtime/platform/whole_file.hpp"

namespace simrob::host::calibration {
namespace {

/// Only an earlier result may be replaced, and not one that the new file would extend.
void check_calibration_output(const std::filesystem::path& out, const IsInput& is_input) {
    const Location location = Location::in_option("--out " + out.string());
    const auto refuse = [&](std::string_view why) { throw InputError(location, why); };
    std::error_code ignored;
    if (is_directory(out, ignored)) refuse("this is a folder; name a file in it");
    check_parent_folder(out, location);
    if (is_input(out)) refuse("the new file extends this one, and needs it; choose a new name");
    const std::string extension = lower_case(out.extension().string());
    if (extension != ".yaml" && extension != ".yml") refuse("this will be a robot file; end the name with .yaml");
    if (is_regular_file(out, ignored) && file_size(out, ignored) > 0 &&
        start_of_file(out, robot_file_heading.size()) != robot_file_heading) {
        refuse("this would overwrite a file that calibrate did not write; choose a new name, or delete it first");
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

}  // namespace

RobotFile fit_robot_file(const Request& request, AssetCache& assets, const IsInput& is_input,
                         const Messages& messages) {
    if (request.drives.empty() && request.walls.empty()) {
        throw InputError({}, "there is nothing to fit to; add --drive FILE:distance=2.06m or --wall FILE:ahead=50cm");
    }
    const Calibration fit = calibrate(request.robot, request.names, request.drives, request.walls, assets);
    messages.warn(assets.take_warnings());
    messages.warn(fit.remarks.warnings);
    if (fit.is_empty()) {
        std::vector<std::string> reasons = fit.remarks.notes;
        if (reasons.empty()) reasons = {"A wall needs a sonar, infrared or laser sensor with good readings."};
        throw InputError({}, fmt::format("nothing could be fitted. {}", fmt::join(reasons, " ")));
    }
    const std::string text = as_robot_file(fit, name_to_extend(request.robot, request.out, assets));
    if (!request.out.empty()) {
        check_calibration_output(request.out, is_input);
        write_whole_file(request.out, text);
    }
    return {fit, text};
}

}  // namespace simrob::host::calibration
