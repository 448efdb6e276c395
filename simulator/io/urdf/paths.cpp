#include "io/urdf/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cstdlib>

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> folders_in_variable(const char* variable) {
    std::vector<std::string> folders;
    if (const char* value = std::getenv(variable)) boost::split(folders, value, boost::is_any_of(":"));
    std::erase(folders, "");
    return folders;
}

/// Where a package might be, most likely first.
std::vector<fs::path> package_roots(const std::string& package, const fs::path& urdf_folder) {
    std::vector<fs::path> around{urdf_folder};
    constexpr std::size_t levels = 5;
    while (around.size() < levels && around.back().has_relative_path()) {
        around.push_back(around.back().parent_path());
    }
    std::vector<fs::path> roots;
    roots.reserve(around.size());
    for (const fs::path& folder : around) {
        roots.push_back(folder.filename() == package ? folder : folder / package);
    }
    for (const fs::path folder : folders_in_variable("ROS_PACKAGE_PATH")) {
        roots.push_back(folder.filename() == package ? folder : folder / package);
    }
    for (const fs::path folder : folders_in_variable("AMENT_PREFIX_PATH")) {
        roots.push_back(folder / "share" / package);
    }
    // The package that holds the URDF, under another name, as a download's is.
    roots.insert(roots.end(), around.begin(), around.begin() + std::min<std::ptrdiff_t>(3, std::ssize(around)));
    return roots;
}

}  // namespace

fs::path find_urdf_resource(std::string name, const Location& written_at, const PackageFolders& packages,
                            const FileSource& files) {
    std::ranges::replace(name, '\\', '/');
    const fs::path urdf_folder = fs::absolute(*written_at.source).lexically_normal().parent_path();
    const std::size_t scheme_end = name.find("://");
    const std::string rest = scheme_end == std::string::npos ? name : name.substr(scheme_end + 3);

    std::vector<fs::path> places;
    std::string remedy = "Put it in one of them";
    if (name.starts_with("package://") || name.starts_with("model://")) {
        const std::string package = rest.substr(0, rest.find('/'));
        const fs::path inside = fs::path(rest.substr(package.size())).relative_path();
        const auto told = packages.find(package);
        for (const fs::path& root :
             told != packages.end() ? std::vector{told->second} : package_roots(package, urdf_folder)) {
            if (std::ranges::count(places, root / inside) == 0) places.push_back(root / inside);
        }
        remedy +=
            fmt::format(", or say where the package is in a robot file: urdf: {{file: {}, packages: {{{}: FOLDER}}}}",
                        fs::path(*written_at.source).filename().string(), package);
    } else {
        // An absolute path is often one on the maker's machine.
        const fs::path file = fs::path(rest).filename();
        places = {urdf_folder / rest, urdf_folder / "meshes" / file, urdf_folder.parent_path() / "meshes" / file};
        if (fs::path(rest).is_relative()) places = {urdf_folder / rest, urdf_folder.parent_path() / rest};
    }

    std::string tried;
    for (const fs::path& place : places) {
        if (const std::optional<fs::path> found = files.find_ignoring_case(place)) return *found;
        tried += "\n  " + place.string();
    }
    throw InputError(written_at, fmt::format("cannot find '{}'. These places were tried:{}\n{}", name, tried, remedy));
}

}  // namespace simrob::host
