"""Saving figures as SVG, with each label measured and outlined once for all of them."""

import io
from functools import lru_cache
from typing import Any

from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.textpath import TextToPath, text_to_path

_POINTS_PER_INCH = 72
_measure = lru_cache(4096)(text_to_path.get_text_width_height_descent)
_outline = lru_cache(4096)(text_to_path.get_glyphs_with_font)


class _RememberedText(TextToPath):
    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return _measure(s, prop.copy(), ismath)

    def get_glyphs_with_font(
        self, font: Any, s: str, glyph_map: Any = (), *_only_new: Any, **options: Any
    ) -> Any:
        del options["return_new_glyphs_only"]  # which the SVG renderer always asks for
        places, glyphs, boxes = _outline(font, s, **options)
        return places, {name: glyphs[name] for name in glyphs if name not in glyph_map}, boxes


def to_svg(figure: Figure) -> bytes:
    """What `savefig` would write, without a date."""
    text, dpi, (width, height) = io.StringIO(), figure.dpi, figure.get_size_inches()
    figure.dpi = _POINTS_PER_INCH
    size = width * _POINTS_PER_INCH, height * _POINTS_PER_INCH
    svg: Any = RendererSVG(*size, text, image_dpi=dpi, metadata={"Date": None, "Creator": None})  # type: ignore[no-untyped-call]
    svg._text2path = _RememberedText()  # were matplotlib to rename this, it would only be slower
    renderer: Any = MixedModeRenderer(figure, width, height, dpi, svg)  # type: ignore[no-untyped-call]
    figure.draw(renderer)
    renderer.finalize()
    return text.getvalue().encode()
