// How each kind of block in writerid_gui/report/blocks.py is set.

#import "style.typ": *
#import "plots.typ"

// A number is a share of the free width, and none fits the content.
#let tracks(widths) = widths.map(width => if width == none { auto } else { width * 1fr })

#let styles = (
  strong: string => block(sticky: true, strong(typed(string))),
  note: string => par(text(size: small, fill: muted, typed(string))),
  key: string => block(sticky: true, par(text(size: small, fill: muted, typed(string)))),
  warning: string => par(text(fill: alert, typed(string))),
  own: own-words,
)

#let panels = (
  examiner: (stroke: (left: 2pt + accent), inset: (left: 9pt, y: 2pt), above: 11pt, below: 11pt),
  warning: (stroke: (left: 2pt + alert), fill: rgb("#fcf3ea"), inset: 9pt),
)

#let picture(node) = layout(space => {
  let width = calc.min(space.width * node.share, node.max_height * 1mm * node.aspect)
  let size = (width: width, height: width / node.aspect)
  block(..size, {
    image(bytes(node.svg), format: "svg", alt: node.alt, ..size)
    if node.framed { place(top + left, rect(stroke: hairline, ..size)) }
  })
})

#let signature(node) = block(breakable: false, {
  v(6pt)
  strong(node.role)
  for (label, value, room) in (("Name", node.name, 6mm), ("Signature and date", "", 12mm)) {
    block(above: 0pt, below: 2.5pt, width: 100%, stroke: (bottom: 0.5pt + ink), inset: (bottom: 3pt),
      grid(columns: 2, box(height: room), align(bottom, typed(value))))
    block(above: 0pt, below: 0pt, text(size: small, fill: muted, label))
  }
})

#let render(node) = {
  if type(node) == str { return typed(node) }
  if type(node) == array {
    return node.map(part => if type(part) == str { par(typed(part)) } else { render(part) }).join()
  }
  let kind = node.type
  if kind == "Heading" {
    if node.new_page { pagebreak(weak: true) }
    heading(level: node.level, typed(node.text), ..if not node.numbered {
      (numbering: none, outlined: false)
    })
  } else if kind == "Text" {
    styles.at(node.style)(node.text)
  } else if kind == "Digest" {
    text(font: "DejaVu Sans Mono", size: small, node.hexadecimal)
  } else if kind == "Bullets" {
    list(..node.items.map(typed))
  } else if kind == "Facts" {
    let cells = node.rows.map(((label, value)) => (text(fill: muted, typed(label)), render(value)))
    block(text(size: 9pt, grid(
      columns: if node.paired { (19mm, 1fr) * 2 } else { (33mm, 1fr) },
      column-gutter: 8pt, row-gutter: 6.5pt, ..cells.flatten(),
    )))
  } else if kind == "Table" {
    block(breakable: node.rows.len() > 10 or not node.headed, text(size: 9pt, table(
      columns: tracks(node.columns.map(column => column.width)),
      align: node.columns.map(column => (if node.headed { horizon } else { top }) + if column.numeric { right } else { left }),
      stroke: (_, row) => (bottom: if row == 0 and node.headed { 0.7pt + accent } else { hairline }),
      inset: (x: 5pt, y: 4.5pt),
      ..if node.headed { (table.header(..node.columns.map(column => table.cell(
        align: bottom + if column.numeric { right } else { left },
        text(size: 8.5pt, weight: "bold", fill: accent, typed(column.title)),
      ))),) },
      ..node.rows.map(row => row.map(cell => table.cell(breakable: not node.headed, render(cell)))).flatten(),
    )))
  } else if kind == "Grid" {
    grid(
      columns: tracks(node.widths), column-gutter: node.gap * 1mm, row-gutter: node.gap * 1mm,
      inset: (x, _) => if x == 0 { (left: 0pt, rest: node.pad * 1mm) } else { 0pt },
      ..node.cells.map(render),
    )
  } else if kind == "Strips" {
    block(text(size: 8.5pt, grid(
      columns: 1fr,
      stroke: (_, row) => (bottom: if row == 0 { 0.7pt + accent } else { hairline }),
      grid.header(grid.cell(inset: (bottom: 4pt), render(node.head))),
      ..node.rows.map(row => grid.cell(breakable: false, render(row))),
    )))
  } else if kind == "Callout" {
    block(width: 100%, ..panels.at(node.style), {
      set par(spacing: 0.8em)
      render(node.body)
    })
  } else if kind == "Together" {
    // Inside a block, a first heading would lose the space above it.
    let first = node.body.first()
    let headed = type(first) == dictionary and first.type == "Heading"
    let above = if headed { space-above-heading.at(first.level - 1) } else { auto }
    block(breakable: false, width: 100%, above: above, render(node.body))
  } else if kind == "Figure" {
    block(breakable: false, width: 100%, {
      block(below: 4.5pt, render(node.body))
      text(size: small, fill: muted, render(node.caption))
    })
  } else {
    (
      Picture: picture, SignatureLine: signature, Plot: plots.plot, Histograms: plots.histograms,
      Bar: plots.bar, ColourKey: plots.colour-key,
    ).at(kind)(node)
  }
}
