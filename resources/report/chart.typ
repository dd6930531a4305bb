// A comparison chart alone: on landscape sheets, or as one tall picture.

#import "style.typ": *
#import "blocks.typ": render

#let chart = json(bytes(sys.inputs.document))
#let (year, month, day) = chart.date.split("-").map(int)
#let (width, height) = if chart.paper == "Letter" { (11in, 8.5in) } else { (297mm, 210mm) }
#let whole = chart.paper == "Picture"

#set document(title: chart.title, date: datetime(year: year, month: month, day: day))
#set text(font: fonts, size: 9pt, fill: ink, lang: "en", region: "gb", ligatures: false)
#set par(leading: 0.55em, spacing: 0.8em)
#set page(
  width: width, height: if whole { auto } else { height },
  // The same width of chart on either paper keeps its stated scale true.
  margin: (x: (width - 262mm) / 2, top: 17mm, bottom: if whole { 12mm } else { 14mm }),
  header-ascent: 3mm,
  header: grid(
    columns: (1fr, auto), align: bottom, column-gutter: 8pt,
    text(size: 13pt, weight: "bold", fill: accent, typed(chart.title)),
    chart.tags.map(tag).join(h(5pt)),
  ),
  footer-descent: 3mm,
  footer: context text(size: 7.5pt, fill: muted, {
    (chart.running_title, chart.laboratory, chart.date).filter(part => part != "").map(typed).join(" · ")
    h(1fr)
    if not whole [Page #counter(page).display("1 of 1", both: true)]
  }),
)

#render(chart.body)
