from pathlib import Path

import numpy as np
import reportlab

from sigdesk.formats.paper import darkness
from sigdesk.synthesis import practice_signer
from sigdesk.training.pages_patches import COLUMNS, ROWS, Stock, patch, typeset


def test_patches_mix_print_with_handwriting_and_label_only_the_latter():
    rng = np.random.default_rng(0)
    lines = [typeset(Path(reportlab.__file__).parent / "fonts" / "Vera.ttf", rng)]
    signature = darkness(practice_signer(1).scan(0).pixels)
    signed, unsigned = (
        np.array([patch(Stock([each], lines, []), rng) for _ in range(20)])
        for each in (signature, 0 * signature)
    )
    assert signed.shape == (20, 2, ROWS, COLUMNS)
    assert signed[:, 0][signed[:, 1] > 0].mean() > 0.3
    assert unsigned[:, 0].max() > 0.9 and not unsigned[:, 1].any()
