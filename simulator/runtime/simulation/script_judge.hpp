// The Python function that judges a `script` task, in a process of its own.
#pragma once

#include "io/files/file_source.hpp"
#include "runtime/control/worker_process.hpp"

namespace simrob::host {

/// Every failure of the judge is an InputError, since it is the scenario's fault and not a controller's.
class ScriptJudge {
public:
    /// `keys` are as Task::script gives them.
    ScriptJudge(const Value& keys, FileSource& files, Hosting hosting);

    /// `truth` is JSON.
    std::optional<wire::Ruling> ask(const std::string& truth, double time);

private:
    void guard(const std::string& when, const std::function<void()>& call) const;

    Value file_;
    std::optional<WorkerProcess> worker_;
};

}  // namespace simrob::host
