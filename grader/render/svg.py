"""Saving figures as SVG, with each text measured and outlined once for all of them."""

import io
from functools import lru_cache
from typing import Any

from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

_POINTS_PER_INCH = 72
_UNITS_PER_EM = 1000  # an outline's coordinates are whole numbers of these
_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_measure = lru_cache(4096)(text_to_path.get_text_width_height_descent)


@lru_cache(4096)
def _outline(text: str, font: FontProperties, is_maths: bool) -> str:
    """A text's outline as SVG path data."""
    vertices, codes = text_to_path.get_text_path(font, text, is_maths)
    scale = _UNITS_PER_EM / text_to_path.FONT_SCALE
    return "".join(
        _COMMANDS[code] + " ".join(str(round(x * scale)) for x in points)
        if code in _COMMANDS
        else "z"
        for points, code in Path(vertices, codes).iter_segments(simplify=False)
    )


class _Renderer(RendererSVG):
    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _measure(s, prop.copy(), ismath)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if gc.get_clip_rectangle() or gc.get_clip_path()[0] or not s.strip():
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)  # type: ignore[no-untyped-call]
            return
        scale, colour = prop.get_size_in_points() / _UNITS_PER_EM, gc.get_rgb()
        self.writer.element(  # type: ignore[no-untyped-call]
            "path",
            attrib={"aria-label": s},
            d=_outline(s, prop.copy(), ismath),
            fill=to_hex(colour),
            opacity=f"{colour[3]:g}",
            transform=f"translate({x:.2f} {y:.2f}) rotate({-angle:g}) scale({scale:g} {-scale:g})",
        )

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Write no group around each artist, since nothing refers to them."""

    def close_group(self, s: str) -> None:
        pass


def to_svg(figure: Figure) -> bytes:
    """The picture that `savefig` would write, with the same bytes on every run."""
    text, dpi, (width, height) = io.StringIO(), figure.dpi, figure.get_size_inches()
    figure.dpi = _POINTS_PER_INCH
    size = width * _POINTS_PER_INCH, height * _POINTS_PER_INCH
    no_metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    svg = _Renderer(*size, text, image_dpi=dpi, metadata=no_metadata)  # type: ignore[no-untyped-call]
    renderer: Any = MixedModeRenderer(figure, width, height, dpi, svg)  # type: ignore[no-untyped-call]
    figure.draw(renderer)
    renderer.finalize()
    return text.getvalue().encode()
