#include "tools/grade/controller_build.hpp"

#include <fmt/format.h>

#include "io/files/plugin_file.hpp"
#include "runtime/control/supervisor.hpp"
#include "runtime/platform/system.hpp"
#include "tools/grade/paths.hpp"
#include "tools/grade/submission.hpp"
#include "tools/grade/windows_names.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

fs::path copy_to(const fs::path& sources, const fs::path& folder) {
    copy_over(sources, folder);
    return folder;
}

/// Runs the steps of one build, which share its limits. Each way of building gives the plugin that it has made.
class Builder {
public:
    Builder(const fs::path& sources, const fs::path& folder, const Toolchain& toolchain, const GradingLimits& limits,
            const std::stop_token& stop)
        : sources_(sources),
          copy_(copy_to(sources, folder / "source")),
          products_(folder / "build"),
          toolchain_(toolchain),
          supervisor_(toolchain.sandbox, {limits.build_time, limits.build_memory, limits.disk, folder}, copy_, stop) {
        if (!exists(toolchain.prefix / "include/simrob/controller.h")) {
            throw SystemError(
                fmt::format("the SDK is not in '{}/include'; install SimRob again", toolchain.prefix.string()));
        }
        create_directory(products_);
    }

    /// A file beside the entry point that does not compile or link, such as a test or an old copy, matters only if the
    /// plugin needs it.
    fs::path compile(const EntryPoint& entry) {
        fs::path plugin = as_plugin(products_ / "controller");
        const Words link{"c++", "-shared",       this_system.plugin_link_flag,
                         "-o",  plugin.string(), (products_ / "main.o").string()};
        if (!run(compiler_for(entry.file) + Words{"-c", "-o", link.back()})) {
            check_headers(entry.file);
            fail("it does not compile");
        }
        const Paths others = sources_beside(entry, sources_);
        Words objects;
        for (const fs::path& file : others) {
            objects.push_back((products_ / fmt::format("{}.o", objects.size())).string());
            if (!run(compiler_for(file) + Words{"-c", "-o", objects.back()})) objects.pop_back();
        }
        if (run(link + objects)) return plugin;
        const std::string assets = (products_ / "others.a").string();
        if (objects.empty() || !run(Words{"ar", "rcs", assets} + objects) || !run(link + Words{assets})) {
            std::ranges::for_each(others, [&](const fs::path& file) { check_headers(file); });
            fail("it does not compile");
        }
        doubtful = others;
        return plugin;
    }

    fs::path build_project(const EntryPoint& entry) {
        for (const char* program : {this_system.c_compiler, "c++", toolchain_.has_ninja ? "ninja" : this_system.make}) {
            toolchain_.require(program);
        }
        std::ranges::for_each(plugins(), [](const fs::path& stale) { fs::remove(stale); });
        if (!run({"cmake", "-S", (copy_ / entry.project.lexically_relative(sources_)).string(), "-B",
                  products_.string(), "-G", toolchain_.has_ninja ? "Ninja" : this_system.make_generator,
                  "-DCMAKE_BUILD_TYPE=RelWithDebInfo", "-DCMAKE_PREFIX_PATH=" + toolchain_.prefix.string(),
                  "-DSimRob_DIR=" + (toolchain_.prefix / "lib/cmake/SimRob").string(), "--log-level=WARNING"})) {
            return compile(entry);  // it may ask for a newer CMake, or for a package that only its tests use
        }
        if (!run({"cmake", "--build", products_.string(), "--parallel", "1"})) fail("it does not compile");
        const Paths made = plugins();
        if (made.empty()) throw BuildFailure("its build makes no plugin; call simrob_add_controller in CMakeLists.txt");
        for (const std::string& name : {entry.target, entry.file.stem().string(), std::string("controller")}) {
            const auto named = std::ranges::find(made, name, [](const fs::path& file) { return file.stem().string(); });
            if (named != made.end()) return *named;
        }
        if (made.size() == 1) return made.front();
        throw NeedsLecturer(fmt::format("its build makes several plugins ({}), and none is named after {}",
                                        list_files(made, products_), entry.file.filename().string()));
    }

    /// Nothing if the build printed only its progress.
    std::string warnings() {
        const std::string printed = supervisor_.printed();
        return lower_case(printed).find("warning") != std::string::npos ? printed : "";
    }

    Paths doubtful;

private:
    Paths plugins() const {
        Paths files = files_in(supervisor_.folder());
        std::erase_if(files, [](const fs::path& file) { return !is_plugin_file(file); });
        return files;
    }

    Words compiler_for(const fs::path& file) const {
        const bool is_c = has_extension(file, {".c"});
        const auto relative = [&](const fs::path& path) {
            return "." / path.lexically_relative(sources_);
        };  // no option
        Words command{is_c ? this_system.c_compiler : "c++", "-x", is_c ? "c" : "c++",
                      is_c ? "-std=gnu11" : "-std=gnu++20", relative(file).string()};
        command.insert(command.end(), {"-O2", "-g1", "-Wall", "-fPIC", "-I.", "-Iinclude", "-I",
                                       (relative(file).parent_path() / "include").string(), "-I",
                                       (relative(file).parent_path() / "../include").string(), "-isystem",
                                       (toolchain_.prefix / "include").string()});
        constexpr std::size_t most_folders = 200;
        std::set<fs::path> listed{sources_};
        for (const fs::path& header : files_in(sources_)) {
            if (!is_header_file(header) || listed.size() > most_folders) continue;
            for (fs::path folder = header.parent_path(); listed.insert(folder).second; folder = folder.parent_path()) {
                command.insert(command.end(), {"-idirafter", relative(folder).string()});
            }
        }
        return command + toolchain_.eigen_flags;
    }

    /// With -MG, the preprocessor lets pass a header that is missing.
    void check_headers(const fs::path& file) {
        const std::string printed = supervisor_.printed();
        const Words list_headers = compiler_for(file) + Words{"-M", "-MF", (products_ / "headers").string()};
        if (run(list_headers + Words{"-MG"}) && !run(list_headers)) {
            throw NeedsLecturer(
                fmt::format("{} includes a header that is not on this computer. To fix this, install its library or "
                            "ask for the file, and grade again\n{}",
                            file.filename().string(), printed));
        }
    }

    bool run(std::vector<std::string> command) {
        toolchain_.require(command.front());
        try {
            const ProcessEnd end = supervisor_.run(std::move(command));
            return end.exit_status == 0 && end.signal == 0;
        } catch (const Overrun& overrun) {
            fail(fmt::format("its build {}", overrun.what()));
        }
    }

    [[noreturn]] void fail(const std::string& cause) { throw BuildFailure(cause + "\n" + supervisor_.printed()); }

    const fs::path& sources_;
    fs::path copy_;
    fs::path products_;
    const Toolchain& toolchain_;
    Supervisor supervisor_;
};

}  // namespace

BuiltController build_controller(const EntryPoint& entry, const fs::path& sources, const fs::path& folder,
                                 const Toolchain& toolchain, const GradingLimits& limits, const std::stop_token& stop) {
    fs::path file = entry.file;
    add_windows_names(sources);
    if (!is_compiled_file(file)) {
        if (has_extension(file, {".py"})) toolchain.require(toolchain.sandbox.python);
        fs::rename(entry.file, file.replace_extension(lower_case(file.extension().string())));  // which tells its kind
        return {file};
    }
    Builder builder(sources, folder, toolchain, limits, stop);
    const fs::path plugin = entry.project.empty() ? builder.compile(entry) : builder.build_project(entry);
    // The build may have left links, which must not lead us to a file that it could not read itself.
    std::error_code missing;
    if (canonical(plugin, missing) != plugin || !is_regular_file(plugin, missing))
        throw BuildFailure("its build makes no plugin");
    file.replace_filename(plugin.filename());
    copy_over(plugin, file);
    return {file, builder.warnings(), builder.doubtful};
}

}  // namespace simrob::host
