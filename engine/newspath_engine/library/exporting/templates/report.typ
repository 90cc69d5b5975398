// The report arrives as JSON. Typst shows a string as it is, and never reads it as markup.
#let report = json(bytes(sys.inputs.report))
#let (muted, alarm, rule) = (rgb("#63666e"), rgb("#9a3d16"), rgb("#dedad0"))
#let sans = ("Segoe UI", "Helvetica Neue", "Noto Sans", "Arial", "Libertinus Serif")
#let small(body, fill: muted) = text(font: sans, size: 8pt, fill: fill, body)
#let bars = (
  confirmed: 3pt + rgb("#22774a"),
  graph: 1.2pt + rgb("#2b5c9e"),
  claimed: (paint: alarm, thickness: 2pt, dash: "dotted"),
  guess: (paint: rgb("#a8621b"), thickness: 1.2pt, dash: "dashed"),
)

#set document(title: report.title)
#set page(paper: "a4", margin: 22mm, footer: context small[Newspath report #h(1fr) #counter(page).display()])
#set text(font: "Libertinus Serif", size: 11pt, fill: rgb("#22252a"), lang: "en")
#show heading: it => block(
  above: 20pt, below: 7pt, width: 100%, inset: (bottom: 5pt), stroke: (bottom: 0.6pt + rule), sticky: true,
  text(font: sans, size: 11pt, it.body),
)

#small[NEWSPATH REPORT · #report.made]
#block(above: 9pt, below: 10pt, par(leading: 0.55em, text(size: 23pt, weight: "bold", report.title)))
#small(report.credit)
#for warning in report.warnings { block(small(warning, fill: alarm)) }
#if report.has_map {
  let picture = image.with(bytes(sys.inputs.map), format: "svg")
  layout(room => {
    let natural = measure(picture())
    let share = calc.min(room.width / natural.width, 190mm / natural.height, 0.75)
    align(center, picture(width: natural.width * share))
  })
}

#if report.sections == () { small[There are no connections to report.] }
#for section in report.sections {
  heading(section.heading)
  block(sticky: true, small(section.note))
  for edge in section.edges {
    block(above: 10pt, inset: (left: 9pt, y: 2pt), stroke: (left: bars.at(section.kind)), {
      set block(spacing: 6pt)
      block(sticky: edge.quotes != ())[#strong(edge.statement) #h(3pt) #small(edge.standing + edge.marks)]
      for quote in edge.quotes {
        block({
          if quote.against { small(fill: alarm)[Against: ] }
          let words = if quote.text == "" { "No sentence is cited." } else { "“" + quote.text + "”" }
          text(size: 10pt, fill: rgb("#4a4d55"), words)
          small(" [" + str(quote.source) + "]")
        })
        if quote.note != "" { block(small("Note: " + quote.note)) }
      }
    })
  }
}

#if report.sources != () {
  heading[Sources]
  small(enum(..report.sources.map(source => source.name + " " + source.address)))
}
#if report.paragraphs != () {
  heading[The article]
  for paragraph in report.paragraphs { par(paragraph) }
}
