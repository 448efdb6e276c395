// What a study leaves in its folder: robot or scenario files, drawings and a report.
#pragma once

#include "tools/search/analysis.hpp"

namespace simrob::host::search {

struct Entry {
    Finalist finalist;
    std::filesystem::path robot_file;     ///< empty unless its sensors were placed
    std::filesystem::path scenario_file;  ///< empty unless it is a winner, and only its parameters differ
    Overrides overrides;                  ///< after the study's own
    std::string drawing;                  ///< of its coverage, as SVG; empty without `place`
};

/// All that a study has found, for its reports.
struct StudyResult {
    Findings findings;
    std::vector<Entry> entries;  ///< one for each finalist
    std::optional<Analysis> analysis;
    BatchSummary usual;
    BatchSummary stressed;  ///< the same, if the study has no stress
    std::filesystem::path report;
};

/// Writes the winners' robot or scenario files, and each layout's drawing.
std::vector<Entry> write_layouts(const Study& study, const Findings& findings, const coverage::Settings& settings,
                                 const std::filesystem::path& folder, AssetCache& assets);

/// The fresh episodes as a batch with a variant for each entry, in their order, and each compared with the first.
BatchSummary summarise(const Study& study, const std::vector<Entry>& entries, const ResultStore& store,
                       bool is_stressed);

/// That runs an entry.
std::string command_for(const Study& study, const Entry& entry, std::uint64_t seed, bool is_stressed);

}  // namespace simrob::host::search
