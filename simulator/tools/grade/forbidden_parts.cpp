#include "tools/grade/forbidden_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "core/model/fields.hpp"
#include "io/files/plugin_file.hpp"
#include "io/files/text.hpp"
#include "tools/grade/source_files.hpp"
#include "tools/grade/submission.hpp"

namespace simrob::host {
namespace {

/// In simrob/navigation. The others only describe maps, paths and readings, and are always allowed.
const std::map<std::string, std::vector<std::string>>& headers_of_parts() {
    static const std::map<std::string, std::vector<std::string>> headers{
        {"grid", {"distance_field", "live_map", "scan_map"}},
        {"filter", {"particle_filter", "localiser", "observation", "scan_matching", "steady_odometry"}},
        {"planner", {"a_star", "car_planner", "pose_planner", "pose_tree", "arc_costs", "reeds_shepp"}}};
    return headers;
}

/// Or "".
std::string part_included_by(std::string line, const std::vector<std::string>& parts) {
    std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t'; });
    if (!line.starts_with("#include")) return {};
    const auto part = std::ranges::find_if(parts, [&](const std::string& name) {
        return std::ranges::any_of(headers_of_parts().at(name), [&](const std::string& header) {
            return line.find("simrob/navigation/" + header + ".") != std::string::npos;
        });
    });
    return part != parts.end() ? *part : "";
}

}  // namespace

std::vector<std::string> read_part_names(const Value& names) {
    std::vector<std::string> known;
    std::ranges::transform(headers_of_parts(), std::back_inserter(known),
                           [](const auto& entry) { return entry.first; });
    std::vector<std::string> parts;
    std::ranges::transform(names.is_scalar() ? std::vector{names} : names.as_list(), std::back_inserter(parts),
                           [&](const Value& name) { return known[find_name(known, name, "part")]; });
    return parts;
}

void hide_parts(const std::vector<std::string>& parts, const std::filesystem::path& prefix, Sandbox& sandbox) {
    for (const std::string& part : parts) {
        sandbox.hidden.push_back(as_plugin(prefix / "lib/simrob/parts" / part));
        sandbox.forbidden_parts += part + " ";
    }
}

void refuse_forbidden_headers(const std::vector<std::string>& parts, const std::filesystem::path& folder) {
    for (const std::filesystem::path& file : parts.empty() ? Paths() : files_in(folder)) {
        if (!is_compiled_file(file) && !is_header_file(file)) continue;
        std::istringstream lines(decode_text(content_of(file)));
        int number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            if (const std::string part = part_included_by(line, parts); !part.empty()) {
                throw BuildFailure(fmt::format(
                    "{}:{}: this assignment forbids the part `{}`, which this line includes; write that part yourself",
                    file.lexically_relative(folder).string(), number, part));
            }
        }
    }
}

}  // namespace simrob::host
