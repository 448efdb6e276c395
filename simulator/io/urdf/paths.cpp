#include "io/urdf/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cstdlib>
#include <deque>

#include "io/urdf/xml.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> split_at(std::string_view text, const char* separator) {
    std::vector<std::string> pieces;
    boost::split(pieces, text, boost::is_any_of(separator));
    std::erase(pieces, "");
    return pieces;
}

std::vector<std::string> folders_in_variable(const char* variable) {
    const char* value = std::getenv(variable);
    std::vector<std::string> folders = split_at(value != nullptr ? value : "", path_list_separator);
    for (std::string& folder : folders) {
        folder = fs::absolute(folder).string();
    }
    return folders;
}

fs::path home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "/";
}

/// The folder, and a few above it.
std::vector<fs::path> folders_around(const fs::path& folder) {
    std::vector<fs::path> around{folder};
    constexpr std::size_t levels = 6;
    while (around.size() < levels && around.back().has_relative_path()) {
        around.push_back(around.back().parent_path());
    }
    return around;
}

fs::path steps_from(const std::vector<std::string>& steps, std::size_t first) {
    fs::path path;
    for (std::size_t i = first; i < steps.size(); ++i) {
        path /= steps[i];
    }
    return path;
}

fs::path path_in_fuel_model(const std::vector<std::string>& steps) {
    if (steps.size() > 7) return steps_from(steps, 7);
    return steps.size() > 5 && steps.back().find('.') != std::string::npos ? steps.back() : "";
}

/// Where Gazebo keeps what it has fetched from HOST/1.0/OWNER/models/NAME[/VERSION[/files/PATH]]. The newest first.
std::vector<fs::path> in_fuel_caches(const std::vector<std::string>& steps, const fs::path& inside,
                                     const FileSource& files) {
    std::vector<std::string> caches = folders_in_variable("GZ_FUEL_CACHE_PATH");
    caches.insert(caches.end(), {(home_folder() / ".gz/fuel").string(), (home_folder() / ".ignition/fuel").string()});
    std::vector<fs::path> places;
    for (const fs::path cache : caches) {
        std::vector<std::string> hosts = files.list(cache);  // Fuel has changed its address
        if (hosts.empty()) hosts = {steps[0]};
        for (const std::string& host : hosts) {
            for (const std::string& name : {steps[4], boost::replace_all_copy(steps[4], " ", "%20")}) {
                const fs::path model = cache / host / lower_case(steps[2]) / "models" / lower_case(name);
                std::vector<std::string> versions = files.list(model);
                std::ranges::sort(versions, std::greater(),
                                  [](const auto& text) { return std::pair(text.size(), text); });
                if (steps.size() > 5 && std::ranges::count(versions, steps[5]) > 0) versions = {steps[5]};
                places.push_back(model / (versions.empty() ? "1" : versions.front()) / inside);
            }
        }
    }
    return places;
}

}  // namespace

/// As ROS does: by the name in package.xml, at any depth, but not inside another package.
const PackageFolders& ResourceFinder::packages_under(const fs::path& top) {
    const auto [entry, is_new] = crawled_.try_emplace(top);
    constexpr int most_entries = 20'000;
    std::deque<fs::path> folders(is_new ? 1 : 0, top);
    for (int seen = 0; !folders.empty() && seen < most_entries; folders.pop_front(), ++seen) {
        const fs::path& folder = folders.front();
        const std::vector<std::string> names = files_.list(folder);
        const auto has = [&](const char* name) { return std::ranges::binary_search(names, name); };
        if (has("CATKIN_IGNORE") || has("COLCON_IGNORE")) continue;
        if (!has("package.xml")) {
            for (const std::string& name : names) {
                if (!name.starts_with('.')) folders.push_back(folder / name);
            }
            continue;
        }
        try {
            const fs::path file = folder / "package.xml";
            entry->second.emplace(XmlFile(files_.read(file, {}), Location::in_file(file)).root()["name"].text(),
                                  folder);
        } catch (const InputError&) {  // it may be a package that nobody asks for
            entry->second.emplace(folder.filename().string(), folder);
        }
    }
    return entry->second;
}

/// Where a package or model might be, most likely first.
ResourceFinder::Paths ResourceFinder::roots_of(const std::string& package, const fs::path& folder) {
    if (const auto told = packages_.find(package); told != packages_.end()) return {told->second};
    Paths roots;
    const auto add = [&](const fs::path& parent) {
        roots.push_back(parent.filename() == package ? parent : parent / package);
    };
    const auto crawl = [&](const fs::path& top) {
        const PackageFolders& known = packages_under(top);
        if (const auto found = known.find(package); found != known.end()) roots.push_back(found->second);
    };
    const Paths around = folders_around(folder);
    for (const fs::path& above : around) {
        if (files_.exists(above / "package.xml")) crawl(above);
        add(above);
        if (!files_.list(above / "models").empty()) add(above / "models");
    }
    for (const fs::path top : folders_in_variable("ROS_PACKAGE_PATH")) {
        crawl(top);
        add(top);
    }
    for (const fs::path prefix : folders_in_variable("AMENT_PREFIX_PATH")) {
        add(prefix / "share");
    }
    for (const char* variable : {"GZ_SIM_RESOURCE_PATH", "IGN_GAZEBO_RESOURCE_PATH", "GAZEBO_MODEL_PATH", "SDF_PATH"}) {
        std::ranges::for_each(folders_in_variable(variable), add);
    }
    for (const fs::path& above : around) {
        if (above.filename() == "src") crawl(above);  // a workspace
    }
    add(home_folder() / ".gazebo/models");
    return roots;
}

ResourceFinder::Paths ResourceFinder::places_for(std::string name, const Location& written_at) {
    std::ranges::replace(name, '\\', '/');
    const fs::path folder = fs::absolute(*written_at.source).lexically_normal().parent_path();
    const std::size_t last_scheme = name.rfind("package://");  // as in file://$(find ...)
    if (last_scheme != std::string::npos) name.erase(0, last_scheme);
    const std::size_t scheme_end = name.find("://");
    const std::string rest = scheme_end == std::string::npos ? name : name.substr(scheme_end + 3);
    const bool is_online = name.starts_with("http://") || name.starts_with("https://");
    const std::vector<std::string> steps = split_at(is_online ? boost::replace_all_copy(rest, "%20", " ") : rest, "/");
    Paths places;
    const auto add_package = [&](const std::string& package, const fs::path& inside) {
        for (const fs::path& root : roots_of(package, folder)) {
            places.push_back(root / inside);
        }
    };
    if (steps.empty()) return {};
    if (is_online) {
        if (steps.size() < 5) return {};
        const fs::path inside = path_in_fuel_model(steps);
        places = in_fuel_caches(steps, inside, files_);
        add_package(steps[4], inside);
        add_package(boost::replace_all_copy(steps[4], " ", "_"), inside);
    } else if (name.starts_with("package://") || name.starts_with("model://")) {
        add_package(steps.front(), steps_from(steps, 1));
        // The package that holds the file, under another name, as a download's is. Not for a model's own files.
        const bool is_model = steps.back().ends_with(".config") || steps.back().ends_with(".sdf");
        const Paths around = folders_around(folder);
        for (std::size_t i = 0;
             i < std::min<std::size_t>(3, around.size()) && !is_model && !packages_.contains(steps.front()); ++i) {
            places.push_back(around[i] / steps_from(steps, 1));
        }
    } else if (fs::path(rest).is_relative()) {
        places = {folder / rest, folder.parent_path() / rest};
        add_package(steps.front(), steps_from(steps, 1));
        for (const fs::path top : folders_in_variable("GAZEBO_RESOURCE_PATH")) {
            places.push_back(top / rest);
        }
    } else {  // it is often a path on the maker's machine
        places = {rest, folder / "meshes" / steps.back(), folder.parent_path() / "meshes" / steps.back()};
    }
    return places;
}

std::optional<fs::path> ResourceFinder::seek(const std::string& name, const Location& written_at) {
    for (const fs::path& place : places_for(name, written_at)) {
        if (std::optional<fs::path> found = files_.find_ignoring_case(place)) return found;
    }
    return std::nullopt;
}

std::optional<fs::path> ResourceFinder::seek_folder(const std::string& name, const Location& written_at) {
    const Paths places = places_for(name, written_at);
    const auto found = std::ranges::find_if(places, [&](const fs::path& place) { return !files_.list(place).empty(); });
    return found != places.end() ? std::optional(*found) : std::nullopt;
}

fs::path ResourceFinder::find(const std::string& name, const Location& written_at) {
    if (const std::optional<fs::path> found = seek(name, written_at)) return *found;
    std::string tried;
    for (const fs::path& place : places_for(name, written_at)) {
        if ((tried + "\n").find(" " + place.string() + "\n") == std::string::npos) tried += "\n  " + place.string();
    }
    std::string remedy = "Put it in one of them";
    if (const auto steps = split_at(name, "/"); steps.size() > 1 && (steps[0] == "package:" || steps[0] == "model:")) {
        remedy += fmt::format(", or say where it is in a robot file: urdf: {{file: {}, packages: {{{}: FOLDER}}}}",
                              fs::path(*written_at.source).filename().string(), steps[1]);
    }
    throw InputError(written_at, fmt::format("cannot find '{}'. These places were tried:{}\n{}", name, tried, remedy));
}

std::optional<fs::path> ResourceFinder::package(const std::string& name, const Location& written_at) {
    const Paths roots = roots_of(name, fs::absolute(*written_at.source).lexically_normal().parent_path());
    auto found = std::ranges::find_if(roots, [&](const fs::path& root) { return files_.exists(root / "package.xml"); });
    if (found == roots.end())
        found = std::ranges::find_if(roots, [&](const fs::path& root) { return !files_.list(root).empty(); });
    return found != roots.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace simrob::host
