import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.depression.scales import SCALES, band_of
from sottovoce.errors import SottovoceError


@pytest.mark.parametrize(
    ("scale", "total", "bdi"),
    [("bdi", 17, 17), ("phq9", 10, 18.4), ("phq8", 10, 18.4), ("phq9", 27, 63), ("sds_index", 53, 14)],
)
def test_links(scale, total, bdi):
    assert SCALES[scale].to_bdi(total) == pytest.approx(bdi)


@given(st.sampled_from(list(SCALES.values())), st.floats(0, 1))
def test_a_link_can_be_undone(scale, share):
    total = scale.lowest + share * (scale.highest - scale.lowest)
    assert scale.from_bdi(scale.to_bdi(total)) == pytest.approx(total, abs=1e-9)


@pytest.mark.parametrize(("scale", "total"), [("bdi", 64), ("bdi", -9), ("phq8", 25), ("sds_index", 0.5)])
def test_impossible_totals_are_refused(scale, total):
    with pytest.raises(SottovoceError, match="outside"):
        SCALES[scale].to_bdi(total)


def test_bands_follow_the_value_as_shown():
    names = [band_of(value).name for value in (0, 13.4, 13.6, 19, 20, 28, 29, 63)]
    assert names == ["minimal", "minimal", "mild", "mild", "moderate", "moderate", "severe", "severe"]


def test_plain_values_and_help_load_nothing_heavy():
    modules = "sottovoce.pipeline.depression_history, sottovoce.cli.train, sottovoce.cli.estimate"
    code = f"import sys, {modules}; print([name for name in ('torch', 'sklearn') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
