"""Heat maps laid over an image."""

import cv2
import numpy as np

from mao_yolo.core.drawing import grid
from mao_yolo.core.resampling import size_of


def heat_sheet(canvas: np.ndarray, maps: dict[str, np.ndarray]) -> np.ndarray:
    """Draw the canvas, and then each map over it. Colours span a map's own range, which its caption gives."""
    grey = cv2.cvtColor(cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    pictures, captions = [canvas], ["input"]
    for title, values in maps.items():
        low, high = np.quantile(values, [0.01, 0.99])
        shares = cv2.resize((values - low) / max(high - low, 1e-9), size_of(canvas)).clip(0, 1)
        colours = cv2.applyColorMap((shares * 255).astype(np.uint8), cv2.COLORMAP_INFERNO)
        pictures.append(cv2.addWeighted(colours, 0.65, grey, 0.35, 0))
        captions.append(f"{title}: {low:.3g} to {high:.3g}")
    return grid(pictures, max(1920 // canvas.shape[1], 1), captions)
