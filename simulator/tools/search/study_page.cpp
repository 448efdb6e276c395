#include "tools/search/study_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "tools/report/charts.hpp"
#include "tools/report/html.hpp"
#include "tools/report/markup.hpp"

namespace simrob::host::search {
namespace {

std::string aim_in_words(const Objective& objective) {
    return objective.around ? fmt::format("{}, from {:g}", objective.name.text, *objective.around)
                            : objective.name.text;
}

std::string score_in_words(const Objective& objective, const Scores& scores, std::size_t index) {
    if (index >= scores.size() || std::isnan(scores[index])) return "";
    return objective.is_success() ? fmt::format("{:.1f}%", 100 * scores[index]) : fmt::format("{:.4g}", scores[index]);
}

Estimate without_interval(double value) {
    return {value, std::nan(""), std::nan("")};
}

std::string winners_table(const Study& study, const std::vector<Entry>& entries) {
    std::vector<Words> rows{{""}};
    for (const Objective& objective : study.objectives) {
        rows.front().insert(rows.front().end(), {escape_markup(aim_in_words(objective)), "in the search"});
    }
    rows.front().emplace_back("To run it");
    for (const Entry& entry : entries) {
        Words& row = rows.emplace_back(Words{escape_markup(entry.finalist.title)});
        for (std::size_t i = 0; i < study.objectives.size(); ++i) {
            row.push_back("<b>" + score_in_words(study.objectives[i], entry.finalist.fresh, i) + "</b>");
            row.push_back(score_in_words(study.objectives[i], entry.finalist.searched, i));
        }
        row.push_back("<code>" + escape_markup(command_for(study, entry)) + "</code>");
    }
    return html_table("t" + std::string(2 * study.objectives.size(), 'n') + "t", rows);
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
            objective.is_success() ? fresh.variants[i].success_rate() : without_interval(winner.fresh[index]);
        if (const std::string count = std::to_string(winner.candidate.sensor_count);
            labels.empty() || labels.back() != count) {
            points.push_back({labels.size(), estimate});
            labels.push_back(count);
        }
        if ((estimate.value > points.back().estimate.value) == objective.is_maximised)
            points.back().estimate = estimate;
    }
    if (points.empty()) return {};
    return curve_chart(aim_in_words(objective) + ", by count", "sensors", labels, {points}, objective.is_success());
}

std::string progress_chart(const Study& study, std::span<const History> histories, std::size_t index) {
    Words labels;
    std::vector<std::vector<CurvePoint>> curves(histories.size());
    for (std::size_t generation = 0; generation <= study.generations; ++generation) {
        labels.push_back(std::to_string(generation));
        for (std::size_t i = 0; i < histories.size(); ++i) {
            const double best = histories[i].generations[generation][index];
            if (!std::isnan(best)) curves[i].push_back({generation, without_interval(best)});
        }
    }
    if (std::ranges::all_of(curves, &std::vector<CurvePoint>::empty)) return {};
    const Objective& objective = study.objectives[index];
    return curve_chart("Best " + aim_in_words(objective) + " in the search", "generation", labels, curves,
                       objective.is_success());
}

std::string charts_section(const Study& study, const std::vector<Entry>& entries, std::span<const History> histories,
                           const BatchSummary& fresh) {
    histories = histories.first(std::min(histories.size(), most_series));
    Words titles(histories.size());
    std::ranges::transform(histories, titles.begin(), &History::title);
    std::string charts;
    for (std::size_t i = 0; i < study.objectives.size(); ++i) {
        if (histories.size() > 1) charts += trade_off_chart(study, entries, fresh, i);
        charts += fmt::format("<figure>{}{}</figure>", progress_chart(study, histories, i), legend_of(titles));
    }
    return fmt::format(R"(<div class="charts">{}</div>)", charts);
}

/// As images, which keeps each drawing's styles and names to itself.
std::string layouts_section(const std::vector<Entry>& entries) {
    std::string html;
    for (const Entry& entry : entries) {
        if (entry.drawing.empty()) return {};
        std::string address;
        for (const char letter : entry.drawing) {
            const bool is_special = letter == '%' || letter == '#' || letter == '\n';
            address += is_special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
        }
        html += fmt::format(R"(<img alt="The coverage of {}" src="data:image/svg+xml;charset=utf-8,{}">)",
                            escape_markup(entry.finalist.title), escape_markup(address));
    }
    return R"(<h2>Layouts</h2><div class="plans">)" + html + "</div>";
}

}  // namespace

std::string study_page(const Study& study, const std::vector<Entry>& entries, const std::vector<History>& histories,
                       const BatchSummary& fresh, const std::string& fresh_sections) {
    const std::string seeds = fmt::format(
        " Candidates were bred on {} seeds{}, and the best {} were tried on {} others{}. Bold figures, and all from "
        "Success on, are from {} fresh seeds.",
        study.search_seeds.size(),
        study.trial_duration ? fmt::format(", in trials of {:g} s", *study.trial_duration) : "", study.finalists,
        study.final_seeds.size(), study.stress.empty() ? "" : ", all under the study's stress",
        study.fresh_seeds.size());
    return html_page(
        study.name,
        fmt::format("<p>A search by SimRob, of {} generations of {}. <i>given</i> is the scenario as it is, and "
                    "<i>start</i> where the search began.{}</p>\n<h2>Winners</h2>{}{}{}{}",
                    study.generations, study.population, study.needs_episodes() ? seeds : "",
                    winners_table(study, entries), charts_section(study, entries, histories, fresh),
                    layouts_section(entries), fresh_sections));
}

}  // namespace simrob::host::search
