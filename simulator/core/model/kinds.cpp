#include "core/model/kinds.hpp"

#include <algorithm>
#include <array>

#include "core/model/fields.hpp"

namespace simrob::host {
namespace {

Kinds& own_kinds() {
    static Kinds kinds;
    return kinds;
}

thread_local Kinds* kinds_being_loaded = nullptr;

}  // namespace

void add_kinds(Kinds& kinds, const Kinds& more) {
    for (const RegisteredKind& kind : more) {
        if (std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
    }
}

const Kinds& built_in_kinds() {
    return own_kinds();
}

void register_kind(RegisteredKind kind) {
    Kinds& kinds = kinds_being_loaded != nullptr ? *kinds_being_loaded : own_kinds();
    const auto place = std::ranges::upper_bound(kinds, kind.name, {}, &RegisteredKind::name);
    kinds.insert(place, std::move(kind));
}

Kinds collect_kinds(const std::function<void()>& load_library) {
    Kinds kinds;
    kinds_being_loaded = &kinds;
    const std::unique_ptr<Kinds*, void (*)(Kinds**)> reset(&kinds_being_loaded, [](Kinds** list) { *list = nullptr; });
    load_library();
    return kinds;
}

const RegisteredKind& find_registered(RegisteredKind::Family family, const Value& name, const Kinds& extra) {
    std::vector<const RegisteredKind*> kinds;
    std::vector<std::string> names;
    for (const Kinds* list : {&built_in_kinds(), &extra}) {
        for (const RegisteredKind& kind : *list) {
            if (kind.family() != family) continue;
            kinds.push_back(&kind);
            names.push_back(kind.name);
        }
    }
    constexpr std::array nouns{"sensor type", "drive", "task"};
    const std::size_t found = find_name(names, name, nouns.at(static_cast<std::size_t>(family)));
    if (std::ranges::count(names, names[found]) > 1)
        name.fail("two kinds have this name, '" + names[found] +
                  "'; register yours under a name that `simrob list` does not show");
    return *kinds[found];
}

}  // namespace simrob::host
