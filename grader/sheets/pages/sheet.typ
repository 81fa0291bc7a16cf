// A sheet or its worked solutions. Everything arrives as JSON, so a name is never read as markup.
#let sheet = json(bytes(sys.inputs.sheet))
#let (blue, green, grey, faint) = (rgb("#1d4ed8"), rgb("#166534"), luma(85), luma(190))

#set document(title: sheet.title)
#set text(
  size: 10.5pt,
  lang: sheet.language,
  font: (
    "Libertinus Serif", "New Computer Modern Math",
    "Noto Serif CJK KR", "Noto Sans CJK KR", "NanumMyeongjo", "Malgun Gothic", "Apple SD Gothic Neo",
  ),
)
#set par(leading: if sheet.language == "ko" { 0.85em } else { 0.7em }, spacing: 1em)
#set page(
  paper: sheet.paper,
  margin: (x: 18mm, top: 18mm, bottom: 20mm),
  // On every page, so that loose pages find their owner.
  footer: context {
    set text(size: 8.5pt, fill: grey)
    grid(columns: (1fr, auto), gutter: 1em, sheet.footer, counter(page).display("1 / 1", both: true))
  },
)
#set table(stroke: 0.5pt + faint, inset: (x: 7pt, y: 5pt))
#show figure.where(kind: table): it => block(breakable: false, it.body.body)
// A formula that is wider than its column shrinks, and does not run off the page.
#show math.equation.where(block: true): it => layout(room => {
  let width = measure(it).width
  if width <= room.width { block(width: 100%, it) } else {
    scale(room.width / width * 100%, reflow: true, block(width: width, it))
  }
})

#let markup(source) = eval(source, mode: "markup", scope: (horizontalrule: line(length: 100%)))
#let aside(words) = text(size: 0.9em, fill: grey, words)

#let letter(option, kind) = box(
  width: 1.25em, height: 1.25em,
  radius: if kind == "choice" { 50% } else { 1.5pt },
  stroke: 0.5pt + grey,
  fill: if option.right { green },
  align(center + horizon, text(
    size: 0.9em, top-edge: "bounds", bottom-edge: "bounds",
    fill: if option.right { white } else { black }, option.letter,
  )),
)

#let option(option, kind) = block(spacing: 1em, inset: (left: 1.9em), {
  box(place(bottom, dx: -1.9em, dy: 0.35em, letter(option, kind)))
  markup(option.text)
  if option.why != "" { block(above: 0.7em, aside(option.why)) }
})

#let piece = block.with(breakable: false, spacing: 1.2em, width: 100%)

#let part(part, sticky: false) = piece(sticky: sticky, inset: (left: if part.label == "" { 0em } else { 2.3em }), {
  box(width: 0pt, move(dx: -2.3em, box(width: 2.3em, text(fill: blue, strong(part.label)))))
  markup(part.prompt) + [ ] + aside(part.instruction)
  for each in part.options { option(each, part.kind) }
  if part.kind == "written" {
    if part.guide != "" {
      block(above: 0.8em, stroke: 0.6pt + green, inset: 6pt, radius: 2pt, markup(part.guide))
    }
    for _ in range(if sheet.solved { 0 } else { part.lines }) {
      block(width: 100%, height: 8mm, spacing: 0pt, stroke: (bottom: 0.5pt + faint))
    }
  } else if part.key != none {
    block(above: 0.8em, stroke: 0.6pt + green, inset: (x: 6pt, y: 4pt), radius: 2pt, strong(part.key))
  } else if part.options.len() == 0 {
    // Room to work, then the box for the answer.
    block(width: 100%, height: 19mm, above: 0pt, align(right + bottom, box(
      width: if part.kind == "vector" { 65mm } else { 40mm }, height: 8mm,
      stroke: 0.5pt + grey, radius: 2pt, inset: (x: 4pt),
      align(left + horizon, aside(part.label + " =")),
    )))
  }
})

// On a sheet a problem stays on one page if it can, and what is left of a page is room to work.
// Its pieces stick to each other for that, since measuring it would lay it out twice.
#let question(question) = {
  block(sticky: true, above: 2em, width: 100%, stroke: (bottom: 0.5pt + faint), inset: (bottom: 5pt), {
    heading(text(fill: blue, question.label) + h(0.6em) + question.title)
    place(right + bottom, aside(question.worth))
  })
  let (statement, parts) = (markup(question.statement), question.parts)
  let opening = piece.with(above: 1em, breakable: question.statement.len() > 1200)
  if question.figure == none {
    if question.statement != "" { opening(sticky: true, statement) }
  } else {
    let beside = if parts.len() <= (if sheet.solved { 2 } else { 3 }) { parts } else { parts.slice(0, 2) }
    beside = beside.slice(0, (beside + ((kind: "written"),)).position(each => each.kind == "written"))
    parts = parts.slice(beside.len())
    opening(sticky: parts.len() > 0 and not sheet.solved, grid(
      columns: (1fr, 60mm),
      gutter: 5mm,
      block(width: 100%, statement) + beside.map(part).join(),
      image(bytes(question.figure), format: "svg"),
    ))
  }
  for (place, each) in parts.enumerate(start: 1) {
    part(each, sticky: place < parts.len() and not sheet.solved)
  }
  if question.solution != none {
    block(width: 100%, stroke: (left: 1.5pt + green), inset: (left: 9pt, y: 3pt), {
      block(sticky: true, below: 0.8em, aside(strong(sheet.working)))
      markup(question.solution)
    })
  }
}

#show heading: set text(size: 11.5pt)
#aside(sheet.course)
#block(above: 0.8em, below: 1.1em, text(size: 18pt, strong(sheet.title)))
#grid(
  columns: (1fr, auto, auto),
  gutter: 2em,
  ..sheet.fields.map(((label, value)) => {
    aside(label) + h(0.6em)
    if value == "" { box(width: 60mm, stroke: (bottom: 0.5pt + grey)) } else { strong(value) }
  }),
)
#if sheet.instructions != "" or sheet.notes.len() > 0 {
  block(width: 100%, fill: luma(245), inset: 8pt, radius: 2pt, {
    set text(size: 9.5pt)
    show regex("[!-~]+/[!-~]+"): box  // 3/sqrt(2) stays on one line
    if sheet.instructions != "" { block(markup(sheet.instructions)) }
    sheet.notes.join([ ])
    if sheet.example != "" { block(above: 0.8em, raw(sheet.example)) }
  })
}

#for each in sheet.questions { question(each) }
