#include "tools/search/study_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "runtime/platform/shell.hpp"
#include "tools/batch/batch_page.hpp"
#include "tools/batch/phrases.hpp"
#include "tools/report/charts.hpp"
#include "tools/report/html.hpp"
#include "tools/report/plain_text.hpp"
#include "tools/search/verdict.hpp"

namespace simrob::host::search {
namespace {

constexpr const char* study_template = R"(<p><b>{{verdict}}</b></p>
<p>A study by SimRob of <code>{{setting}}</code>. <i>start</i> is where the search began{{#is_given}}: the robot as it
is{{/is_given}}{{^is_given}}, and <i>given</i> is the scenario as it is{{/is_given}}.
The fresh seeds were not used to choose the winners. Brackets show 95% confidence intervals.</p>
<h2>Winners</h2><div class="wide"><table>
<tr><th></th>{{#conditions}}<th class="text" colspan="{{span}}">Measured {{words}}</th>{{/conditions}}</tr>
<tr><th></th>{{#conditions}}{{#aims}}<th>{{.}}</th><th>compared with the start</th>{{/aims}}{{/conditions}}</tr>
{{#entries}}<tr><td class="text">{{title}}</td>{{#cells}}<td>{{value}}</td><td style="{{style}}">{{change}}</td>{{/cells}}</tr>
{{/entries}}</table></div>
<p class="note">Green is better, and red is worse, by more than chance could explain.</p>
{{#faults}}<p>With {{count}} sensors nothing ran: <code>{{fault}}</code></p>{{/faults}}
{{#growth}}<h2>How many sensors?</h2>{{{legend}}}<div class="charts">{{{charts}}}</div>{{/growth}}
{{#analysis}}<h2>What does each sensor add, and how exactly must it be mounted?</h2>
<p>Each cell is the change in {{aim}} if this is done to one sensor of <i>{{winner}}</i>. It is measured {{measured}}.
With no change, {{aim}} is {{whole}}.</p>
<div class="wide"><table><tr><th class="text">Sensor</th>{{#columns}}<th>{{.}}</th>{{/columns}}</tr>
{{#sensors}}<tr><td class="text">{{name}}</td>{{#cells}}<td style="{{style}}">{{change}}</td>{{/cells}}</tr>{{/sensors}}
</table></div>
<p class="note">The controller knows when a sensor is taken off. It is not told when a sensor is dead or wrongly mounted.
An error of aim is applied both sideways and up or down. An error of position is applied along all three axes.
Each seed picks the directions at random.</p>
<ul>{{#sensors}}<li><b>{{name}}</b>, at {{mount}}. {{advice}}</li>{{/sensors}}</ul>
<h2>Where and why does it still fail?</h2>
<p><i>{{winner}}</i> fails in {{failures}} runs {{failed_conditions}}.{{#is_sample}} The table shows the first few runs for each
common cause.{{/is_sample}}</p>
{{#has_sites}}<div class="wide"><table><tr><th>Runs</th><th class="text">The controller's last state</th>
<th class="text">Cause, with the figures of one run, and how to watch it</th></tr>
{{#sites}}<tr><td>{{count}}</td><td class="text">{{state}}</td><td class="text">{{cause}}<br><code>{{command}}</code></td></tr>
{{/sites}}</table></div><p class="note">The trajectories at the end of this page show the places.</p>{{/has_sites}}{{/analysis}}
{{#has_layouts}}<h2>Layouts</h2><div class="plans">
{{#entries}}<img alt="The coverage of {{title}}" src="{{drawing}}">{{/entries}}</div>{{/has_layouts}}
<h2>The search</h2><p>The search had {{generations}} generations of {{population}} candidates{{#seeds}}, on {{search}} seeds{{#trial}}, with
{{.}}{{/trial}}. The best {{finalists}} were then tried on {{final}} other seeds{{#stress}}, with {{.}}{{/stress}}{{/seeds}}.
The scores during the search are partly luck, so report the figures under Winners instead.</p>
{{{legend}}}<div class="charts">{{{progress}}}</div>
<div class="wide"><table><tr><th></th><th class="text">In the search</th><th class="text">To run it</th></tr>
{{#entries}}<tr><td class="text">{{title}}</td><td>{{searched}}</td><td class="text"><code>{{command}}</code></td></tr>
{{/entries}}</table></div>
)";

std::string data_url(std::string svg) {
    for (const char letter : {'%', '#', '\n'}) {
        boost::replace_all(svg, std::string(1, letter), fmt::format("%{:02X}", static_cast<int>(letter)));
    }
    return "data:image/svg+xml;charset=utf-8," + svg;
}

class StudyPage {
public:
    StudyPage(const Study& study, const StudyResult& result) : study_(study), result_(result) {
        if (!study.stress.empty()) stresses_.insert(stresses_.begin(), true);
    }

    nlohmann::json conditions() const {
        Words aims(study_.objectives.size());
        std::ranges::transform(study_.objectives, aims.begin(), aim_in_words);
        nlohmann::json all;
        for (const bool is_stressed : stresses_) {
            all.push_back({{"words", fresh_conditions(is_stressed)}, {"span", 2 * aims.size()}, {"aims", aims}});
        }
        return all;
    }

    nlohmann::json entries() const {
        nlohmann::json rows;
        for (const Entry& entry : std::span(result_.entries).subspan(is_given_the_start(study_) ? 1 : 0)) {
            nlohmann::json cells;
            for (const bool is_stressed : stresses_) {
                for (std::size_t i = 0; i < study_.objectives.size(); ++i) {
                    cells.push_back(cell(measured(entry.finalist, is_stressed), i));
                }
            }
            rows.push_back({{"title", entry.finalist.title},
                            {"cells", cells},
                            {"searched", scores_in_words(study_, entry.finalist.searched)},
                            {"command", command_for(study_, entry, study_.fresh_seeds.front(), false)},
                            {"drawing", data_url(entry.drawing)}});
        }
        return rows;
    }

    nlohmann::json growth() const {
        if (result_.findings.histories.size() < 2) return {};
        Words series;
        for (const bool is_stressed : stresses_) {
            series.push_back("The best " + fresh_conditions(is_stressed));
        }
        series.push_back("The start, " + fresh_conditions(true));
        std::string charts;
        for (std::size_t i = 0; i < study_.objectives.size(); ++i) {
            charts += growth_chart(i);
        }
        return {{"legend", legend_of(series)}, {"charts", charts}};
    }

    nlohmann::json analysis() const {
        if (!result_.analysis) return {};
        const Analysis& analysis = *result_.analysis;
        const Entry& winner = result_.entries[analysis.finalist];
        const Objective& objective = study_.objectives.front();
        nlohmann::json values{{"aim", aim_in_words(objective)},
                              {"winner", winner.finalist.title},
                              {"measured", conditions_in_words(study_, study_.analysis_seeds, true)},
                              {"whole", value_in_words(objective, analysis.whole.values.front())},
                              {"failures", analysis.failures},
                              {"failed_conditions", fresh_conditions(true)},
                              {"has_sites", !analysis.sites.empty()}};
        for (const SensorChange& change : analysis.sensors.front().changes) {
            values["columns"].push_back(change.words);
        }
        for (const SensorFindings& findings : analysis.sensors) {
            values["sensors"].push_back(sensor_row(findings));
        }
        std::size_t listed = 0;
        for (const auto& [state, cause, seeds] : analysis.sites) {
            listed += seeds.size();
            values["sites"].push_back({{"count", seeds.size()},
                                       {"state", state},
                                       {"cause", cause},
                                       {"command", command_for(study_, winner, seeds.front(), true)}});
        }
        values["is_sample"] = listed < analysis.failures;
        return values;
    }

    std::string progress() const {
        std::string charts;
        for (std::size_t i = 0; i < study_.objectives.size(); ++i) {
            Words labels;
            std::vector<std::vector<CurvePoint>> curves;
            for (const History& history : result_.findings.histories) {
                std::vector<CurvePoint>& curve = curves.emplace_back();
                for (const Scores& best : history.generations) {
                    if (curve.size() == labels.size()) labels.push_back(std::to_string(labels.size()));
                    curve.push_back({curve.size(), {best[i], NAN, NAN}});
                }
            }
            charts += curve_chart("Best " + aim_in_words(study_.objectives[i]) + " in the search", "generation", labels,
                                  curves, study_.objectives[i].is_success());
        }
        return charts;
    }

    std::string fresh_conditions(bool is_stressed) const {
        return conditions_in_words(study_, study_.fresh_seeds.size(), is_stressed);
    }

private:
    static const Measurement& measured(const Finalist& finalist, bool is_stressed) {
        return is_stressed ? finalist.decisive() : finalist.usual;
    }

    nlohmann::json cell(const Measurement& measurement, std::size_t index) const {
        const Objective& objective = study_.objectives[index];
        nlohmann::json cell{
            {"value", value_in_words(objective, measurement.values[index])}, {"change", ""}, {"style", ""}};
        if (measurement.changes.empty()) return cell;
        cell["change"] = boost::replace_all_copy(change_in_words(objective, measurement.changes[index]), " points", "");
        if (const int sign = sure_sign(objective, measurement.changes[index]); sign != 0)
            cell["style"] = sign > 0 ? "color: #00754f; font-weight: bold" : "color: #b3261e; font-weight: bold";
        return cell;
    }

    nlohmann::json sensor_row(const SensorFindings& findings) const {
        const auto [at, yaw, pitch] = study_.placement->mount_of(findings.sensor);
        nlohmann::json row{{"name", findings.sensor.name},
                           {"mount", fmt::format("({:.3g}, {:.3g}, {:.3g}) m with yaw {:.0f}° and pitch {:.0f}°",
                                                 at.x(), at.y(), at.z(), yaw / degree + 0.0, pitch / degree + 0.0)},
                           {"advice", advice_in_words(study_, findings)}};
        for (const SensorChange& change : findings.changes) {
            row["cells"].push_back(cell(change.measured, 0));
        }
        return row;
    }

    /// Of the winner that is best at this objective, for each count; and of the start.
    std::string growth_chart(std::size_t index) const {
        const Objective& objective = study_.objectives[index];
        const double sign = objective.is_maximised ? 1 : -1;
        std::map<std::size_t, const Finalist*> best;
        for (const Finalist& winner : std::span(result_.findings.finalists).subspan(2)) {
            const Finalist*& held = best[winner.candidate.layout.size()];
            if (held == nullptr ||
                sign * winner.decisive().values[index].value > sign * held->decisive().values[index].value)
                held = &winner;
        }
        const Finalist& start = result_.findings.finalists[1];
        Words labels;
        std::vector<std::vector<CurvePoint>> curves(stresses_.size() + 1);
        for (const auto& [count, winner] : best) {
            for (std::size_t i = 0; i < stresses_.size(); ++i) {
                curves[i].push_back({labels.size(), measured(*winner, stresses_[i]).values[index]});
            }
            if (count == start.candidate.layout.size())
                curves.back() = {{labels.size(), start.decisive().values[index]}};
            labels.push_back(std::to_string(count));
        }
        return curve_chart(aim_in_words(objective) + ", by count", "sensors", labels, curves, objective.is_success());
    }

    const Study& study_;
    const StudyResult& result_;
    std::vector<bool> stresses_{false};  ///< whether each set of conditions is stressed
};

}  // namespace

std::string study_page(const Study& study, const StudyResult& result, const InputDigests& inputs) {
    const StudyPage page(study, result);
    Words titles(result.findings.histories.size());
    std::ranges::transform(result.findings.histories, titles.begin(), &History::title);
    Words setting{study.scenario};
    std::ranges::copy(as_arguments(study.overrides, study.limits), std::back_inserter(setting));
    nlohmann::json values{{"verdict", verdict_in_words(study, result.findings)},
                          {"setting", shell_words(setting)},
                          {"is_given", is_given_the_start(study)},
                          {"conditions", page.conditions()},
                          {"entries", page.entries()},
                          {"growth", page.growth()},
                          {"analysis", page.analysis()},
                          {"has_layouts", study.placement.has_value()},
                          {"generations", study.generations},
                          {"population", study.population},
                          {"legend", legend_of(titles)},
                          {"progress", page.progress()}};
    for (const auto& [count, fault] : result.findings.faults) {
        values["faults"].push_back({{"count", count}, {"fault", first_line(fault)}});
    }
    if (!study.needs_episodes()) return html_page(study.name, render_html(study_template, values));

    values["seeds"] = {{"search", study.search_seeds.size()},
                       {"final", study.final_seeds.size()},
                       {"finalists", study.finalists},
                       {"stress", settings_in_words(study.stress)},
                       {"trial", settings_in_words(Candidate().on_trial(study).values)}};
    BatchSummary details = result.stressed;
    if (is_given_the_start(study)) {  // then the first two are alike
        details.variants.erase(details.variants.begin());
        details.variants.front().against_first.reset();
    }
    return html_page(
        study.name, render_html(study_template, values) + batch_sections(details, inputs, page.fresh_conditions(true)));
}

}  // namespace simrob::host::search
