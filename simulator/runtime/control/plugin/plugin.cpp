#include "runtime/control/plugin/plugin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/core/demangle.hpp>
#include <boost/dll/shared_library.hpp>

#include "core/model/errors.hpp"
#include "io/files/draft_file.hpp"
#include "runtime/control/plugin/abi_struct.hpp"
#include "runtime/platform/file_status.hpp"
#include "runtime/platform/plugin_image.hpp"
#include "runtime/platform/process_tree.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

constexpr const char* entry_symbol = "simrob_plugin";

/// A plugin that finds its own libraries relative to itself must be copied within its folder.
fs::path copy_location(const fs::path& original, const std::string& image) {
    fs::path absolute = fs::absolute(original);
    const bool must_stay = image.find("$ORIGIN") != std::string::npos && is_writable(absolute.parent_path());
    return must_stay ? absolute : fs::temp_directory_path() / original.filename();
}

/// The rest of `text` after `marker`, up to the first of `ends`; "" without the marker.
std::string text_after(const std::string& text, std::string_view marker, const char* ends) {
    const std::size_t found = text.find(marker);
    if (found == std::string::npos) return {};
    const std::size_t start = found + marker.size();
    return text.substr(start, text.find_first_of(ends, start) - start);
}

std::string explain_load_failure(const std::string& failure, const fs::path& copy) {
    if (const std::string symbol = text_after(failure, "undefined symbol: ", "),"); !symbol.empty()) {
        return fmt::format(
            "it uses '{}', an undefined symbol. Add the source file or library that defines it to the build",
            boost::core::demangle(symbol.c_str()));
    }
    std::string cause = text_after(failure, "(dlerror: ", ")");
    const bool about_itself = cause.starts_with(copy.string());
    if (about_itself) cause.erase(0, copy.string().size() + 2);
    if (cause.find("failed to map segment") != std::string::npos) {
        return fmt::format("programs may not run from {}; set TMPDIR to another folder", copy.parent_path().string());
    }
    if (!about_itself) return fmt::format("a library that it needs is missing ({}); install it", cause);
    return fmt::format("the system cannot load it ({}); build it again on this machine, with -shared -fPIC", cause);
}

}  // namespace

Plugin::Plugin(fs::path path, std::string image) : path_(std::move(path)) {
    check_image(image);
    privatise_unique_symbols(image);
    read_entry(load(image));
}

const SimrobPlugin* Plugin::load(const std::string& image) {
    // Deleted as soon as it is mapped, so nothing is left behind even if the controller crashes. But gdb reads it
    // later.
    const auto draft = std::make_shared<DraftFile>(copy_location(path_, image));
    if (static const bool is_debugged = is_being_debugged(); is_debugged) kept_copy_ = draft;
    DraftFile& copy = *draft;
    copy.write(image);
    copy.flush();
    auto library = std::make_shared<boost::dll::shared_library>();
    try {
        library->load(copy.path().string(), boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local);
    } catch (const boost::system::system_error& error) {
        throw ControllerError(explain_load_failure(error.what(), copy.path()));
    }
    library_ = library;
    if (!library->has(entry_symbol)) {
        throw ControllerError(
            fmt::format("it has no entry symbol '{0}'. In C++, add SIMROB_CONTROLLER(YourClass, \"summary\"); "
                        "in C, define {0}() as simrob/controller.h declares it",
                        entry_symbol));
    }
    return library->get<const SimrobPlugin*()>(entry_symbol)();
}

void Plugin::read_entry(const SimrobPlugin* exported) {
    if (exported != nullptr && exported->abi_version != SIMROB_ABI_VERSION) {
        throw ControllerError(
            fmt::format("it was built for ABI version {}, and this SimRob has version {}; build it again with "
                        "this SimRob's SDK",
                        exported->abi_version, SIMROB_ABI_VERSION));
    }
    entry_ = read_struct(exported, "SimrobPlugin");
    if (entry_.step == nullptr) throw ControllerError("SimrobPlugin.step is null; point it at your step function");
    if (entry_.summary != nullptr) declaration_.summary = entry_.summary;

    for (std::uint32_t i = 0; i < entry_.param_count; ++i) {
        const SimrobParamSpec spec =
            read_struct(entry_.params != nullptr ? entry_.params[i] : nullptr, "SimrobParamSpec");
        if (spec.name == nullptr || spec.type == nullptr) {
            throw ControllerError(fmt::format("its parameter {} is incomplete; give it a name and a type", i));
        }
        ParamSpec& param = declaration_.params.emplace_back(ParamSpec{spec.name, spec.type});
        if (spec.default_value != nullptr) param.default_value = spec.default_value;
        if (spec.help != nullptr) param.help = spec.help;
    }
}

}  // namespace simrob::host
