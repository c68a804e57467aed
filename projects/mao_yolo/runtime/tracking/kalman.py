"""The Kalman filter of a track. Importing this loads `trackers`, which takes a second."""

from typing import Any

import numpy as np
from trackers.utils.state_representations import XYXYStateEstimator

_NOISE_FACTOR = 4


class SteadyEstimator(XYXYStateEstimator):
    """Trusts each box less than ByteTrack does, so that one box around two people does not turn a track."""

    def set_kf_covariances(
        self, measurement_noise: np.ndarray | None = None, *others: Any, **named: Any
    ) -> None:
        noise = None if measurement_noise is None else _NOISE_FACTOR * measurement_noise
        super().set_kf_covariances(noise, *others, **named)
