#include "tools/batch/summary_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/batch/phrases.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

Json interval_as_json(const Estimate& estimate) {
    return json_numbers(std::array{estimate.low, estimate.high});
}

std::string variant_as_text(const BatchSummary& batch, const VariantSummary& variant) {
    std::string text = fmt::format("{}: {} of {} succeeded, {}\n",
                                   variant.title.empty() ? printable(batch.batch.scenario) : variant.title,
                                   variant.successes, variant.episodes, share_in_words(variant.success_rate()));
    if (variant.against_first)
        text += fmt::format("  compared with the first: {}\n", change_in_words(*variant.against_first));
    if (!variant.metrics.empty())
        text += fmt::format("  {:<18}{:>11}{:>11}{:>11}{:>11}{:>11}{:>11}\n", "", "mean", "+-", "sd", "min", "median",
                            "max");
    for (const auto& [name, values] : variant.metrics) {
        text += fmt::format("  {:<18}{:>11}\n", printable(name), fmt::join(spread_in_words(spread_of(values)), ""));
    }
    constexpr std::size_t most_causes = 8;
    for (const auto& [cause, seeds, can_be_drawn] :
         std::span(variant.failures).first(std::min(variant.failures.size(), most_causes))) {
        text += fmt::format("  {} failed like this: {}\n      {}\n", seeds.size(), cause,
                            batch.command_for(variant, seeds.front()));
        if (seeds.size() > 1) text += fmt::format("      (seeds {})\n", seeds_in_words(seeds));
    }
    if (variant.failures.size() > most_causes)
        text += fmt::format("  and {} rarer causes, which --json lists\n", variant.failures.size() - most_causes);
    return text;
}

}  // namespace

Json variant_as_json(const BatchSummary& batch, const VariantSummary& variant) {
    Json json{{"values", Json::object()},
              {"episodes", variant.episodes},
              {"successes", variant.successes},
              {"success_rate", variant.success_rate().value},
              {"interval", interval_as_json(variant.success_rate())},
              {"metrics", Json::object()},
              {"failures", Json::array()}};
    for (std::size_t key = 0; key < batch.batch.keys.size(); ++key) {
        json["values"][batch.batch.keys[key]] = batch.definitions[variant.variant].labels[key];
    }
    for (const auto& [name, values] : variant.metrics) {
        const Spread spread = spread_of(values);
        json["metrics"][name] = {{"count", spread.count},
                                 {"mean", spread.mean.value},
                                 {"interval", interval_as_json(spread.mean)},
                                 {"sd", json_number(spread.deviation)},
                                 {"min", spread.least},
                                 {"median", spread.median},
                                 {"max", spread.most}};
    }
    for (const auto& [cause, seeds, can_be_drawn] : variant.failures) {
        json["failures"].push_back({{"cause", cause},
                                    {"count", seeds.size()},
                                    {"seeds", seeds},
                                    {"command", batch.command_for(variant, seeds.front())}});
    }
    if (const std::optional<PairedShares>& paired = variant.against_first) {
        json["against_first"] = {{"pairs", paired->pairs},
                                 {"gained", paired->gained},
                                 {"lost", paired->lost},
                                 {"difference", paired->difference().value},
                                 {"interval", interval_as_json(paired->difference())},
                                 {"p", paired->p_value()}};
    }
    return json;
}

std::string summary_as_json(const BatchSummary& summary) {
    Json json{{"scenario", summary.batch.scenario},
              {"episodes", summary.episodes},
              {"successes", summary.successes},
              {"variants", Json::array()}};
    for (const VariantSummary& variant : summary.variants) {
        json["variants"].push_back(variant_as_json(summary, variant));
    }
    return to_text(json);
}

std::string summary_as_text(const BatchSummary& summary) {
    std::string text;
    for (const VariantSummary& variant : summary.variants) {
        text += variant_as_text(summary, variant) + "\n";
    }
    return text + (summary.variants.empty() ? "There are no episodes yet.\n"
                                            : "Ranges and +- are 95% confidence intervals.\n");
}

}  // namespace simrob::host
