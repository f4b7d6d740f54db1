import pytest
import torch

from sottovoce.speakers.ivector import train_total_variability
from sottovoce.speakers.ubm import Ubm, train_ubm

CENTRES = torch.tensor([[-6.0, 0, 0, 0], [6, 0, 0, 0], [0, 8, 0, 0]])


def frames(generator, count, offset=0):
    return CENTRES[torch.arange(count) % 3] + offset + torch.randn(count, 4, generator=generator)


def test_the_ubm_explains_new_frames_as_well_as_the_mixture_that_made_them():
    generator = torch.Generator().manual_seed(0)
    learned, true = train_ubm(frames(generator, 6000), 8), Ubm(torch.full([3], 1 / 3), CENTRES, torch.ones(3, 4))
    new = frames(generator, 3000)
    found, best = (float(ubm.log_joint(new).logsumexp(dim=1).mean()) for ubm in (learned, true))
    assert found == pytest.approx(best, abs=0.03)
    assert float(learned.weights.sum()) == pytest.approx(1)


def test_statistics_add_up_and_constant_frames_do_no_harm():
    some = frames(torch.Generator().manual_seed(0), 300)
    ubm = train_ubm(some, 4)
    assert torch.allclose(ubm.statistics(some), ubm.statistics(some[:99]) + ubm.statistics(some[99:]), atol=1e-3)
    assert float(ubm.statistics(some)[:, 0].sum()) == pytest.approx(300)
    assert train_ubm(torch.zeros(50, 4), 4).statistics(some).isfinite().all()


def test_ivectors_tell_new_speakers_apart():
    generator = torch.Generator().manual_seed(0)
    offsets = 0.7 * torch.randn(60, 4, generator=generator)
    spoken = [frames(generator, 600, offset) for offset in offsets for _ in range(2)]
    ubm = train_ubm(torch.cat(spoken[:100]), 3)
    statistics = torch.stack([ubm.statistics(stretch) for stretch in spoken])
    vectors = train_total_variability(statistics[:100], 4).ivectors(statistics[100:])
    assert vectors.norm(dim=1).tolist() == pytest.approx([1] * 20, abs=1e-5)
    assert (vectors[::2] @ vectors[1::2].T).argmax(dim=1).tolist() == list(range(10))
