#include "runtime/control/plugin/plugin.hpp"

#include <fmt/format.h>

#include "core/model/errors.hpp"
#include "runtime/control/plugin/abi_struct.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

constexpr const char* entry_symbol = "simrob_plugin";

}  // namespace

Plugin::Plugin(const fs::path& path, std::string image) : library_(path, std::move(image)) {
    const auto entry = reinterpret_cast<const SimrobPlugin* (*)()>(library_.find(entry_symbol));
    if (entry == nullptr) {
        throw ControllerError(
            fmt::format("it has no entry symbol '{0}'. In C++, add SIMROB_CONTROLLER(YourClass, \"summary\"); "
                        "in C, define {0}() as simrob/controller.h declares it",
                        entry_symbol));
    }
    read_entry(entry());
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
