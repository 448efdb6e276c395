// Joins the result stores of a batch's shards.
#pragma once

#include "io/results/result_store.hpp"

namespace simrob::host {

/// `stores` is not empty. What `out` has already stays.
inline ResultStore merge_stores(const Words& stores, const std::filesystem::path& out) {
    ResultStore whole = ResultStore::open_for(out, ResultStore(stores.front()).batch(), "");
    for (const std::string& name : stores) {
        std::error_code ignored;
        if (!equivalent(whole.path(), name, ignored))
            whole.add_from(ResultStore(name), [](const EpisodeResult&) { return true; });
    }
    return whole;
}

}  // namespace simrob::host
