#include "tools/train/training_page.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/report/charts.hpp"
#include "tools/report/html.hpp"

namespace simrob::host {

constexpr const char* training_template = R"(<p><code>{{command}}</code></p>
<div class="charts"><figure>{{{losses}}}{{{legend}}}</figure>
{{#successes}}<figure>{{{.}}}<figcaption>With 95% confidence intervals.</figcaption></figure>{{/successes}}</div>
<p class="note">If the validation (held-out) loss stays far above the training loss, the net is only memorising its runs (overfitting).
Give it more runs.</p>
<div class="wide"><table><tr><th>Round</th><th>Runs</th><th>Training loss</th><th>Validation loss</th>
{{#successes}}<th>Trials passed</th>{{/successes}}</tr>
{{#rounds}}<tr>{{#cells}}<td>{{.}}</td>{{/cells}}{{#successes}}<td>{{passes}} of {{trials}}</td>{{/successes}}</tr>
{{/rounds}}</table></div>)";

std::string training_page(const jordan::Weights& weights, const std::vector<training::RoundResult>& rounds) {
    std::vector<std::string> labels;
    std::vector<std::vector<CurvePoint>> losses(2);
    std::vector<CurvePoint> successes;
    nlohmann::json values{{"command", weights.command}};
    for (const training::RoundResult& round : rounds) {
        const std::size_t place = labels.size();
        labels.push_back(std::to_string(place + 1));
        losses[0].push_back({place, {round.training_loss, NAN, NAN}});
        losses[1].push_back({place, {round.validation_loss, NAN, NAN}});
        if (round.trials > 0) successes.push_back({place, estimate_share(round.passes, round.trials)});
        const nlohmann::json cells{
            place + 1, round.sequences, fmt::format("{:.4f}", round.training_loss),
            std::isnan(round.validation_loss) ? "none held out" : fmt::format("{:.4f}", round.validation_loss)};
        values["rounds"].push_back({{"cells", cells}, {"passes", round.passes}, {"trials", round.trials}});
    }
    values["losses"] = curve_chart("Loss per tick", "round", labels, losses, false);
    values["legend"] = legend_of({"training, during the round", "held out, after the round"});
    values["successes"] = curve_chart("Success without help", "round", labels, {successes}, true);
    return html_page("Learning curve", render_html(training_template, values));
}

}  // namespace simrob::host
