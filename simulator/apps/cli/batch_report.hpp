// How the commands that end with a result store show it.
#pragma once

#include "apps/cli/console.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/batch/batch_page.hpp"
#include "tools/batch/summary_text.hpp"

namespace simrob::host {

/// Prints it, and writes it as a page if `html_file` is not empty.
inline void present_summary(const BatchSummary& summary, const ResultStore& store, const std::string& html_file,
                            const Console& console) {
    if (!html_file.empty()) {
        write_whole_file(console.output_path(html_file), batch_page(summary, store.inputs()));
    }
    console.print(console.json ? summary_as_json(summary) : summary_as_text(summary));
}

}  // namespace simrob::host
