// The look of a report.
#pragma once

namespace simrob::host {

inline constexpr const char* page_style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1120px; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: .2em }
h2 { margin: 1.6em 0 .4em; padding-bottom: .2em; border-bottom: 1px solid #d5dae1; font-size: 1.25em }
p { margin: .4em 0 }
.note, figcaption, svg text { color: #556070; fill: #556070 }
code { font-size: 13px; background: #f1f3f6; padding: 1px 4px; border-radius: 3px; overflow-wrap: anywhere }
.wide { overflow-x: auto }
table { border-collapse: collapse; margin: .6em 0; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: 4px 18px 4px 0; border-bottom: 1px solid #e6e9ee }
.number { text-align: right; white-space: nowrap }
.charts, .plans { display: grid; gap: 12px 20px; grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr)) }
.plans { grid-template-columns: repeat(auto-fill, minmax(min(480px, 100%), 1fr)) }
figure { margin: 0; break-inside: avoid }
figcaption { font-size: 14px }
.legend span { margin-right: 1em; display: inline-block }
.legend i { display: inline-block; width: 12px; height: 12px; margin-right: 5px; border-radius: 2px }
svg, img { width: 100%; display: block }
svg text { font-size: 11.5px }
svg .title { font-size: 13px; font-weight: 600; fill: #1c2430 }
.grid { stroke: #e6e9ee }
.axis, .scale { stroke: #556070; fill: none }
.plan { background: #f7f8fa; border: 1px solid #d5dae1; box-sizing: border-box; stroke-linejoin: round; stroke-linecap: round }
.object { fill: #c9ced6; stroke: #7c8694 }
.wall { fill: none; stroke: #39424e; stroke-width: 1.3 }
.paint { fill: none; stroke: #b3b9c2; stroke-width: 5 }
.start { fill: none; stroke: #0072b2; stroke-dasharray: 2 3 }
.end { fill: #0072b233; stroke: #0072b2 }
.track { fill: none; stroke: #0072b2; stroke-width: 1.8 }
.failed .track, .failed .start, .failed .end { stroke: #d55e00 }
.failed .end { fill: #d55e0033 }
)";

}  // namespace simrob::host
