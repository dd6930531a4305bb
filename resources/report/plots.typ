// Charts. Their points arrive scaled to the unit square, with the origin at the bottom left.

#import "style.typ": *

#let pen(series) = (
  paint: rgb(..series.colour), thickness: 1.2pt, join: "round",
  dash: if series.dashed { "densely-dashed" } else { "solid" },
)

#let plot(node) = layout(space => block(breakable: false, {
  set text(size: 8pt)
  let (gutter, height) = (30pt, 46mm)
  let width = space.width - gutter - 8pt
  let at((x, y)) = (x * width, (1 - y) * height)
  block(below: 8pt, text(weight: "bold", size: 8.5pt, node.title))
  block(height: height + 24pt, below: 5pt, pad(left: gutter, box(width: width, height: height, {
    for (x, label) in node.x.ticks {
      place(line(start: at((x, 0)), end: at((x, 1)), stroke: 0.4pt + faint))
      place(dx: x * width - 20pt, dy: height + 4pt, box(width: 40pt, align(center, label)))
    }
    for (y, label) in node.y.ticks {
      place(line(start: at((0, y)), end: at((1, y)), stroke: 0.4pt + faint))
      place(dx: -33pt, dy: (1 - y) * height - 2.7pt, box(width: 30pt, align(right, label)))
    }
    place(rect(width: width, height: height, stroke: hairline))
    for series in node.series {
      let (first, ..rest) = series.points.map(at)
      place(curve(stroke: pen(series), curve.move(first), ..rest.map(curve.line)))
    }
    if node.mark != none {
      let (x, y) = at(node.mark)
      place(dx: x - 2.2pt, dy: y - 2.2pt, circle(radius: 2.2pt, fill: white, stroke: 1pt + ink))
    }
    set text(fill: muted)
    place(dy: height + 15pt, box(width: width, align(center, node.x.label)))
    place(dx: -gutter, rotate(-90deg, reflow: true, box(width: height, align(center, node.y.label))))
  })))
  let keys = node.series.filter(series => series.label != "").map(series => box({
    box(baseline: -2.5pt, line(length: 12pt, stroke: pen(series)))
    h(3pt)
    series.label
  }))
  if node.mark != none {
    keys.push(box(box(circle(radius: 2.2pt, stroke: 1pt + ink)) + h(3pt) + node.mark_label))
  }
  pad(left: gutter, keys.join(h(8pt, weak: true)))
}))

// Two histograms about one axis, under a small map of the block that they come from.
#let histograms(node) = layout(space => block(breakable: false, {
  set text(size: 8pt)
  let half = 6.5mm
  let cell = 9pt / node.level
  let key = grid(
    columns: (cell,) * node.level, rows: (cell,) * node.level, stroke: 0.3pt + muted,
    fill: (x, y) => if (y, x) == (node.row, node.column) { muted },
  )
  block(below: 3pt, grid(columns: 2, column-gutter: 4pt, align: horizon, key, node.caption))
  box(width: space.width, height: 2 * half, stroke: hairline, {
    for (bins, sign, colour) in ((node.upper, -1, accent), (node.lower, 1, rgb("#8a929c"))) {
      let step = space.width / bins.len()
      let tops = bins.enumerate().map(((bin, share)) => {
        let y = half + sign * share * half
        (curve.line((bin * step, y)), curve.line(((bin + 1) * step, y)))
      })
      place(curve(
        fill: colour, curve.move((0pt, half)), ..tops.flatten(), curve.line((space.width, half)),
      ))
    }
  })
}))

#let bar(node) = box(width: 100%, height: 5pt, {
  place(dx: node.start * 100%, rect(width: (node.end - node.start) * 100%, height: 5pt, fill: accent))
  place(dx: node.zero * 100%, dy: -2pt, line(angle: 90deg, length: 9pt, stroke: 0.4pt + muted))
})

#let colour-key(node) = align(center, text(size: small, grid(
  columns: 3, column-gutter: 6pt, align: horizon,
  node.low,
  stack(dir: ltr, ..node.colours.map(c => rect(width: 4mm, height: 6pt, fill: rgb(..c)))),
  node.high,
)))
