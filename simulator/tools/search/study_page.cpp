#include "tools/search/study_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "tools/report/charts.hpp"
#include "tools/report/html.hpp"

namespace simrob::host::search {
namespace {

constexpr const char* study_template = R"(<p>A search by SimRob, of {{generations}} generations of {{population}}.
<i>given</i> is the scenario as it is, and <i>start</i> where the search began.
{{#seeds}}Candidates were bred on {{search}} seeds{{#duration}}, in trials of {{.}} s{{/duration}}, and the best
{{finalists}} were tried on {{final}} others{{#is_stressed}}, all under the study's stress{{/is_stressed}}. Bold
figures, and all from Success on, are from {{fresh}} fresh seeds.{{/seeds}}</p>
<h2>Winners</h2><div class="wide"><table>
<tr><th></th>{{#objectives}}<th>{{aim}}</th><th>in the search</th>{{/objectives}}<th class="text">To run it</th></tr>
{{#entries}}<tr><td class="text">{{title}}</td>{{#scores}}<td><b>{{fresh}}</b></td><td>{{searched}}</td>{{/scores}}
<td class="text"><code>{{command}}</code></td></tr>{{/entries}}</table></div>
<div class="charts">{{#objectives}}{{{trade_off}}}<figure>{{{progress}}}{{{legend}}}</figure>{{/objectives}}</div>
{{#has_layouts}}<h2>Layouts</h2><div class="plans">
{{#entries}}<img alt="The coverage of {{title}}" src="{{drawing}}">{{/entries}}</div>{{/has_layouts}}
)";

std::string aim_in_words(const Objective& objective) {
    return objective.around ? fmt::format("{}, from {:g}", objective.name.text, *objective.around)
                            : objective.name.text;
}

std::string score_in_words(const Objective& objective, const Scores& scores, std::size_t index) {
    if (index >= scores.size() || std::isnan(scores[index])) return "";
    return objective.is_success() ? fmt::format("{:.1f}%", 100 * scores[index]) : fmt::format("{:.4g}", scores[index]);
}

std::string data_url(std::string svg) {
    for (const char letter : {'%', '#', '\n'}) {
        boost::replace_all(svg, std::string(1, letter), fmt::format("%{:02X}", static_cast<int>(letter)));
    }
    return "data:image/svg+xml;charset=utf-8," + svg;
}

/// Of the winner that is best at this objective, for each count.
std::string trade_off_chart(const Study& study, const std::vector<Entry>& entries, const BatchSummary& fresh,
                            std::size_t index) {
    const Objective& objective = study.objectives[index];
    Words labels;
    std::vector<CurvePoint> points;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Finalist& winner = entries[i].finalist;
        if (winner.searched.empty() || std::isnan(winner.fresh[index])) continue;
        const Estimate estimate =
            objective.is_success() ? fresh.variants[i].success_rate() : Estimate{winner.fresh[index], NAN, NAN};
        if (const std::string count = std::to_string(winner.candidate.sensor_count);
            labels.empty() || labels.back() != count) {
            points.push_back({labels.size(), estimate});
            labels.push_back(count);
        }
        if ((estimate.value > points.back().estimate.value) == objective.is_maximised)
            points.back().estimate = estimate;
    }
    return curve_chart(aim_in_words(objective) + ", by count", "sensors", labels, {points}, objective.is_success());
}

std::string progress_chart(const Study& study, std::span<const History> histories, std::size_t index) {
    Words labels;
    std::vector<std::vector<CurvePoint>> curves(histories.size());
    for (std::size_t generation = 0; generation <= study.generations; ++generation) {
        labels.push_back(std::to_string(generation));
        for (std::size_t i = 0; i < histories.size(); ++i) {
            curves[i].push_back({generation, {histories[i].generations[generation][index], NAN, NAN}});
        }
    }
    const Objective& objective = study.objectives[index];
    return curve_chart("Best " + aim_in_words(objective) + " in the search", "generation", labels, curves,
                       objective.is_success());
}

}  // namespace

std::string study_page(const Study& study, const std::vector<Entry>& entries, const std::vector<History>& histories,
                       const BatchSummary& fresh, const std::string& fresh_sections) {
    Words titles(histories.size());
    std::ranges::transform(histories, titles.begin(), &History::title);
    nlohmann::json values{
        {"generations", study.generations}, {"population", study.population}, {"legend", legend_of(titles)}};
    if (study.needs_episodes()) {
        values["seeds"] = {{"search", study.search_seeds.size()},
                           {"final", study.final_seeds.size()},
                           {"fresh", study.fresh_seeds.size()},
                           {"finalists", study.finalists},
                           {"is_stressed", !study.stress.empty()},
                           {"duration", study.trial_duration ? fmt::format("{:g}", *study.trial_duration) : ""}};
    }
    for (std::size_t i = 0; i < study.objectives.size(); ++i) {
        values["objectives"].push_back(
            {{"aim", aim_in_words(study.objectives[i])},
             {"trade_off", histories.size() > 1 ? trade_off_chart(study, entries, fresh, i) : ""},
             {"progress", progress_chart(study, histories, i)}});
    }
    for (const Entry& entry : entries) {
        nlohmann::json scores;
        for (std::size_t i = 0; i < study.objectives.size(); ++i) {
            scores.push_back({{"fresh", score_in_words(study.objectives[i], entry.finalist.fresh, i)},
                              {"searched", score_in_words(study.objectives[i], entry.finalist.searched, i)}});
        }
        values["entries"].push_back({{"title", entry.finalist.title},
                                     {"scores", scores},
                                     {"command", command_for(study, entry)},
                                     {"drawing", data_url(entry.drawing)}});
    }
    values["has_layouts"] = std::ranges::none_of(entries, &std::string::empty, &Entry::drawing);
    return html_page(study.name, render_html(study_template, values) + fresh_sections);
}

}  // namespace simrob::host::search
