#include "tools/report/html.hpp"

#include <fmt/format.h>

#include "tools/report/markup.hpp"
#include "tools/report/page_style.hpp"

namespace simrob::host {

std::string html_page(const std::string& title, const std::string& body) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0} - SimRob</title><link rel="icon" href="data:,"><style>{1}</style></head><body>
<h1>{0}</h1>
{2}
</body></html>
)",
                       escape_markup(title), page_style, body);
}

std::string html_table(std::string_view columns, const std::vector<std::vector<std::string>>& rows) {
    std::string html = R"(<div class="wide"><table>)";
    for (const std::vector<std::string>& row : rows) {
        html += "<tr>";
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (columns[i] == '-') continue;
            html += fmt::format("<{0}{1}>{2}</{0}>", &row == &rows.front() ? "th" : "td",
                                columns[i] == 'n' ? R"( class="number")" : "", row[i]);
        }
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

}  // namespace simrob::host
