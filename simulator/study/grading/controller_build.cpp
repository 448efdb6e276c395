#include "study/grading/controller_build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>

#include "study/grading/submission.hpp"
#include "study/supervision.hpp"

namespace simrob {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

/// The shallowest first, and otherwise by name. CMake's own trial programs are left out.
Paths files_ending(const fs::path& folder, std::initializer_list<std::string_view> extensions) {
    Paths files;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (entry->path().filename() == "CMakeFiles") entry.disable_recursion_pending();
        if (entry->is_regular_file() && std::ranges::count(extensions, lower_case(entry->path().extension())) > 0) {
            files.push_back(*entry);
        }
    }
    std::ranges::sort(files, {},
                      [](const fs::path& file) { return std::pair(std::distance(file.begin(), file.end()), file); });
    return files;
}

Paths mentioning(Paths files, std::initializer_list<std::string_view> words) {
    std::erase_if(files, [&](const fs::path& file) {
        std::ostringstream content;
        content << std::ifstream(file, std::ios::binary).rdbuf();
        return std::ranges::none_of(words, [&](auto word) { return content.view().find(word) != std::string::npos; });
    });
    return files;
}

/// The only one, or else the one named `controller`.
fs::path choose_controller(const Paths& candidates) {
    if (candidates.size() == 1) return candidates.front();
    std::vector<std::string> names;
    for (const fs::path& file : candidates) {
        if (lower_case(file.stem()) == "controller") return file;
        if (names.size() < 10) names.push_back(file.filename());
    }
    throw Unusable(fmt::format("it holds several controllers ({}); hand in one, or name it controller{}",
                               fmt::join(names, ", "), candidates.front().extension().string()));
}

/// Runs the steps of one build, which share its time limit.
class Builder {
public:
    Builder(const fs::path& sources, const fs::path& scratch, const Toolkit& toolkit, const GradingLimits& limits,
            const std::stop_token& stop)
        : sources_(sources), scratch_(scratch), toolkit_(toolkit), limits_(limits), stop_(stop) {
        if (!exists(toolkit.prefix / "include/simrob/controller.h")) {
            throw SystemError(
                fmt::format("the SDK is not in '{}/include'; install SimRob again", toolkit.prefix.string()));
        }
        create_directory(products_);
    }

    BuiltController compile(const Paths& files) {
        const fs::path plugin = products_ / "controller.so";
        std::vector<std::string> link{"c++", "-shared", "-Wl,--no-undefined", "-o", plugin};
        for (const fs::path& file : files) {
            const bool is_c = lower_case(file.extension()) == ".c";
            link.push_back(products_ / fmt::format("{}.o", link.size()));
            std::vector<std::string> command{is_c ? "cc" : "c++", "-x", is_c ? "c" : "c++",
                                             is_c ? "-std=gnu11" : "-std=gnu++20"};
            command.insert(command.end(), {"-O2", "-g1", "-Wall", "-fPIC", "-I.", "-Iinclude", "-isystem",
                                           toolkit_.prefix / "include"});
            command.insert(command.end(), toolkit_.eigen_flags.begin(), toolkit_.eigen_flags.end());
            // With "./" before it, no name can pass for an option.
            command.insert(command.end(), {"-c", "." / file.lexically_relative(sources_), "-o", link.back()});
            run(std::move(command));
        }
        run(std::move(link));
        return {plugin, warnings_};
    }

    BuiltController build_project(const fs::path& project) {
        for (const fs::path& stale : files_ending(sources_, {".so"})) {
            fs::remove(stale);
        }
        run({"cmake", "-S", project, "-B", products_, "-G", toolkit_.has_ninja ? "Ninja" : "Unix Makefiles",
             "-DCMAKE_BUILD_TYPE=RelWithDebInfo", "-DCMAKE_PREFIX_PATH=" + toolkit_.prefix.string()});
        run({"cmake", "--build", products_, "--parallel", "1"});
        const Paths plugins = files_ending(scratch_, {".so"});
        if (plugins.empty())
            throw BuildFailure("its build makes no plugin; call simrob_add_controller in CMakeLists.txt");
        return {choose_controller(plugins), warnings_};
    }

private:
    void run(std::vector<std::string> command) {
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
        const Supervised step =
            supervise({.arguments = std::move(command), .folder = sources_, .most_memory = limits_.build_memory},
                      {limits_.build_time - spent.count(), limits_.disk, scratch_}, stop_);
        if (step.exited_with(0)) {
            if (warnings_.size() < most_shown) warnings_ += step.messages;
            return;
        }
        std::string cause = "it does not compile";
        if (step.excess == Supervised::Excess::time)
            cause = fmt::format("its build took over {:g} s", limits_.build_time);
        if (step.excess == Supervised::Excess::disk) {
            cause = fmt::format("its build wrote over {} MB", limits_.disk / 1'000'000);
        }
        throw BuildFailure(fmt::format("{}\n{}{}", cause, step.output.substr(0, most_shown), step.messages));
    }

    static constexpr std::size_t most_shown = 16 << 10;  // bytes

    const fs::path& sources_;
    const fs::path& scratch_;
    const Toolkit& toolkit_;
    const GradingLimits& limits_;
    const std::stop_token& stop_;
    fs::path products_ = scratch_ / "build";
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::string warnings_;
};

/// `simrob run` tells the kinds of controller apart by their extensions, in lower case.
BuiltController ready_made(const Paths& candidates) {
    const fs::path given = choose_controller(candidates);
    fs::path file = given;
    fs::rename(given, file.replace_extension(lower_case(given.extension())));
    return {file};
}

}  // namespace

Toolkit::Toolkit(fs::path installation)
    : prefix(std::move(installation)), has_ninja(output_of({"ninja", "--version"}, 10).has_value()) {
    std::istringstream flags(output_of({"pkg-config", "--cflags", "eigen3"}, 10).value_or(""));
    eigen_flags.assign(std::istream_iterator<std::string>(flags), {});
}

BuiltController build_controller(const fs::path& sources, const fs::path& scratch, const Toolkit& toolkit,
                                 const GradingLimits& limits, const std::stop_token& stop) {
    const auto builder = [&] { return Builder(sources, scratch, toolkit, limits, stop); };
    for (const fs::path& file : mentioning(files_ending(sources, {".txt"}), {"simrob_add_controller"})) {
        if (file.filename() == "CMakeLists.txt") return builder().build_project(file.parent_path());
    }
    // A controller often comes with a plotting script or a trial program, so entry points decide first.
    const Paths compiled = files_ending(sources, {".c", ".cc", ".cpp", ".cxx"});
    const Paths scripts = files_ending(sources, {".py"});
    if (!mentioning(compiled, {"SIMROB_CONTROLLER", "simrob_plugin"}).empty()) return builder().compile(compiled);
    if (const Paths stepping = mentioning(scripts, {"def step"}); !stepping.empty()) return ready_made(stepping);
    if (const Paths plugins = files_ending(sources, {".so"}); !plugins.empty()) return ready_made(plugins);
    if (!compiled.empty()) return builder().compile(compiled);
    if (!scripts.empty()) return ready_made(scripts);
    throw Unusable("it holds no controller; hand in a .c, .cpp, .py or .so file, alone or in a folder or zip");
}

}  // namespace simrob
