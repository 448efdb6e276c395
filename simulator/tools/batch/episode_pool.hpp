// Runs episodes in other processes, so that they share nothing and a crash of any kind costs only one.
#pragma once

#include <functional>
#include <optional>

#include "io/results/result_store.hpp"
#include "runtime/control/hosting.hpp"
#include "runtime/platform/child_process.hpp"

namespace simrob::host {

/// The hidden command of `simrob` that calls `answer_episode_requests`.
inline constexpr const char* episode_job_command = "episode-job";

class EpisodePool {
public:
    struct Finished {
        std::size_t ticket = 0;
        EpisodeResult result;  ///< its variant and seed are for the caller to fill in
        InputDigests inputs;
    };

    EpisodePool(std::size_t jobs, Hosting hosting) : jobs_(jobs), hosting_(std::move(hosting)) {}

    bool has_room() const;
    bool is_idle() const;
    /// `arguments` are those of `simrob run`. There must be room.
    void submit(std::size_t ticket, const Words& arguments);
    /// Those that have finished, after waiting briefly for one. Throws SystemError if the machine lets a job down.
    std::vector<Finished> collect();

private:
    struct Job {
        Pipe requests;  ///< its reading end stays open here too, so that a write never raises SIGPIPE
        Pipe answers;
        std::unique_ptr<ChildProcess> process;
        std::string unfinished;
        std::optional<std::size_t> ticket;
    };

    void launch(Job& job) const;
    std::optional<Finished> hear(Job& job) const;

    std::vector<Job> jobs_;
    Hosting hosting_;
};

/// A job's side: it runs the episodes that its standard input asks for, until that ends.
void answer_episode_requests(const Hosting& hosting, const std::function<void(std::string_view)>& send);

}  // namespace simrob::host
