// The page, the letterhead and the marked end. All that is said arrives as data.

#import "style.typ": *
#import "blocks.typ": render

#let report = json(bytes(sys.inputs.document))
#let (year, month, day) = report.date.split("-").map(int)

#set document(
  title: report.title + " " + report.id,
  author: if report.laboratory == "" { () } else { report.laboratory },
  date: datetime(year: year, month: month, day: day),
)
#set text(font: fonts, size: 9.5pt, fill: ink, lang: "en", region: "gb", ligatures: false)
#set par(leading: 0.62em, spacing: 1.05em)
#set list(indent: 1pt, body-indent: 6pt, spacing: 0.75em, marker: text(fill: muted, "•"))

#let tags = report.tags.map(tag).join(h(5pt))
// Asked for where the last page would be nearly empty. The footer stays in its place.
#let shortening = int(sys.inputs.at("shortening", default: "0")) * 1mm
#let top-margin = 21mm
#set page(
  paper: if report.paper == "A4" { "a4" } else { "us-letter" },
  margin: (x: 20mm, top: top-margin, bottom: 20mm + shortening),
  footer-descent: 6mm + shortening,
  header: context if here().page() > 1 {
    grid(columns: (1fr, auto), align: bottom, text(size: small, fill: muted, typed(report.running_title)), tags)
  },
  footer: context text(size: small, fill: muted, block(
    stroke: (top: hairline), inset: (top: 5pt), width: 100%,
    [#upper(report.noun.first())#report.noun.slice(1) #report.id #h(1fr) Page #counter(page).display("1 of 1", both: true)],
  )),
)

#set heading(numbering: "1.1")
#show heading: set text(fill: accent)
#show heading.where(level: 1): set text(size: 12pt)
#show heading.where(level: 1): set block(above: space-above-heading.at(0), below: 9pt)
#show heading.where(level: 2): set text(size: 10.5pt)
#show heading.where(level: 2): set block(above: space-above-heading.at(1), below: 9pt)
#show heading.where(level: 3): set text(size: 9.5pt, fill: ink)
#show heading.where(level: 3): set block(above: space-above-heading.at(2), below: 8pt)

#if report.logo != none or report.laboratory != "" or report.address != "" {
  block(width: 100%, stroke: (bottom: 0.9pt + accent), inset: (bottom: 8pt), below: 14pt, grid(
    columns: (1fr, 42mm), align: (left + horizon, right + horizon), column-gutter: 8mm,
    {
      block(below: 6pt, text(size: 11.5pt, weight: "bold", fill: accent, typed(report.laboratory)))
      if report.address != "" { text(size: small, fill: muted, typed(report.address)) }
    },
    if report.logo != none { render(report.logo) },
  ))
}
#block(below: 13pt, grid(
  columns: (1fr, auto), align: horizon,
  text(size: 17pt, weight: "bold", fill: accent, report.title), tags,
))

#render(report.body)

#block(above: 16pt, width: 100%, breakable: false, context {
  // How far the document runs on to its last page, in millimetres.
  if here().page() > 1 [#metadata((here().position().y - top-margin).mm())<overrun>]
} + grid(
  columns: (1fr, auto, 1fr), column-gutter: 8pt, align: horizon,
  line(length: 100%, stroke: hairline),
  text(size: small, fill: muted)[End of #report.noun #report.id],
  line(length: 100%, stroke: hairline),
))
