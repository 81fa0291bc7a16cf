// The marking grid. Everything arrives as JSON, so a name is never read as markup.
#let given = json(bytes(sys.inputs.grid))

#set document(title: given.title)
#set text(
  size: 9.5pt,
  lang: given.language,
  font: ("Libertinus Serif", "Noto Sans CJK KR", "NanumMyeongjo", "Malgun Gothic", "Apple SD Gothic Neo"),
)
#set page(paper: given.paper, flipped: true, margin: 14mm, numbering: "1 / 1")

#text(size: 14pt, strong(given.title)) #h(1em) #given.note

#for (labels, points, ..students) in given.tables {
  table(
    columns: labels.len(),
    stroke: 0.5pt + luma(190),
    align: (x, _) => if x < 2 { left } else { right },
    fill: (_, y) => if y > 1 and calc.even(y) { luma(243) },
    table.header(..labels.map(strong), ..points.map(emph)),
    ..students.flatten(),
  )
}
