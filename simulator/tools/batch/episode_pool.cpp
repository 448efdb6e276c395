#include "tools/batch/episode_pool.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/batch/episode_source.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

/// Requests and answers are lines of JSON.
std::string as_line(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

nlohmann::json answer_for(const EpisodeResult& episode, const InputDigests& inputs) {
    constexpr std::size_t longest_reason = 4000;  // bytes
    nlohmann::json answer{
        {"outcome", episode.outcome},     {"reason", printable(episode.reason.substr(0, longest_reason))},
        {"hash", episode.hash},           {"sim_time", episode.sim_time},
        {"wall_time", episode.wall_time}, {"inputs", inputs}};
    for (const auto& [name, value] : episode.metrics) {
        answer["metrics"].push_back({name, value});
    }
    return answer;
}

EpisodePool::Finished read_answer(std::size_t ticket, nlohmann::json answer) {
    if (answer.contains("failure")) throw SystemError(answer["failure"].get<std::string>());
    EpisodeResult episode{.outcome = answer["outcome"],
                          .reason = answer["reason"],
                          .hash = answer["hash"],
                          .sim_time = answer["sim_time"],
                          .wall_time = answer["wall_time"]};
    for (const nlohmann::json& metric : answer["metrics"]) {
        episode.metrics.push_back({metric[0], metric[1].is_number() ? metric[1].get<double>() : std::nan("")});
    }
    return {ticket, std::move(episode), answer["inputs"]};
}

}  // namespace

bool EpisodePool::has_room() const {
    return std::ranges::any_of(jobs_, [](const Job& job) { return !job.ticket; });
}

bool EpisodePool::is_idle() const {
    return std::ranges::none_of(jobs_, [](const Job& job) { return job.ticket.has_value(); });
}

void EpisodePool::launch(Job& job) const {
    const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));  // for what controllers print
    Launch launch{.arguments = {"/proc/self/exe", episode_job_command},
                  .descriptors = {{STDIN_FILENO, job.requests.reading.get()},
                                  {STDOUT_FILENO, job.answers.writing.get()},
                                  {STDERR_FILENO, nowhere.get()}}};
    if (hosting_.in_process) launch.arguments.emplace_back("--in-process");
    job.process = std::make_unique<ChildProcess>(launch);
    job.answers.writing = Descriptor();
}

void EpisodePool::submit(std::size_t ticket, const Words& arguments) {
    Job& job = *std::ranges::find_if(jobs_, [](const Job& one) { return !one.ticket; });
    if (!job.process) launch(job);
    job.ticket = ticket;
    const std::string request = as_line(arguments);
    for (std::string_view rest = request; !rest.empty();) {
        rest.remove_prefix(std::max<ssize_t>(write(job.requests.writing.get(), rest.data(), rest.size()), 0));
    }
}

std::optional<EpisodePool::Finished> EpisodePool::hear(Job& job) const {
    std::array<char, 1U << 14U> chunk{};
    const ssize_t count = TEMP_FAILURE_RETRY(read(job.answers.reading.get(), chunk.data(), chunk.size()));
    const std::size_t ticket = job.ticket.value_or(0);
    if (count > 0) {
        job.unfinished.append(chunk.data(), count);
        if (job.unfinished.back() != '\n') return std::nullopt;
        job.ticket.reset();
        return read_answer(ticket, nlohmann::json::parse(std::exchange(job.unfinished, {})));
    }
    const ProcessEnd end = job.process->wait(5).value_or(ProcessEnd{.signal = SIGKILL});
    job = Job();
    if (end.signal == SIGKILL || end.signal == SIGTERM) {  // no fault of the episode's
        throw SystemError(
            "a process of the batch was killed, as when memory runs out. The same command goes on from here; try a "
            "lower -j");
    }
    const std::string how =
        end.signal != 0 ? fmt::format("signal {}", end.signal) : fmt::format("status {}", end.exit_status);
    return Finished{
        ticket,
        {.outcome = hosting_.in_process ? "controller_error" : "crashed", .reason = "the simulator ended with " + how}};
}

std::vector<EpisodePool::Finished> EpisodePool::collect() {
    std::vector<pollfd> pipes;
    pipes.reserve(jobs_.size());
    for (const Job& job : jobs_) {
        pipes.push_back({job.ticket ? job.answers.reading.get() : -1, POLLIN});
    }
    constexpr int patience_ms = 100;
    poll(pipes.data(), pipes.size(), patience_ms);
    std::vector<Finished> finished;
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
        if (pipes[i].revents == 0) continue;
        if (std::optional<Finished> one = hear(jobs_[i])) finished.push_back(std::move(*one));
    }
    return finished;
}

void answer_episode_requests(const Hosting& hosting, const std::function<void(std::string_view)>& send) {
    EpisodeSource source(hosting);
    for (std::string request; std::getline(std::cin, request);) {
        try {
            const EpisodeResult episode = source.run(nlohmann::json::parse(request).get<Words>());
            send(as_line(answer_for(episode, source.files.take_digests())));
        } catch (const std::exception& error) {
            send(as_line({{"failure", error.what()}}));
        }
    }
}

}  // namespace simrob::host
