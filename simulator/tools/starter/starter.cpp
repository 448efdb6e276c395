#include "tools/starter/starter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "io/files/draft_file.hpp"
#include "io/files/file_source.hpp"
#include "io/files/output_path.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/environment.hpp"
#include "runtime/platform/shell.hpp"
#include "tools/starter/editor_support.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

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
std::string fill_template(std::string text, const StarterRequest& request) {
    const Json python_folder = (request.prefix / "share/simrob/python").string();
    const std::map<std::string, std::string> values{
        {"@CONTROLLER@", request.is_compiled() ? "build/controller.so" : "controller.py"},
        {"@ROBOT@", request.robot_in_empty_world},
        {"@SIMROB_PREFIX@", as_cmake_string(request.prefix.generic_string())},
        {"@SIMROB_PYTHON@", python_folder.dump(-1, ' ', false, Json::error_handler_t::replace)}};
    for (const auto& [placeholder, value] : values) {
        const std::size_t start = text.find(placeholder);
        if (start != std::string::npos) return text.replace(start, placeholder.size(), value);
    }
    return text;
}

/// What a student must not get, or has no use for.
bool is_withheld(const fs::directory_entry& entry) {
    const std::string name = lower_case(entry.path().filename().string());
    const auto starts_it = [&](const char* start) { return name.starts_with(start); };
    return std::ranges::any_of(std::array{".", "__pycache__", "solution", "reference", "partial", "seeds"},
                               starts_it) ||
           exists(entry.path() / "marks.csv") || exists(entry.path() / "CMakeCache.txt");
}

/// A copy that lacked one of these could not run.
void check_copy_is_whole(const StarterRequest& request, const StarterFiles& files) {
    const fs::path from = request.handed_out.parent_path().lexically_normal();
    for (const fs::path& needed : request.needed) {
        const fs::path path = absolute(needed).lexically_normal();
        if (files.contains(request.folder / path.lexically_relative(from))) continue;
        if (!lies_within(path, from) && lies_within(path, request.prefix)) continue;
        throw InputError(Location::in_file(path),
                         lies_within(path, from)
                             ? "the assignment needs this file, but students get no file whose name starts with "
                               "solution, reference, partial or seeds; rename it"
                             : "the assignment needs this file, but it lies outside its folder; move it inside");
    }
}

/// A starter becomes the student's `controller`.
StarterFiles copies_of(const fs::path& from, const fs::path& to, bool is_for_student) {
    constexpr std::size_t most_files = 200;
    StarterFiles files;
    for (fs::recursive_directory_iterator entry(from), end; entry != end; ++entry) {
        const bool is_left_out = is_for_student ? is_withheld(*entry) : entry->path().filename() == "__pycache__";
        if (is_left_out) entry.disable_recursion_pending();
        if (is_left_out || !entry->is_regular_file()) continue;
        fs::path name = entry->path().lexically_relative(from);
        if (is_for_student && lower_case(name.stem().string()) == "starter")
            name.replace_filename("controller" + name.extension().string());
        files[to / name] = DiskFiles().read(entry->path(), {});
        if (files.size() > most_files)
            throw InputError(
                Location::in_file(from),
                fmt::format("this holds over {} files; give the assignment a folder of its own", most_files));
    }
    return files;
}

StarterFiles starter_files(const StarterRequest& request) {
    const fs::path templates = request.prefix / "share/simrob/templates";
    if (request.is_assignment) return copies_of(templates / "assignment", request.folder, false);
    if (!request.handed_out.empty()) return copies_of(request.handed_out.parent_path(), request.folder, true);
    const fs::path own = templates / request.language;
    const std::string source = "controller." + (request.is_compiled() ? request.language : "py");
    const char* project = request.is_compiled() ? "CMakeLists.txt" : "pyrightconfig.json";
    DiskFiles disk;
    StarterFiles files;
    for (const fs::path& path : {own / source, own / project}) {
        files[request.folder / path.filename()] = fill_template(disk.read(path, {}), request);
    }
    const fs::path scenario = templates / (request.robot_in_empty_world.empty() ? "scenario.yaml" : "empty_world.yaml");
    files[request.folder / fs::path("scenario.yaml")] = fill_template(disk.read(scenario, {}), request);
    return files;
}

/// CMake and make would fail later, and not say why.
void check_cmake_can_build_in(const fs::path& folder) {
    const std::string path = folder.relative_path().generic_string();  // a drive may have its colon
    std::vector<std::string> unusable{"\\", "\"", ";", ":", "|", "$(", "\n"};
    if (std::ranges::count(path, '[') != std::ranges::count(path, ']')) unusable.insert(unusable.end(), {"[", "]"});
    if (path.find('#') != std::string::npos) unusable.emplace_back("'");  // either alone is fine
    for (const std::string& part : unusable) {
        if (path.find(part) == std::string::npos) continue;
        throw InputError(Location::in_file(folder),
                         fmt::format("CMake cannot build in a path that holds {}; choose another folder",
                                     part == "\n" ? "a line break" : "'" + part + "'"));
    }
}

void check_starter_request(const StarterRequest& request) {
    const std::vector<std::string> languages{"c", "cpp", "python"};
    if (std::ranges::count(languages, request.language) == 0) {
        throw InputError(Location::in_option("--lang"), unknown_name("language", request.language, languages));
    }
    if (request.folder.empty()) throw InputError({}, "the folder's name is empty; give one, as in: simrob new mine");
    if (request.is_compiled()) check_cmake_can_build_in(fs::absolute(request.folder).lexically_normal());
}

/// It refuses a file that has appeared since the check.
void write_new_file(const fs::path& path, const std::string& text) {
    std::FILE* file = open_new_file(path);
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

void write_starter_files(const fs::path& folder, const StarterFiles& files) {
    std::error_code error;
    for (const auto& [path, text] : files) {
        if (!exists(symlink_status(path, error))) continue;
        throw InputError(Location::in_file(path), "this exists, and is never overwritten; choose another folder");
    }
    make_folder(folder, Location::in_file(folder));
    for (const auto& [path, text] : files) {
        make_folder(path.parent_path(), Location::in_file(path));
        write_new_file(path, text);
    }
}

/// "simrob" if the shell would find this very program by that name, and otherwise its path.
std::string program_as_typed(const fs::path& program) {
    std::error_code missing;
    return equivalent(find_program("simrob"), program, missing) ? "simrob" : program.string();
}

std::vector<std::string> commands_after_new(const StarterRequest& request) {
    // A leading dash would read as an option.
    const fs::path folder = request.folder.starts_with('-') ? "./" + request.folder : request.folder;
    const std::string simrob =
        shell_command({program_as_typed((request.prefix / this_system.program).make_preferred())});
    const auto inside = [&](const fs::path& file) {
        const fs::path name = file.lexically_relative(request.handed_out.parent_path());
        return as_shell_word(file.is_absolute() && *name.begin() == ".."
                                 ? file.string()
                                 : (folder / (file.is_absolute() ? name : file)).string());
    };
    if (request.is_assignment) return {simrob + " check " + as_shell_word((folder / "assignment.yaml").string())};
    if (!request.handed_out.empty()) {
        const bool is_python = exists(folder / "controller.py");
        const std::string controller = inside(is_python                         ? "controller.py"
                                              : exists(folder / "controller.c") ? "controller.c"
                                                                                : "controller.cpp");
        const std::string grade =
            fmt::format("{} grade {} {} --practice{}", simrob, inside(request.handed_out), controller,
                        this_system.can_confine ? "" : " --no-sandbox");  // it is the student's own work
        if (!is_python) return {grade};
        return {fmt::format("{} run {} --controller {}{}", simrob, inside(request.first_scenario), controller,
                            request.robot.empty() ? "" : " --robot " + inside(request.robot)),
                grade};
    }
    std::vector<std::string> commands;
    if (request.is_compiled()) {
        const std::string build = (folder / "build").generic_string();
        std::vector<std::string> configure{"cmake", "-S", folder.generic_string(), "-B", build};
        if (const std::string name = needed_cmake_generator(); !name.empty())
            configure.insert(configure.end(), {"-G", name});
        commands = {shell_command(configure), shell_command({"cmake", "--build", build})};
    }
    commands.push_back(simrob + " run " + as_shell_word((folder / "scenario.yaml").generic_string()));
    return commands;
}

}  // namespace

Starter write_starter(const StarterRequest& request) {
    check_starter_request(request);
    StarterFiles files = starter_files(request);
    check_copy_is_whole(request, files);
    add_editor_support(request, files);
    write_starter_files(request.folder, files);
    Starter starter{.next_commands = commands_after_new(request)};
    for (const auto& [path, text] : files) {
        starter.files.push_back(path.string());
    }
    return starter;
}

}  // namespace simrob::host
