#include "apps/cli/window/session_source.hpp"

#include "tools/grade/metric_text.hpp"

namespace simrob::host {

std::vector<std::pair<std::string, std::string>> SessionSource::task_metrics(std::size_t robot) const {
    const Episode& episode = session_.episode();
    const std::optional<Judgement>& judgement = episode.judgement(robot);
    if (!judgement) return {};
    const bool has_own_judge = episode.scenario().robots[robot].task.find("script") != nullptr;
    std::vector<std::pair<std::string, std::string>> metrics;
    metrics.reserve(judgement->metrics.size());
    for (const auto& [name, value] : judgement->metrics) {
        metrics.emplace_back(name, metric_text(name, value, has_own_judge));
    }
    return metrics;
}

}  // namespace simrob::host
