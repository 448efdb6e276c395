#include "io/meshes/side_files.hpp"

#include <algorithm>

#include "io/meshes/scanning.hpp"

namespace simrob::host::meshes {
namespace {

namespace fs = std::filesystem;

std::string url_decoded(std::string_view url) {
    std::string decoded;
    for (std::size_t i = 0; i < url.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = url.data() + i + 1;
        const bool is_escape =
            url[i] == '%' && i + 2 < url.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += is_escape ? static_cast<char>(byte) : url[i];
        if (is_escape) i += 2;
    }
    return decoded;
}

/// The paths that a name may stand for, the most literal first.
std::vector<fs::path> spellings_of(std::string_view name) {
    name = without_blanks(name);
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    if (constexpr std::string_view scheme = "file://"; name.starts_with(scheme)) name.remove_prefix(scheme.size());
    std::vector<fs::path> spellings;
    for (std::string spelling : {std::string(name), url_decoded(name)}) {
        std::ranges::replace(spelling, '\\', '/');
        if (std::ranges::count(spellings, fs::path(spelling)) == 0) spellings.emplace_back(spelling);
    }
    return spellings;
}

/// Tools that write 3DS cut a name to eight letters and its extension. Gives the one entry that is cut to `name`.
const std::string* uncut_name(const std::map<std::string, std::string>& listing, const fs::path& name) {
    constexpr std::size_t dos_stem_length = 8;
    const std::string stem = name.stem().string();
    if (stem.size() != dos_stem_length || !name.has_extension()) return nullptr;
    const std::string* match = nullptr;
    for (auto entry = listing.lower_bound(stem); entry != listing.end() && entry->first.starts_with(stem); ++entry) {
        if (!entry->first.ends_with(name.extension().string())) continue;
        if (match != nullptr) return nullptr;
        match = &entry->second;
    }
    return match;
}

}  // namespace

SideFiles::SideFiles(FileSource& files, const fs::path& mesh_file)
    : files_(files),
      restores_cut_names_(lower_case(mesh_file.extension().string()) == ".3ds"),
      homes_{mesh_file.parent_path()},
      usual_folders_{"",
                     "textures",
                     "../materials/textures",  // Gazebo
                     "materials/textures",
                     "../textures",
                     "maps",                                 // 3ds Max
                     mesh_file.stem(),                       // SketchUp
                     mesh_file.stem().string() + ".fbm"} {}  // FBX

std::optional<fs::path> SideFiles::find(std::string_view name) {
    const std::vector<fs::path> spellings = spellings_of(name);
    std::vector<fs::path> candidates = spellings;
    for (const fs::path& folder : usual_folders_) {
        for (const fs::path& spelling : spellings) {
            candidates.push_back(folder / spelling.filename());
        }
    }
    for (const fs::path& candidate : candidates) {
        for (const fs::path& home : homes_) {
            if (files_.exists(home / candidate)) return home / candidate;
            if (candidate.is_absolute()) continue;
            if (auto found = follow(home, candidate)) return found;
        }
    }
    return std::nullopt;
}

std::optional<std::string> SideFiles::read(std::string_view name) {
    const std::optional<fs::path> path = find(name);
    if (!path) return std::nullopt;
    if (std::ranges::count(homes_, path->parent_path()) == 0) homes_.push_back(path->parent_path());
    return files_.read(*path, {});
}

const SideFiles::Listing& SideFiles::listing(const fs::path& folder) {
    const auto [entry, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        for (const std::string& name : files_.list(folder)) {
            entry->second.emplace(lower_case(name), name);
        }
    }
    return entry->second;
}

std::optional<fs::path> SideFiles::follow(fs::path folder, const fs::path& steps) {
    for (const fs::path& step : steps.lexically_normal()) {
        if (step == "..") {
            folder /= step;
            continue;
        }
        const Listing& entries = listing(folder);
        const std::string name = lower_case(step.string());
        const auto entry = entries.find(name);
        const std::string* match = entry != entries.end() ? &entry->second : nullptr;
        if (match == nullptr && restores_cut_names_) match = uncut_name(entries, name);
        if (match == nullptr) return std::nullopt;
        folder /= *match;
    }
    return files_.exists(folder) ? std::optional(folder) : std::nullopt;
}

}  // namespace simrob::host::meshes
