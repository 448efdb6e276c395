#include "tools/batch/batch_page.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/platform/shell.hpp"
#include "tools/batch/batch.hpp"
#include "tools/batch/digested_files.hpp"
#include "tools/batch/phrases.hpp"
#include "tools/batch/trajectory.hpp"
#include "tools/report/charts.hpp"
#include "tools/report/html.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

constexpr const char* batch_template = R"(<h2>Success{{#conditions}}, {{.}}{{/conditions}}</h2>
<div class="wide"><table><tr>{{#is_swept}}<th class="text">Variant</th>{{/is_swept}}<th>Successes</th><th>Rate</th>
{{#compares}}<th>Compared with the first</th><th>Seeds won</th><th>Seeds lost</th><th>p</th>{{/compares}}</tr>
{{#variants}}<tr>{{#is_swept}}<td class="text">{{title}}</td>{{/is_swept}}{{#cells}}<td>{{.}}</td>{{/cells}}</tr>
{{/variants}}</table></div>
<p class="note">Ranges, ± and bars are 95% confidence intervals: Wilson's for rates, Student's for means, and Agresti
and Min's for paired differences. p comes from McNemar's exact test.</p>
{{#sweep}}<h2>The sweep{{#conditions}}, {{.}}{{/conditions}}</h2>{{{legend}}}<div class="charts">{{{charts}}}</div>{{/sweep}}
<h2>Metrics{{#conditions}}, {{.}}{{/conditions}}</h2><p class="note">Units are metres, seconds and radians. Each metric covers all episodes that report it.</p>
{{{metrics.legend}}}<div class="charts">{{{metrics.charts}}}</div>
<div class="wide"><table><tr><th class="text">Metric</th>{{#is_swept}}<th class="text">Variant</th>{{/is_swept}}
<th>Episodes</th><th>Mean</th><th>±</th><th>Standard deviation</th><th>Minimum</th><th>Median</th><th>Maximum</th></tr>
{{#metrics.rows}}<tr><td class="text">{{metric}}</td>{{#is_swept}}<td class="text">{{title}}</td>{{/is_swept}}
<td>{{count}}</td>{{#cells}}<td>{{.}}</td>{{/cells}}</tr>{{/metrics.rows}}</table></div>
<h2>Failures{{#conditions}}, {{.}}{{/conditions}}</h2>{{^failures}}<p>None.</p>{{/failures}}
{{#failures}}<div class="wide"><table><tr>{{#is_swept}}<th class="text">Variant</th>{{/is_swept}}<th>Episodes</th>
<th class="text">Cause, and how to see it</th><th class="text">Seeds</th></tr>
{{#rows}}<tr>{{#is_swept}}<td class="text">{{title}}</td>{{/is_swept}}<td>{{count}}</td>
<td class="text">{{cause}}<br><code>{{command}}</code></td><td class="text">{{seeds}}</td></tr>{{/rows}}
</table></div>{{/failures}}
<h2>Trajectories{{#conditions}}, {{.}}{{/conditions}}</h2>
{{^trajectories}}<p>No trajectory can be drawn, because the batch's files have changed or are not in this folder.</p>{{/trajectories}}
{{#trajectories}}<p class="note">The robot starts at the dashed outline. Everything else is drawn where it was at the end.</p>
<div class="plans">{{#figures}}<figure style="color: {{colour}}">{{{picture}}}
<figcaption><b>{{#title}}{{.}}, {{/title}}seed {{seed}}</b>: {{outcome}}</figcaption></figure>{{/figures}}</div>
{{/trajectories}})";

std::size_t place_in(Words& list, const std::string& word) {
    const auto place = static_cast<std::size_t>(std::ranges::find(list, word) - list.begin());
    if (place == list.size()) list.push_back(word);
    return place;
}

const std::vector<double>* values_of(const VariantSummary& variant, const std::string& metric) {
    const auto found = std::ranges::find(variant.metrics, metric, &MetricValues::name);
    return found == variant.metrics.end() ? nullptr : &found->values;
}

class BatchPage {
public:
    explicit BatchPage(const BatchSummary& summary) : summary_(summary) {
        for (const VariantSummary& variant : summary.variants) {
            for (const MetricValues& metric : variant.metrics) {
                place_in(metrics_, metric.name);
            }
        }
    }

    nlohmann::json success() const {
        nlohmann::json rows;
        for (const VariantSummary& variant : summary_.variants) {
            Words cells{fmt::format("{} of {}", variant.successes, variant.episodes),
                        share_in_words(variant.success_rate())};
            if (const std::optional<PairedShares>& pairs = variant.against_first) {
                cells.insert(cells.end(), {points_in_words(pairs->difference()), std::to_string(pairs->gained),
                                           std::to_string(pairs->lost), fmt::format("{:.2g}", pairs->p_value())});
            }
            cells.resize(summary_.variants.size() > 1 ? 6 : 2);
            rows.push_back({{"title", variant.title}, {"cells", cells}});
        }
        return rows;
    }

    /// Along the last key, with a curve for each choice of the others.
    nlohmann::json sweep_curves() const {
        if (summary_.batch.keys.empty()) return {};
        Words labels;
        Words series;
        std::vector<std::pair<std::size_t, std::size_t>> places;  // each variant's series and label
        for (const VariantSummary& variant : summary_.variants) {
            const Words& own = summary_.definitions[variant.variant].labels;
            places.emplace_back(place_in(series, fmt::format("{}", fmt::join(own.begin(), own.end() - 1, ", "))),
                                place_in(labels, own.back()));
        }
        const auto chart = [&](const std::string& metric) {
            std::vector<std::vector<CurvePoint>> curves(series.size());
            for (std::size_t i = 0; i < places.size(); ++i) {
                const VariantSummary& variant = summary_.variants[i];
                const std::vector<double>* values = values_of(variant, metric);
                if (values == nullptr && !metric.empty()) continue;
                curves[places[i].first].push_back(
                    {places[i].second, values != nullptr ? spread_of(*values).mean : variant.success_rate()});
            }
            return curve_chart(metric.empty() ? "Success rate" : "Mean " + metric, summary_.batch.keys.back(), labels,
                               curves, metric.empty());
        };
        std::string charts = chart("");
        for (const std::string& metric : metrics_) {
            charts += chart(metric);
        }
        return {{"legend", legend_of(series)}, {"charts", charts}};
    }

    nlohmann::json distributions() const {
        Words series(summary_.variants.size());
        std::ranges::transform(summary_.variants, series.begin(), &VariantSummary::title);
        std::string charts;
        nlohmann::json rows;
        for (const std::string& metric : metrics_) {
            std::vector<std::vector<double>> samples;
            for (const VariantSummary& variant : summary_.variants) {
                const std::vector<double>* values = values_of(variant, metric);
                samples.push_back(values != nullptr ? *values : std::vector<double>());
                if (values == nullptr) continue;
                rows.push_back({{"metric", metric},
                                {"title", variant.title},
                                {"count", values->size()},
                                {"cells", spread_in_words(spread_of(*values))}});
            }
            charts += histogram_chart(metric, std::move(samples));
        }
        return {{"legend", legend_of(series)}, {"charts", charts}, {"rows", rows}};
    }

    nlohmann::json failures() const {
        nlohmann::json table;
        for (const VariantSummary& variant : summary_.variants) {
            for (const auto& [cause, seeds, can_be_drawn] : variant.failures) {
                table["rows"].push_back({{"title", variant.title},
                                         {"count", seeds.size()},
                                         {"cause", cause},
                                         {"command", summary_.command_for(variant, seeds.front())},
                                         {"seeds", seeds_in_words(seeds)}});
            }
        }
        return table;
    }

    /// Every variant gets its typical run, then its commonest failure, and so on while there is room.
    nlohmann::json trajectories(Workspace& workspace) const {
        constexpr std::size_t most_pictures = 16;
        std::multimap<std::size_t, nlohmann::json> figures;  // by variant
        for (std::size_t rank = 0; rank < 4; ++rank) {
            for (const VariantSummary& variant : summary_.variants) {
                const std::size_t room = rank == 0 ? most_pictures / 2 : most_pictures;
                if (figures.size() >= room || (rank == 0 ? !variant.typical_seed : rank > variant.failures.size()))
                    continue;
                figures.emplace(variant.variant,
                                trajectory(workspace, variant, rank == 0 ? nullptr : &variant.failures[rank - 1]));
            }
        }
        nlohmann::json drawn;
        for (const auto& [variant, figure] : figures) {
            if (!figure.is_null()) drawn.push_back(figure);
        }
        return {{"figures", drawn}};
    }

private:
    nlohmann::json trajectory(Workspace& workspace, const VariantSummary& variant, const FailureGroup* failure) const {
        const std::uint64_t seed = failure != nullptr ? failure->seeds.front() : variant.typical_seed.value_or(0);
        if (failure != nullptr && !failure->can_be_drawn) return {};
        Simulation simulation = start_quietly(summary_.spec_for(variant, seed), workspace);
        if (simulation.episode().robot_count() == 0) return {};
        return {{"picture", trajectory_picture(simulation)},
                {"colour", failure != nullptr ? "#d55e00" : "#0072b2"},
                {"title", variant.title},
                {"seed", seed},
                {"outcome", failure != nullptr ? failure->cause : "a successful run with the median duration"}};
    }

    const BatchSummary& summary_;
    Words metrics_;
};

}  // namespace

std::string batch_sections(const BatchSummary& summary, const InputDigests& inputs, const std::string& conditions) {
    const BatchPage page(summary);
    Workspace workspace;
    const bool can_draw = DigestedFiles().digest_anew(inputs) == inputs;
    return render_html(batch_template, {{"conditions", conditions},
                                        {"is_swept", !summary.batch.keys.empty()},
                                        {"compares", summary.variants.size() > 1},
                                        {"variants", page.success()},
                                        {"sweep", page.sweep_curves()},
                                        {"metrics", page.distributions()},
                                        {"failures", page.failures()},
                                        {"trajectories", can_draw ? page.trajectories(workspace) : nlohmann::json()}});
}

std::string batch_page(const BatchSummary& summary, const InputDigests& inputs) {
    Words setting{summary.batch.scenario};
    std::ranges::copy(as_arguments(summary.batch.overrides, summary.batch.limits), std::back_inserter(setting));
    return html_page(std::filesystem::path(summary.batch.scenario).stem().string(),
                     render_html("<p>{{episodes}} episodes of <code>{{setting}}</code>, simulated by SimRob.</p>\n",
                                 {{"episodes", summary.episodes}, {"setting", shell_words(setting)}}) +
                         batch_sections(summary, inputs, ""));
}

}  // namespace simrob::host
