#include "tools/batch/slurm.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <thread>

#include "core/model/errors.hpp"
#include "runtime/platform/child_process.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/batch/batch.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

Captured ask_slurm(const Words& command) {
    constexpr double patience = 120;  // s
    try {
        return capture({.arguments = command}, patience, Errors::kept);
    } catch (const SystemError&) {
        throw SystemError(fmt::format(
            "there is no `{}` here; run this on a Linux computer where Slurm takes jobs, or leave out --slurm",
            command.front()));
    }
}

/// The lines that start with a job's number, and so are no warnings or headings.
Words job_lines(const std::string& output) {
    Words lines;
    std::istringstream stream(output);
    for (std::string line; std::getline(stream >> std::ws, line);) {
        if (line.front() >= '0' && line.front() <= '9') lines.push_back(line);
    }
    return lines;
}

/// Lives in a folder beside the store, from its submission until it has been merged.
class JobArray {
public:
    explicit JobArray(ResultStore& store) : store_(store), folder_(absolute(store.path()) += ".shards") {
        std::ifstream(folder_ / "job") >> job_;
    }

    std::string id() const { return job_.substr(0, job_.find(';')); }
    Words on_its_cluster(Words command) const {
        if (job_ != id()) command.push_back("--clusters=" + job_.substr(id().size() + 1));
        return command;
    }
    const fs::path& folder() const { return folder_; }

    /// A shard starts with the episodes of its own that are done, since it must not open the main store.
    void submit(const BatchPlan& plan, const SlurmRequest& request, std::size_t count) {
        create_directories(folder_);
        std::vector<std::size_t> tasks;
        for (std::size_t task = 0; task < count; ++task) {
            std::vector<EpisodeKey> own = plan.episodes(store_, {task, count});
            if (missing_from(store_, own).empty()) continue;
            tasks.push_back(task);
            std::ranges::sort(own);
            ResultStore::open_for(folder_ / fmt::format("{}.db", task), store_.batch(), Shard{task, count}.to_text())
                .add_from(store_, [&](const EpisodeResult& done) {
                    return std::ranges::binary_search(own, EpisodeKey{done.variant, done.seed});
                });
        }
        write_file("job.sh",
                   fmt::format("#!/bin/sh\ntask={}/$SLURM_ARRAY_TASK_ID\n"
                               "exec {} --shard \"$SLURM_ARRAY_TASK_ID/{}\" --out \"$task.db\" "
                               "-j \"${{SLURM_CPUS_PER_TASK:-1}}\" >\"$task.log\" 2>&1\n",
                               shell_command({folder_.string()}), shell_command(request.batch_command), count));
        Words command{"sbatch", "--parsable", "--job-name=simrob", "--output=/dev/null",
                      fmt::format("--array={}", fmt::join(tasks, ","))};
        command.insert(command.end(), request.sbatch_options.begin(), request.sbatch_options.end());
        command.push_back((folder_ / "job.sh").string());
        const Captured answer = ask_slurm(command);
        const Words jobs = job_lines(answer.output);
        if (!answer.succeeded || jobs.empty()) {
            throw SystemError(
                fmt::format("Slurm did not take the job; pass it what it needs with --sbatch=OPTION. It said: {}",
                            printable(answer.output)));
        }
        job_ = jobs.back();
        write_file("job", job_);
    }

    /// False if it was told to stop waiting.
    bool wait(const std::function<void(const std::string&)>& note, const std::function<bool()>& go_on) const {
        constexpr std::chrono::milliseconds nap(50);
        std::size_t earlier = 0;
        for (int naps = 10; const std::size_t left = tasks_left();
             naps = std::min(naps + 2, 200)) {  // spares a busy scheduler
            if (std::exchange(earlier, left) != left) note(fmt::format("job {}: {} of its tasks left", id(), left));
            for (int i = 0; i < naps; ++i) {
                if (!go_on()) return false;
                std::this_thread::sleep_for(nap);
            }
        }
        return true;
    }

    void merge() {
        std::error_code no_folder;
        const std::vector<fs::path> files{fs::directory_iterator(folder_, no_folder), fs::directory_iterator()};
        for (const fs::path& file : files) {
            if (file.extension() != ".db") continue;
            store_.add_from(ResultStore(file), [](const EpisodeResult&) { return true; });
            fs::remove(file);
        }
        fs::remove(folder_ / "job", no_folder);
        job_.clear();
    }

    /// Leaves any file that is not ours.
    void clean_up() const {
        std::error_code ignored;
        for (const fs::path& file :
             std::vector<fs::path>{fs::directory_iterator(folder_, ignored), fs::directory_iterator()}) {
            if (file.extension() == ".log" || file.filename() == "job.sh") fs::remove(file, ignored);
        }
        fs::remove(folder_, ignored);
    }

private:
    void write_file(const char* name, const std::string& content) const { write_whole_file(folder_ / name, content); }

    std::size_t tasks_left() const {
        if (job_.empty()) return 0;
        const Captured answer =
            ask_slurm(on_its_cluster({"squeue", "--noheader", "--array", "--format=%i", "--jobs=" + id()}));
        if (answer.succeeded) return job_lines(answer.output).size();
        if (answer.output.find("Invalid job id") != std::string::npos) return 0;  // it ended long ago
        throw SystemError(fmt::format("cannot ask Slurm about job {}; give the same command later. It said: {}", id(),
                                      printable(answer.output)));
    }

    ResultStore& store_;
    fs::path folder_;
    std::string job_;  ///< "ID" or "ID;CLUSTER", as sbatch gives it
};

}  // namespace

void run_on_slurm(ResultStore& store, const BatchPlan& plan, const SlurmRequest& request,
                  const std::function<void(const std::string&)>& note, const std::function<bool()>& go_on) {
    JobArray array(store);
    const auto wait_and_merge = [&] {
        const bool has_ended = array.wait(note, go_on);
        if (has_ended) array.merge();
        if (!has_ended)
            note(fmt::format("job {0} is still running; `{1} {0}` ends it", array.id(),
                             shell_command(array.on_its_cluster({"scancel"}))));
        return has_ended;
    };
    const auto count_missing = [&] { return missing_from(store, plan.episodes(store)).size(); };

    if (!wait_and_merge()) return;
    if (const std::size_t missing = count_missing(); missing > 0) {
        constexpr std::size_t episodes_a_task = 250;
        const std::size_t usual = std::clamp<std::size_t>(missing / episodes_a_task, 2, 100);
        array.submit(plan, request, request.tasks > 0 ? request.tasks : usual);
        note(fmt::format("submitted {} episodes as job {}", missing, array.id()));
        if (!wait_and_merge()) return;
    }
    if (const std::size_t missing = count_missing(); missing > 0) {
        throw SystemError(fmt::format(
            "Slurm left {} episodes unfinished; the logs are in '{}'. The same command submits those episodes again",
            missing, array.folder().string()));
    }
    array.clean_up();
}

}  // namespace simrob::host
