#include "runtime/import/converter_programs.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <cstdlib>
#include <fstream>

#include "core/model/errors.hpp"
#include "io/files/file_source.hpp"
#include "runtime/platform/child_process.hpp"
#include "runtime/platform/scratch_folder.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t converter_memory = 4'000'000'000;  // bytes

/// xacro asks ament_index_python for a package in ROS 2, and rospkg in ROS 1. This stands in for both.
constexpr std::string_view package_index = R"(import os
def get_package_share_directory(name):
    folder = os.environ.get("SIMROB_PACKAGE_" + name)
    if folder is None:
        with open(os.environ["SIMROB_WANTED"], "a") as wanted:
            print(name, file=wanted)
    return folder or "package://" + name
)";

constexpr std::string_view ros1_index = R"(import ament_index_python.packages
class ResourceNotFound(Exception): pass
class RosPack:
    def get_path(self, name): return ament_index_python.packages.get_package_share_directory(name)
)";

void write_file(const fs::path& path, std::string_view text) {
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
        throw SystemError(fmt::format("cannot write '{}'; free some space there", path.string()));
}

std::string text_of(const fs::path& path) {
    DiskFiles disk;
    return disk.exists(path) ? disk.read(path, {}) : "";
}

/// xacro prints the paths with a blank between two, and a path may have blanks too.
std::vector<fs::path> split_paths(const std::string& line, const fs::path& folder) {
    std::vector<std::string> words;
    boost::split(words, boost::trim_copy(line), boost::is_any_of(" "));
    std::vector<fs::path> paths;
    std::string path;
    for (const std::string& word : words) {
        path += word;
        if (DiskFiles().exists(folder / path)) paths.push_back(folder / std::exchange(path, {}));
        if (!path.empty()) path += ' ';
    }
    return paths;
}

class ConverterPrograms final : public ModelConverters {
public:
    explicit ConverterPrograms(fs::path sdf_program) : sdf_program_(std::move(sdf_program)) {}

    Expansion expand_xacro(const fs::path& file, const std::vector<std::string>& arguments,
                           const std::map<std::string, fs::path>& packages) override {
        constexpr double longest = 20;  // s
        const ScratchFolder scratch;
        const fs::path& folder = scratch.path();
        write_file(folder / "ament_index_python/__init__.py", "");
        write_file(folder / "ament_index_python/packages.py", package_index);
        write_file(folder / "rospkg.py", ros1_index);
        const char* python_path = std::getenv("PYTHONPATH");
        Launch launch{
            {"xacro", fs::absolute(file).string()},
            fs::absolute(file).parent_path(),
            {{"PYTHONPATH",
              folder.string() + (python_path != nullptr ? std::string(path_list_separator) + python_path : "")},
             {"PYTHONUTF8", "1"},
             {"SIMROB_WANTED", (folder / "wanted").string()}}};
        launch.most_memory = converter_memory;
        launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
        for (const auto& [name, place] : packages) {
            launch.environment.emplace_back("SIMROB_PACKAGE_" + name, place.string());
        }
        const auto with = [&](std::initializer_list<std::string> options) {
            Launch more = launch;
            more.arguments.insert(more.arguments.begin() + 1, options);
            return more;
        };

        Expansion expansion;
        try {
            const auto [succeeded, said] = capture(with({"-o", (folder / "out").string()}), longest, Errors::kept);
            if (!succeeded) expansion.error = boost::trim_copy(said).substr(0, 600);
            if (succeeded) expansion.text = text_of(folder / "out");
            if (succeeded)
                expansion.files =
                    split_paths(capture(with({"--deps"}), longest, Errors::dropped).output, launch.folder);
        } catch (const SystemError&) {
            expansion.is_installed = false;
        }
        std::ifstream wanted(folder / "wanted");
        for (std::string name; std::getline(wanted, name);) {
            std::erase(expansion.packages, name);
            expansion.packages.push_back(name);
        }
        return expansion;
    }

    Output resolve_sdf(const std::vector<std::string>& files) override {
        if (!DiskFiles().exists(sdf_program_)) return {false};
        constexpr double longest = 120;  // s
        const ScratchFolder scratch;
        for (std::size_t i = 0; i < files.size(); ++i) {
            write_file(scratch.path() / fmt::format("{}.sdf", i), files[i]);
        }
        // libsdformat writes a log into the home folder.
        Launch launch{{sdf_program_.string(), "0.sdf", "out"}, scratch.path(), {{"HOME", scratch.path().string()}}};
        launch.most_memory = converter_memory;
        const auto [succeeded, said] = capture(launch, longest, Errors::kept);
        return {true, succeeded ? text_of(scratch.path() / "out") : "", said};
    }

private:
    fs::path sdf_program_;
};

}  // namespace

std::shared_ptr<ModelConverters> make_model_converters(const fs::path& prefix) {
    return std::make_shared<ConverterPrograms>(prefix / "lib/simrob/simrob-sdf");
}

}  // namespace simrob::host
