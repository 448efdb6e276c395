#include "tools/report/html.hpp"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

namespace mustache = kainjow::mustache;

constexpr const char* page_template = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{title}} - SimRob</title><link rel="icon" href="data:,"><style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1120px; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: .2em }
h2 { margin: 1.6em 0 .4em; padding-bottom: .2em; border-bottom: 1px solid #d5dae1; font-size: 1.25em }
p { margin: .4em 0 }
.note, figcaption { color: #556070 }
code { font-size: 13px; background: #f1f3f6; padding: 1px 4px; border-radius: 3px; overflow-wrap: anywhere }
.wide { overflow-x: auto }
table { border-collapse: collapse; margin: .6em 0; font-variant-numeric: tabular-nums }
th, td { text-align: right; white-space: nowrap; vertical-align: top; padding: 4px 18px 4px 0; border-bottom: 1px solid #e6e9ee }
.text { text-align: left; white-space: normal }
.charts, .plans { display: grid; gap: 16px 20px; margin: .6em 0 1em; grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr)) }
.plans { grid-template-columns: repeat(auto-fill, minmax(min(480px, 100%), 1fr)) }
figure { margin: 0; break-inside: avoid; font-size: 14px }
.legend span { margin-right: 1em; display: inline-block }
.legend i { display: inline-block; width: 12px; height: 12px; margin-right: 5px; border-radius: 2px }
svg, img { width: 100%; height: auto; display: block }
</style></head><body>
<h1>{{title}}</h1>
{{{body}}}
</body></html>
)";

mustache::data template_data(const nlohmann::json& value) {
    if (value.is_string() && !value.get_ref<const std::string&>().empty()) return value.get<std::string>();
    if (value.is_number()) return value.dump();
    if (!value.is_structured()) return value == true;
    mustache::data data(value.is_array() ? mustache::data::type::list : mustache::data::type::object);
    for (const auto& item : value.items()) {
        value.is_array() ? data.push_back(template_data(item.value()))
                         : data.set(item.key(), template_data(item.value()));
    }
    return data;
}

}  // namespace

std::string escape_markup(std::string_view text) {
    return mustache::html_escape(printable(text));
}

std::string render_html(const std::string& pattern, const nlohmann::json& values) {
    mustache::mustache parsed(pattern);
    if (!parsed.is_valid()) throw std::logic_error("a page's template is wrong: " + parsed.error_message());
    parsed.set_custom_escape(escape_markup);
    return parsed.render(template_data(values));
}

std::string html_page(const std::string& title, const std::string& body) {
    return render_html(page_template, {{"title", title}, {"body", body}});
}

}  // namespace simrob::host
