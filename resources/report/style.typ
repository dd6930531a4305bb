// Colours and type, and the one way in which a string is set.

#let ink = rgb("#1b1f24")
#let accent = rgb("#17365d")
#let muted = rgb("#565e68")
#let rule = rgb("#c5cad1")
#let faint = rgb("#e6e9ed")
#let alert = rgb("#9c3d00")
#let hairline = 0.4pt + rule
#let small = 8.2pt
// The shipped Noto Sans has no minus sign; the last font is built into Typst.
#let fonts = (
  "Noto Sans", "Noto Sans Arabic", "Noto Sans Hebrew",
  (name: "DejaVu Sans Mono", covers: regex("−")),
)

#let starts-right-to-left = regex("^\P{L}*[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]")

// A string is never parsed as markup. A long run without spaces may break anywhere.
#let typed(string) = {
  show regex("[!-~]{24,}"): run => run.text.clusters().chunks(3).map(c => box(c.join())).join()
  // One of the report's own sentences stays left to right, even if it starts with such a name.
  let foreign = string.contains(starts-right-to-left) and not string.contains(regex("\p{Latin}"))
  if foreign { text(dir: rtl, string) } else { string }
}

// A whole paragraph by the user runs in the direction of its first letter.
#let own-words(string) = {
  set text(dir: rtl) if string.contains(starts-right-to-left)
  block(width: 100%, par(typed(string)))
}

#let space-above-heading = (18pt, 17pt, 14pt)

#let tag(string) = box(
  stroke: 0.7pt + alert, radius: 1.5pt, inset: (x: 4pt), outset: (y: 3pt),
  text(fill: alert, weight: "bold", size: small, upper(string)),
)
