#include "fuzz/sandbox.hpp"

#include <fstream>
#include <set>

#include "io/meshes/mesh_file.hpp"
#include "io/scenario/scenario_file.hpp"
#include "runtime/import/import_process.hpp"
#include "runtime/platform/scratch_folder.hpp"

namespace simrob::host::fuzz {
namespace {

namespace fs = std::filesystem;

const fs::path checkout = SIMROB_SOURCE_DIR;
const fs::path prefix = "/sandbox";
const fs::path share = prefix / "share/simrob";

class MemoryFiles final : public FileSource {
public:
    MemoryFiles() {
        for (const char* folder : {"worlds", "robots", "studies", "assignments"}) {
            for (const auto& entry : fs::recursive_directory_iterator(checkout / folder)) {
                const fs::path& path = entry.path();
                if (is_regular_file(path)) put(share / path.lexically_relative(checkout), DiskFiles().read(path, {}));
            }
        }
        for (const std::string& name : DiskFiles().list(checkout / "plugins")) {
            put(Bundle::under(prefix).plugins / (name + ".so"), "");
        }
    }

    void put(const fs::path& path, const std::string& content) {
        contents_[key_of(path)] = content;
        for (fs::path item = path; item.has_relative_path(); item = item.parent_path()) {
            listings_[key_of(item.parent_path() / "")].insert(item.filename());
        }
    }

    bool exists(const fs::path& path) const override { return contents_.contains(key_of(path)); }

    std::vector<std::string> list(const fs::path& folder) const override {
        const auto found = listings_.find(key_of(folder / ""));
        if (found == listings_.end()) return {};
        return {found->second.begin(), found->second.end()};
    }

    std::string read(const fs::path& path, const Location& asked_at) override {
        if (!exists(path)) throw InputError(asked_at, "no such file");
        return contents_.at(key_of(path));
    }

private:
    static std::string key_of(const fs::path& path) { return path.lexically_normal(); }

    std::map<std::string, std::string> contents_;
    std::map<std::string, std::set<std::string>> listings_;
};

MemoryFiles& memory_files() {
    static MemoryFiles files;
    return files;
}

/// Loading a mesh takes a process of its own, which is too slow to do for each input.
AssetCache assets_with_meshes() {
    AssetCache assets(memory_files(), Bundle::under(prefix), make_mesh_importer(SIMROB_BUILD_DIR));
    for (const fs::path& folder : {share / "worlds/meshes", share / "robots/meshes"}) {
        for (const std::string& name : memory_files().list(folder)) {
            if (is_mesh_file(name)) assets.mesh(Value::scalar(folder / name, {}), std::nullopt);
        }
    }
    return assets;
}

}  // namespace

AssetCache fresh_assets() {
    static const AssetCache original = assets_with_meshes();
    return original;
}

Value put_file(const std::string& name, const std::string& content) {
    memory_files().put(share / name, content);
    return Value::scalar(share / name, {});
}

fs::path put_scratch_file(const std::string& content, const std::string& name) {
    static const ScratchFolder scratch;
    fs::path path = scratch.path() / name;
    fs::remove(path);  // some file systems write a truncated file through to the disk
    std::ofstream(path, std::ios::binary) << content;
    return path;
}

Scenario draw_scenario(const std::string& yaml) {
    AssetCache assets = fresh_assets();
    return ScenarioFile(put_file("worlds/input.yaml", yaml), {}, assets).draw(1);
}

std::string project_file(const std::string& path) {
    return DiskFiles().read(checkout / path, {});
}

Inputs project_files(const std::string& folder, const std::string& extension) {
    Inputs contents;
    for (const std::string& name : DiskFiles().list(checkout / folder)) {
        if (name.ends_with(extension)) contents.push_back(project_file(fs::path(folder) / name));
    }
    return contents;
}

Inputs manual_examples(std::string_view text) {
    constexpr std::string_view opening = "```yaml\n";
    Inputs examples;
    for (const std::string& page : project_files("docs", ".md")) {
        for (auto start = page.find(opening); start != std::string::npos; start = page.find(opening, start)) {
            start += opening.size();
            const std::string block = page.substr(start, page.find("```", start) - start);
            if (block.find(text) != std::string::npos) examples.push_back(block);
        }
    }
    return examples;
}

}  // namespace simrob::host::fuzz
