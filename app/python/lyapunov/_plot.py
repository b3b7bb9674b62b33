"""Fields and curves in Matplotlib, which only this file needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

try:
    from matplotlib import cm, colors, patches, pyplot, transforms
except ModuleNotFoundError as error:
    raise ImportError("plot() needs Matplotlib; without it, save() to a .svg draws a figure") from error


def plot_field(ax: Any, picture: NDArray[np.uint8], figure: _core.Figure) -> Any:
    if ax is None:
        _, ax = pyplot.subplots(layout="constrained")
    origin, right, top = np.array(figure.corners)
    image = ax.imshow(picture, extent=(origin[0], right[0], origin[1], top[1]), aspect="auto")
    if any(figure.has_range) and (right[1] != origin[1] or top[0] != origin[0]):
        image.set_extent((0, 1, 0, 1))
        slant = transforms.Affine2D.from_values(*(right - origin), *(top - origin), *origin)
        image.set_transform(slant + ax.transData)
        corners = np.array([origin, right, top, right + top - origin])
        ax.set_xlim(corners[:, 0].min(), corners[:, 0].max())
        ax.set_ylim(corners[:, 1].min(), corners[:, 1].max())
    # A label is text, whatever dollar signs it has.
    ax.set_xlabel(figure.across_label, parse_math=False)
    ax.set_ylabel(figure.up_label, parse_math=False)
    ax.set_title(figure.title, parse_math=False, wrap=True, fontsize="medium")
    for axis, has_range in zip((ax.xaxis, ax.yaxis), figure.has_range, strict=True):
        axis.set_visible(has_range)
    if not any(figure.has_range):
        ax.set_box_aspect(picture.shape[0] / picture.shape[1])

    if figure.legend:
        swatches = [
            patches.Patch(facecolor=np.array(colour) / 255, edgecolor="black", linewidth=0.5, label=label)
            for label, colour in figure.legend
        ]
        ax.legend(
            handles=swatches,
            title=figure.value_label,
            loc="center left",
            bbox_to_anchor=(1, 0.5),
            ncols=2,
            frameon=False,
            fontsize="small",
        )
    else:
        ramp = colors.ListedColormap(np.array(figure.bar) / 255)
        # The bar's pointed ends have the colours of the infinities.
        under, over = np.array(figure.infinities) / 255
        ramp.set_extremes(under=under, over=over)
        ends = "both" if figure.bar_ends[0] < 0 else "max"
        bar = ax.figure.colorbar(
            cm.ScalarMappable(colors.Normalize(*figure.bar_ends), ramp), ax=ax, extend=ends
        )
        bar.set_label(figure.value_label, parse_math=False)
    return ax


def plot_curve(
    ax: Any,
    across: NDArray[np.float64],
    exponents: list[NDArray[np.float64]],
    axis: str,
    settings: dict[str, Any],
) -> Any:
    if ax is None:
        _, ax = pyplot.subplots(layout="constrained")
    for rank, values in enumerate(exponents, 1):
        ax.plot(across, values, linewidth=0.8, label=f"λ{rank}")
    ax.axhline(0, color="grey", linewidth=0.5)
    ax.margins(x=0)
    ax.set_xlabel(settings.get("xlabel", axis), parse_math=False)
    ax.set_ylabel(settings.get("ylabel", f"λ ({settings.get('unit', 'bits')})"), parse_math=False)
    ax.set_title(settings.get("title", ""), parse_math=False, wrap=True, fontsize="medium")
    if len(exponents) > 1:
        ax.legend(frameon=False)
    return ax
