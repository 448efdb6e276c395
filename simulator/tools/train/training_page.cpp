#include "tools/train/training_page.hpp"

#include <fmt/format.h>

#include "tools/report/charts.hpp"
#include "tools/report/html.hpp"
#include "tools/report/markup.hpp"

namespace simrob::host {

std::string training_page(const jordan::Weights& weights, const std::vector<training::RoundResult>& rounds) {
    const double unknown = std::nan("");
    std::vector<std::string> labels;
    std::vector<std::vector<CurvePoint>> losses(2);
    std::vector<CurvePoint> successes;
    std::vector<std::vector<std::string>> rows{{"Round", "Runs", "Training loss", "Validation loss", "Trials passed"}};
    for (const training::RoundResult& round : rounds) {
        const std::size_t place = labels.size();
        const bool is_validated = !std::isnan(round.validation_loss);
        labels.push_back(std::to_string(place + 1));
        losses[0].push_back({place, {round.training_loss, unknown, unknown}});
        if (is_validated) losses[1].push_back({place, {round.validation_loss, unknown, unknown}});
        if (round.trials > 0) successes.push_back({place, estimate_share(round.passes, round.trials)});
        rows.push_back({labels.back(), std::to_string(round.sequences), fmt::format("{:.4f}", round.training_loss),
                        is_validated ? fmt::format("{:.4f}", round.validation_loss) : "none held out",
                        fmt::format("{} of {}", round.passes, round.trials)});
    }

    std::string body = fmt::format("<p><code>{}</code></p>\n", escape_markup(weights.command));
    body += R"(<div class="charts"><figure>)" + curve_chart("Loss in a tick", "round", labels, losses, false) +
            legend_of({"training, during the round", "held out, after it"}) + "</figure>";
    if (!successes.empty()) {
        body += "<figure>" + curve_chart("Success without help", "round", labels, {successes}, true) +
                "<figcaption>With 95% confidence intervals.</figcaption></figure>";
    }
    body += R"(</div><p class="note">If the held-out loss stays far above the training loss, the net is learning its )"
            "runs by heart: give it more of them.</p>\n" +
            html_table(successes.empty() ? "nnnn-" : "nnnnn", rows);
    return html_page("Learning curve", body);
}

}  // namespace simrob::host
