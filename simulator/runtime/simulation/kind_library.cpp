#include "runtime/simulation/kind_library.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <optional>

#include "core/model/hash.hpp"
#include "core/model/value.hpp"
#include "runtime/control/plugin/private_library.hpp"
#include "simrob_kinds_mark.h"

namespace simrob::host {

Kinds load_kind_library(const std::string& image, const Value& path) {
    const auto refuse = [&](std::string_view cause) {
        path.fail(fmt::format("cannot load the kinds in '{}': {}", path.text, cause));
    };
    // Before any of its code runs: classes of another layout would crash.
    if (image.find(SIMROB_KINDS_MARK_START) == std::string::npos)
        refuse("it is not a library of kinds. Include <simrob/kinds.hpp>, and build it with simrob_add_kinds");
    if (image.find(SIMROB_KINDS_MARK) == std::string::npos)
        refuse("it was built for another version of SimRob; build it again with this one");

    struct Loaded {
        std::optional<PrivateLibrary> library;
        Kinds kinds;
    };
    static std::mutex loading;
    static auto& by_content = *new std::map<std::uint64_t, Loaded>;
    const std::lock_guard lock(loading);
    Hash content;
    content.add_bytes(image);
    Loaded& loaded = by_content[content.value()];
    try {
        if (!loaded.library) loaded.kinds = collect_kinds([&] { loaded.library.emplace(path.as_path(), image); });
    } catch (const ControllerError& error) {
        refuse(error.what());
    }
    if (loaded.kinds.empty())
        refuse(R"(it registers no kinds. Add a line such as: const Registered<MySensor> my_kind("name", "summary");)");
    return loaded.kinds;
}

}  // namespace simrob::host
