// Blank dictation sheets. All print keeps to the head and the foot, which ink/dictation_sheet.py
// leaves out of a scan.

#import "style.typ": *

#let data = json(bytes(sys.inputs.document))
#let sheets = data.body
#let (year, month, day) = data.date.split("-").map(int)
#let (width, height, mark) = (sheets.width * 1mm, sheets.height * 1mm, sheets.mark * 1mm)
#let ruling = 10mm

#set document(title: data.title, date: datetime(year: year, month: month, day: day))
#set text(font: fonts, size: 9pt, fill: ink, lang: "en", region: "gb", ligatures: false)
#set page(paper: if data.paper == "A4" { "a4" } else { "us-letter" }, margin: 0mm)

// One path, so that no seams show between the cells.
#let corner-mark(cells) = {
  let side = mark / cells.len()
  curve(fill: black, stroke: none, ..for (row, line) in cells.enumerate() {
    for (column, level) in line.enumerate() {
      let at(right, down) = ((column + right) * side, (row + down) * side)
      if level == 0 {
        (curve.move(at(0, 0)), curve.line(at(1, 0)), curve.line(at(1, 1)), curve.line(at(0, 1)), curve.close())
      }
    }
  })
}

// However long a typed name is, it stays on its one line.
#let one-line(body) = block(width: 100%, height: 5mm, clip: true, inset: (top: 1mm), box(width: 900mm, body))

#let field(label, value) = {
  block(width: 100%, below: 1mm, stroke: (bottom: 0.5pt + ink), inset: (top: 2mm), one-line(typed(value)))
  text(size: 7pt, fill: muted, label)
}

#let sheet(number) = block(width: width, height: height, {
  for (x, y, cells) in sheets.marks { place(dx: x * 1mm, dy: y * 1mm, corner-mark(cells)) }
  let between = width - 2 * mark - 12mm
  place(dx: mark + 6mm, block(width: between, grid(
    columns: (1fr, auto), row-gutter: 2mm,
    text(size: 13pt, weight: "bold", fill: accent, data.title),
    text(size: 11pt, weight: "bold")[Sheet #number of #sheets.count],
    grid.cell(colspan: 2, one-line(text(fill: muted, typed(data.laboratory)))),
  )))
  place(dy: 15mm, block(width: width, grid(
    columns: (3fr, 5fr, 3fr), column-gutter: 5mm, row-gutter: 1.5mm,
    field("Case", data.running_title), field("Writer", sheets.writer), field("Date and time", ""),
    field("Hand used", ""), field("Taken by", ""), field("Pen", ""),
  )))
  let (first, last) = (sheets.head * 1mm, height - sheets.foot * 1mm)
  place(dy: first - 2mm, line(length: 100%, stroke: 1pt + accent))
  place(dy: last + 2mm, line(length: 100%, stroke: 1pt + accent))
  for step in range(1, if sheets.ruled { int((last - first) / ruling) } else { 0 }) {
    place(dy: first + 4mm + step * ruling, line(length: 100%, stroke: 0.4pt + rule))
  }
  place(dx: mark + 6mm, dy: last + 4.5mm, block(width: between, {
    block(below: 4.5mm, text(size: 7.5pt, fill: muted)[Write only between the two heavy lines. Then sign below.])
    grid(columns: (1fr, 1fr), column-gutter: 5mm, field("Writer’s signature", ""), field("Witness’s signature", ""))
  }))
})

#for number in range(1, sheets.count + 1) {
  pagebreak(weak: true)
  place(center + horizon, align(top + left, sheet(number)))
}
