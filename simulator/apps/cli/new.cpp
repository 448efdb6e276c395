// simrob new: a starter controller and its scenario, from the templates in share/simrob/templates.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sstream>

#include "apps/cli/completion_quoting.hpp"
#include "apps/cli/workspace.hpp"
#include "io/results/json.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

struct NewOptions {
    std::string folder;
    std::string language = "cpp";

    bool is_compiled() const { return language != "python"; }
};

using StarterFiles = std::map<fs::path, std::string>;  ///< the text to write at each path

std::string as_cmake_string(const std::string& text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (std::string_view("\\\"$;").find(letter) != std::string_view::npos) quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

/// Each template holds at most one placeholder, so what replaces it is never read as another.
std::string fill_template(std::string text, const NewOptions& options) {
    const Json python_folder = (installation_prefix() / "share/simrob/python").string();
    const std::map<std::string, std::string> values{
        {"@CONTROLLER@", options.is_compiled() ? "build/controller.so" : "controller.py"},
        {"@SIMROB_PREFIX@", as_cmake_string(installation_prefix().string())},
        {"@SIMROB_PYTHON@", python_folder.dump(-1, ' ', false, Json::error_handler_t::replace)}};
    for (const auto& [placeholder, value] : values) {
        const std::size_t start = text.find(placeholder);
        if (start != std::string::npos) return text.replace(start, placeholder.size(), value);
    }
    return text;
}

StarterFiles starter_files(const NewOptions& options) {
    const fs::path templates = installation_prefix() / "share/simrob/templates";
    const fs::path own = templates / options.language;
    const std::string source = "controller." + (options.is_compiled() ? options.language : "py");
    const char* project = options.is_compiled() ? "CMakeLists.txt" : "pyrightconfig.json";
    DiskFiles disk;
    StarterFiles files;
    for (const fs::path& path : {own / source, own / project, templates / "scenario.yaml"}) {
        files[options.folder / path.filename()] = fill_template(disk.read(path, {}), options);
    }
    return files;
}

/// CMake and make would fail later, and not say why.
void check_cmake_can_build_in(const std::string& path) {
    std::vector<std::string> unusable{"\\", "\"", ";", ":", "|", "$(", "\n"};
    if (std::ranges::count(path, '[') != std::ranges::count(path, ']')) unusable.insert(unusable.end(), {"[", "]"});
    if (path.find('#') != std::string::npos) unusable.emplace_back("'");  // either alone is fine
    for (const std::string& part : unusable) {
        if (path.find(part) == std::string::npos) continue;
        throw InputError(Location::in_file(path),
                         fmt::format("CMake cannot build in a path that holds {}; choose another folder",
                                     part == "\n" ? "a line break" : "'" + part + "'"));
    }
}

void check_new_options(const NewOptions& options) {
    const std::vector<std::string> languages{"c", "cpp", "python"};
    if (std::ranges::count(languages, options.language) == 0) {
        throw InputError(Location::in_option("--lang"), unknown_name("language", options.language, languages));
    }
    if (options.folder.empty()) throw InputError({}, "the folder's name is empty; give one, as in: simrob new mine");
    if (options.is_compiled()) check_cmake_can_build_in(fs::absolute(options.folder).lexically_normal().string());
}

/// Mode "x" refuses a file that has appeared since the check.
void write_new_file(const fs::path& path, const std::string& text) {
    std::FILE* file = std::fopen(path.c_str(), "wx");
    if (file == nullptr) {
        throw InputError(Location::in_file(path), fmt::format("cannot create it: {}; choose another folder",
                                                              std::generic_category().message(errno)));
    }
    const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) == 0 && is_written) return;
    const std::string cause = std::generic_category().message(errno);
    fs::remove(path);
    throw SystemError(fmt::format("cannot write '{}': {}", path.string(), cause));
}

void write_starter(const fs::path& folder, const StarterFiles& files) {
    std::error_code error;
    for (const auto& [path, text] : files) {
        if (!exists(symlink_status(path, error))) continue;
        throw InputError(Location::in_file(path), "this exists, and is never overwritten; choose another folder");
    }
    create_directories(folder, error);
    if (error) {
        throw InputError(Location::in_file(folder),
                         fmt::format("cannot make this folder: {}; choose another", error.message()));
    }
    for (const auto& [path, text] : files) {
        write_new_file(path, text);
    }
}

/// "simrob" if the shell would find this very program by that name, and otherwise its path.
std::string program_as_typed() {
    const fs::path program = installation_prefix() / "bin/simrob";
    const char* search_path = std::getenv("PATH");
    std::istringstream folders(search_path != nullptr ? search_path : "");
    std::error_code ignored;
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path found = fs::path(folder) / "simrob";
        if (is_regular_file(found, ignored)) return equivalent(found, program, ignored) ? "simrob" : program.string();
    }
    return program.string();
}

std::vector<std::string> commands_after_new(const NewOptions& options) {
    // A leading dash would read as an option.
    const fs::path folder = options.folder.starts_with('-') ? "./" + options.folder : options.folder;
    std::vector<std::string> commands;
    if (options.is_compiled()) {
        commands.push_back(fmt::format("cmake -S {0} -B {1} && cmake --build {1}", as_shell_word(folder.string()),
                                       as_shell_word((folder / "build").string())));
    }
    commands.push_back(as_shell_word(program_as_typed()) + " run " +
                       as_shell_word((folder / "scenario.yaml").string()));
    return commands;
}

ExitStatus start_project(const NewOptions& options, const Console& console) {
    check_new_options(options);
    const StarterFiles files = starter_files(options);
    write_starter(options.folder, files);

    std::vector<std::string> paths;
    for (const auto& [path, text] : files) {
        paths.push_back(path.string());
    }
    const std::vector<std::string> next = commands_after_new(options);
    const Json json{{"folder", options.folder}, {"language", options.language}, {"files", paths}, {"next", next}};
    console.print(console.json
                      ? to_text(json)
                      : fmt::format("Wrote:\n  {}\nNext:\n  {}\n", fmt::join(paths, "\n  "), fmt::join(next, "\n  ")));
    return ExitStatus::ok;
}

}  // namespace

Subcommand new_subcommand() {
    const auto options = std::make_shared<NewOptions>();
    return {"new",
            "Start a controller of your own, with a scenario to run it in",
            {"simrob new mine --lang cpp", "simrob new mine --lang python"},
            {{"DIR", &options->folder, "", "The folder to write to. No file in it is overwritten", true},
             {"--lang", &options->language, "c|cpp|python", "The controller's language (default cpp)"}},
            [options](const Console& console) { return start_project(*options, console); }};
}

}  // namespace simrob::host
