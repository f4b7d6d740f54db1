"""Keep expression: hear what is said frame by frame, and say it again in an artificial voice.

The input reaches the output only as the network's narrow code, a smoothed pitch contour and one overall level.
"""

from functools import cache

import numpy as np
import torch
from safetensors.torch import load_file
from scipy import fft
from torch import Tensor

from sottovoce.audio.timeline import FRAME
from sottovoce.locations import resource
from sottovoce.methods.expressive_network import FLOOR, LAYERS, VoiceNetwork
from sottovoce.speakers.voices import Voice
from sottovoce.speech.content import ContentEncoder
from sottovoce.speech.intonation import intonation
from sottovoce.speech.loudness import standard_gain
from sottovoce.speech.pitch import track_pitch
from sottovoce.speech.vocoder import POINT_HERTZ, POINTS, interpolation, synthesize

_SHARPENING = 1.2
_VOICING_BIAS = 0.5  # doubtful frames are understood better voiced, though they sound cleaner as breath
_HUSH = 12.0  # what is left of a pause tells of the room, and so of the speaker


class Expressive:
    def __init__(self, encoder: ContentEncoder, network: VoiceNetwork) -> None:
        self._encoder, self._network = encoder, network

    @torch.inference_mode()
    def convert(self, samples: np.ndarray, voice: Voice) -> np.ndarray:
        gain, device = standard_gain(samples), self._network.mean.device
        heard = np.pad(samples * gain, (0, -len(samples) % FRAME + FRAME))
        features = self._encoder(torch.from_numpy(heard)[None].to(device))[0]
        code = self._network.listen(self._network.centre(features)[None])
        controls = self._network.speak(code, torch.tensor([voice.weights], device=device))[0]
        hertz = voice.hertz * np.exp(intonation(track_pitch(heard).hertz))
        return voiced(controls, hertz, voice.formants).cpu().numpy()[: len(samples)] / gain


def load(device: torch.device) -> Expressive:
    network = VoiceNetwork()
    network.load_state_dict(load_file(resource("weights", "expressive.safetensors")))
    return Expressive(ContentEncoder(LAYERS, device), network.to(device).eval())


def voiced(controls: Tensor, hertz: np.ndarray, formants: float = 1.0) -> Tensor:
    """The network's (steps, 82) controls as samples."""
    envelope = controls[:, :POINTS] @ torch.from_numpy(_shaping(formants)).to(controls.device)
    above_floor = (controls[:, :POINTS] - torch.from_numpy(FLOOR).to(controls.device)).logsumexp(dim=1) - np.log(POINTS)
    envelope = envelope - _HUSH * torch.sigmoid(2 * (2 - above_floor))[:, None]  # what is nearly silent becomes so
    voicing = torch.sigmoid(3 * (controls[:, POINTS + 1] + _VOICING_BIAS))
    return synthesize(envelope, controls[:, POINTS], voicing, hertz)


@cache
def _shaping(formants: float) -> np.ndarray:
    """Sharpens an envelope's peaks, which regression blurs, and scales its frequencies: (80, 80)."""
    lift = np.interp(np.arange(POINTS), [2, 6], [1, _SHARPENING]).astype(np.float32)
    sharpen = fft.idct(fft.dct(np.eye(POINTS, dtype=np.float32)) * lift)
    return sharpen @ interpolation(POINT_HERTZ, POINT_HERTZ / formants)
