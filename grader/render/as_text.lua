-- CommonMark reads `<b>` as a tag even with raw HTML off. In a question it is text.
function RawInline(raw)
  return pandoc.Str(raw.text)
end

function RawBlock(raw)
  return pandoc.Para(pandoc.Str(raw.text))
end
