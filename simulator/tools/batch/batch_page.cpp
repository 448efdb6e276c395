#include "tools/batch/batch_page.hpp"

#include <algorithm>

#include "tools/batch/episode_source.hpp"
#include "tools/batch/phrases.hpp"
#include "tools/batch/trajectory.hpp"
#include "tools/report/charts.hpp"
#include "tools/report/html.hpp"
#include "tools/report/markup.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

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
    explicit BatchPage(const BatchSummary& summary)
        : summary_(summary), if_swept_(summary.batch.keys.empty() ? "-" : "t") {
        for (const VariantSummary& variant : summary.variants) {
            for (const MetricValues& metric : variant.metrics) {
                place_in(metrics_, metric.name);
            }
        }
    }

    std::string success() const {
        std::vector<Words> rows{{"Variant", "Successes", "Rate", "Against the first", "Seeds won", "Lost", "p"}};
        for (const VariantSummary& variant : summary_.variants) {
            rows.push_back({escape_markup(variant.title), fmt::format("{} of {}", variant.successes, variant.episodes),
                            share_in_words(variant.success_rate())});
            if (const std::optional<PairedShares>& pairs = variant.against_first) {
                rows.back().insert(rows.back().end(),
                                   {points_in_words(pairs->difference()), std::to_string(pairs->gained),
                                    std::to_string(pairs->lost), fmt::format("{:.2g}", pairs->p_value())});
            }
            rows.back().resize(rows.front().size());
        }
        return "<h2>Success</h2>\n" +
               html_table(if_swept_ + (summary_.variants.size() > 1 ? "nnnnnn" : "nn----"), rows) +
               R"(<p class="note">Ranges, ± and bars are 95% confidence intervals: Wilson's for rates, Student's for )"
               "means, and Agresti and Min's for paired differences. p is by McNemar's exact test.</p>\n";
    }

    /// Along the last key, with a curve for each choice of the others.
    std::string sweep_curves() const {
        if (summary_.batch.keys.empty()) return {};
        Words labels;
        Words series;
        std::vector<std::pair<std::size_t, std::size_t>> places;  // each variant's series and label
        for (const VariantSummary& variant : summary_.variants) {
            const Words& own = summary_.definitions[variant.variant].labels;
            places.emplace_back(place_in(series, fmt::format("{}", fmt::join(own.begin(), own.end() - 1, ", "))),
                                place_in(labels, own.back()));
        }
        const std::string note = note_if_over(series.size());
        series.resize(std::min(series.size(), most_series));
        const auto chart = [&](const std::string& metric) {
            std::vector<std::vector<CurvePoint>> curves(series.size());
            for (std::size_t i = 0; i < places.size(); ++i) {
                const VariantSummary& variant = summary_.variants[i];
                const std::vector<double>* values = values_of(variant, metric);
                if (places[i].first >= series.size() || (values == nullptr && !metric.empty())) continue;
                curves[places[i].first].push_back(
                    {places[i].second, values != nullptr ? spread_of(*values).mean : variant.success_rate()});
            }
            if (std::ranges::all_of(curves, &std::vector<CurvePoint>::empty)) return std::string();
            return curve_chart(metric.empty() ? "Success rate" : "Mean " + metric, summary_.batch.keys.back(), labels,
                               curves, metric.empty());
        };
        std::string charts = chart("");
        for (const std::string& metric : metrics_) {
            charts += chart(metric);
        }
        return fmt::format(R"(<h2>The sweep</h2>{}{}<div class="charts">{}</div>)", note, legend_of(series), charts);
    }

    std::string distributions() const {
        const auto drawn = std::span(summary_.variants).first(std::min(summary_.variants.size(), most_series));
        Words series(drawn.size());
        std::ranges::transform(drawn, series.begin(), &VariantSummary::title);
        std::string charts;
        std::vector<Words> rows{
            {"Metric", "Variant", "Episodes", "Mean", "±", "Standard deviation", "Least", "Median", "Most"}};
        for (const std::string& metric : metrics_) {
            std::vector<std::vector<double>> samples(drawn.size());
            for (std::size_t i = 0; i < summary_.variants.size(); ++i) {
                const std::vector<double>* values = values_of(summary_.variants[i], metric);
                if (values == nullptr) continue;
                if (i < samples.size()) samples[i] = *values;
                rows.push_back(
                    {escape_markup(metric), escape_markup(summary_.variants[i].title), std::to_string(values->size())});
                std::ranges::copy(spread_in_words(spread_of(*values)), std::back_inserter(rows.back()));
            }
            if (!std::ranges::all_of(samples, &std::vector<double>::empty)) charts += histogram_chart(metric, samples);
        }
        return fmt::format(
            R"(<h2>Metrics</h2><p class="note">In metres, seconds and radians, of all episodes that have them.</p>)"
            R"({}{}<div class="charts">{}</div>{})",
            note_if_over(summary_.variants.size()), legend_of(series), charts,
            html_table("t" + if_swept_ + "nnnnnnn", rows));
    }

    std::string failures() const {
        std::vector<Words> rows{{"Variant", "Episodes", "Cause, and how to see it", "Seeds"}};
        for (const VariantSummary& variant : summary_.variants) {
            for (const auto& [cause, seeds, can_be_drawn] : variant.failures) {
                rows.push_back({escape_markup(variant.title), std::to_string(seeds.size()),
                                fmt::format("{}<br><code>{}</code>", escape_markup(cause),
                                            escape_markup(summary_.command_for(variant, seeds.front()))),
                                seeds_in_words(seeds)});
            }
        }
        return "<h2>Failures</h2>\n" + (rows.size() > 1 ? html_table(if_swept_ + "ntt", rows) : "<p>None.</p>");
    }

    /// Every variant gets its typical run, then its commonest failure, and so on while there is room.
    std::string trajectories(EpisodeSource& source) const {
        constexpr std::size_t most_pictures = 16;
        std::multimap<std::size_t, std::string> figures;  // by variant
        for (std::size_t rank = 0; rank < 4; ++rank) {
            for (const VariantSummary& variant : summary_.variants) {
                const std::size_t room = rank == 0 ? most_pictures / 2 : most_pictures;
                if (figures.size() >= room || (rank == 0 ? !variant.typical_seed : rank > variant.failures.size()))
                    continue;
                figures.emplace(variant.variant,
                                trajectory(source, variant, rank == 0 ? nullptr : &variant.failures[rank - 1]));
            }
        }
        std::string html =
            R"(<p class="note">The robot starts at the dashed outline. All else is drawn where it was at the end.</p><div class="plans">)";
        for (const auto& [variant, figure] : figures) {
            html += figure;
        }
        return html + "</div>";
    }

private:
    static std::string note_if_over(std::size_t series) {
        return series > most_series
                   ? fmt::format(R"(<p class="note">The first {} of {} are plotted.</p>)", most_series, series)
                   : "";
    }

    std::string trajectory(EpisodeSource& source, const VariantSummary& variant, const FailureGroup* failure) const {
        const std::uint64_t seed = failure != nullptr ? failure->seeds.front() : variant.typical_seed.value_or(0);
        if (failure != nullptr && !failure->can_be_drawn) return {};
        std::vector<std::string> warnings;
        const std::unique_ptr<Simulation> simulation = source.start(summary_.arguments_for(variant, seed), warnings);
        if (simulation->episode().robot_count() == 0) return {};
        return fmt::format(R"(<figure class="{}">{}<figcaption><b>{}seed {}</b>: {}</figcaption></figure>)",
                           failure != nullptr ? "failed" : "typical", trajectory_picture(*simulation),
                           escape_markup(variant.title.empty() ? "" : variant.title + ", "), seed,
                           failure != nullptr ? escape_markup(failure->cause) : "a success of median duration");
    }

    const BatchSummary& summary_;
    std::string if_swept_;  ///< the letter for a column that only a sweep needs
    Words metrics_;
};

}  // namespace

std::string batch_sections(const BatchSummary& summary, const InputDigests& inputs, const Hosting& hosting) {
    const BatchPage page(summary);
    EpisodeSource source(hosting);
    const std::string trajectories =
        source.files.digest_anew(inputs) == inputs
            ? page.trajectories(source)
            : "<p>None can be drawn, since the batch's files have changed, or are not in this folder.</p>";
    return page.success() + page.sweep_curves() + page.distributions() + page.failures() + "<h2>Trajectories</h2>" +
           trajectories;
}

std::string batch_page(const BatchSummary& summary, const InputDigests& inputs, const Hosting& hosting) {
    Words setting{summary.batch.scenario};
    std::ranges::copy(summary.batch.arguments, std::back_inserter(setting));
    return html_page(std::filesystem::path(summary.batch.scenario).stem(),
                     fmt::format("<p>{} episodes of <code>{}</code>, simulated by SimRob.</p>\n{}", summary.episodes,
                                 escape_markup(shell_command(setting)), batch_sections(summary, inputs, hosting)));
}

}  // namespace simrob::host
