#include "runtime/simulation/workspace.hpp"

#include "core/episode/episode.hpp"
#include "runtime/import/converter_programs.hpp"
#include "runtime/import/import_process.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/simulation/kind_library.hpp"

namespace simrob::host {

Workspace::Workspace(FileSource& source)
    : files(source), assets(source, Bundle::under(installation_prefix()), make_mesh_importer(installation_prefix())) {
    assets.load_kinds = load_kind_library;
    assets.model_converters = make_model_converters(installation_prefix());
}

std::unique_ptr<Episode> Workspace::start(Scenario scenario) {
    std::unique_lock lock(sharing_);
    std::shared_ptr<const Model> earlier = latest_;
    lock.unlock();
    auto episode = std::make_unique<Episode>(std::move(scenario), earlier.get());
    lock.lock();
    earlier = std::exchange(latest_, episode->state().world.model);
    lock.unlock();
    return episode;
}

Hosting hosting_for(const RunSpec& spec, const RunHooks& hooks) {
    return {installation_prefix(), spec.in_process, spec.limits.step_budget, spec.limits.most_memory,
            hooks.output,          hooks.open_log,  spec.while_waiting,      hooks.supervisor};
}

}  // namespace simrob::host
