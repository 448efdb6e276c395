// What simulations can share: the files that have been read, and the ray structures that have been built.
#pragma once

#include <mutex>

#include "core/model/run_spec.hpp"
#include "io/scenario/asset_cache.hpp"
#include "runtime/control/hosting.hpp"

namespace simrob::host {

class Episode;
class Model;
struct Scenario;

/// Simulations on several threads may share one, if they may all read from its files at once.
class Workspace {
public:
    /// On the user's disk, with what is bundled with this SimRob.
    Workspace() : Workspace(disk) {}
    /// `source` must outlive it.
    explicit Workspace(FileSource& source);

    FileSource& files;
    AssetCache assets;
    std::mutex reading;  ///< hold it to use `assets` beside other threads

    /// It shares what it can with the last one that was started.
    std::unique_ptr<Episode> start(Scenario scenario);

private:
    static inline DiskFiles disk;

    std::mutex sharing_;
    std::shared_ptr<const Model> latest_;
};

/// What a tool can ask of a simulation besides a RunSpec.
struct RunHooks {
    std::function<Scenario(std::uint64_t seed)> draw;  ///< in place of reading RunSpec::scenario
    // As Hosting's.
    std::optional<int> output;
    std::optional<int> open_log;
    Supervisor* supervisor = nullptr;
};

Hosting hosting_for(const RunSpec& spec, const RunHooks& hooks = {});

}  // namespace simrob::host
