#include "tools/search/optimize.hpp"

#include <fmt/format.h>

#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/batch/batch.hpp"
#include "tools/report/plain_text.hpp"
#include "tools/search/study_page.hpp"
#include "tools/search/study_text.hpp"

namespace simrob::host::search {
namespace {

/// Files in it are replaced by name, so it must be new, empty or an earlier study's.
ResultStore open_study_folder(const std::filesystem::path& folder, const Study& study, std::optional<FileLock>& lock) {
    const std::filesystem::path store = folder / "episodes.db";
    std::error_code error;
    create_directories(folder, error);
    if (error) {
        throw InputError(Location::in_file(folder),
                         fmt::format("cannot make this folder: {}; give another --out", error.message()));
    }
    lock.emplace(store);
    if (!is_empty(folder, error) && !is_result_store(store)) {
        throw InputError(Location::in_file(folder), "this folder holds other files; give --out a new one");
    }
    return ResultStore::open_for(store, batch_of(study), "");
}

/// So that a misspelt path or parameter shows at once. A controller may refuse a layout: that is a result.
std::vector<std::string> check_study(const Study& study, Workspace& workspace) {
    std::vector<std::string> warnings;
    for (const Candidate& candidate : {Candidate(), Candidate::start(study).on_trial(study)}) {
        try {
            RunSpec spec = spec_of(batch_of(study), candidate.overrides(study), study.search_seeds.front());
            spec.warn = [&](const std::string& warning) { warnings.push_back(warning); };
            start_quietly(spec, workspace);
        } catch (const ControllerError& error) {
            if (!study.placement && candidate.values.empty()) throw;
            if (study.needs_episodes()) warnings.emplace_back(error.what());
        }
    }
    return warnings;
}

}  // namespace

Conclusions optimize(const Request& request, const Messages& messages, const std::function<void()>& began,
                     const std::function<bool()>& go_on) {
    Workspace workspace;
    Study study(Value::scalar(request.study, {}), request.changes, workspace.assets);
    study.limits = request.limits;
    messages.warn(check_study(study, workspace));
    const std::filesystem::path folder =
        request.folder.empty() ? std::filesystem::path(study.name + "_results") : request.folder;
    std::optional<FileLock> lock;
    ResultStore store = open_study_folder(folder, study, lock);
    check_inputs(store);
    Scorer scorer(study, store, workspace.assets, request.has_limits, request.jobs, go_on);

    began();
    const Findings findings = conduct(study, scorer, [&](const std::string& line) { messages.note(printable(line)); });
    const std::optional<Analysis> analysis = analyse(study, findings, scorer, store);
    const std::vector<Entry> entries =
        write_layouts(study, findings, scorer.coverage_settings, folder, workspace.assets);
    const StudyResult result{findings,
                             entries,
                             analysis,
                             summarise(study, entries, store, false),
                             summarise(study, entries, store, true),
                             folder / "report.html"};
    write_whole_file(result.report, study_page(study, result, store.inputs()));
    return {study_text(study, result), study_json(study, result)};
}

}  // namespace simrob::host::search
