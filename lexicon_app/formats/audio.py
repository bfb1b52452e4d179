"""Recordings in whatever format a recorder, a phone or a camera saves, decoded by FFmpeg through PyAV."""

import io
import wave
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon_app.formats.documents import FormatError

if TYPE_CHECKING:
    from av import AudioStream

EXTENSIONS = (
    *(".wav", ".bwf", ".w64", ".flac", ".aif", ".aiff", ".caf", ".mp3", ".m4a", ".aac"),
    *(".ogg", ".oga", ".opus", ".amr", ".wma", ".mp4", ".m4v", ".mov", ".3gp", ".3gpp"),
    *(".webm", ".mkv", ".avi", ".wmv", ".mpg", ".mpeg", ".mts"),
)
# FFmpeg also reads playlists, which name other files and addresses.
_CONTAINERS = "wav,w64,flac,aiff,caf,mp3,aac,ogg,amr,asf,mov,matroska,avi,mpeg,mpegts"
_UNINDEXED = ("mp3", "aac", "amr")  # FFmpeg only guesses their length, from the first bit rate
_RUN_UP = 1.0  # seconds; a compressed frame leans on those before it
_MICROSECONDS = 1_000_000

Samples = NDArray[np.float32]  # a row for each moment and a column for each channel
Span = tuple[int, int]  # in milliseconds


class Sound(NamedTuple):
    rate: int
    blocks: Iterator[Samples]


def duration_ms(name: str, file: Any) -> int:
    """Only the beginning is decoded."""
    size = file.seek(0, io.SEEK_END)
    with _opened(name, file) as stream:
        container = stream.container
        packets = (packet for packet in container.demux(stream) if packet.size)  # type: ignore[attr-defined]
        if not (first := next((frame for packet in packets for frame in packet.decode()), None)):
            raise FormatError(name, "this recording has no sound in it")
        if stream.duration and stream.time_base and container.format.name not in _UNINDEXED:
            end = float(((stream.start_time or 0) + stream.duration) * stream.time_base)
        else:
            ends = (
                float((packet.pts + (packet.duration or 0)) * packet.time_base)
                for packet in packets
                if packet.pts is not None
            )
            end = max(ends, default=(first.time or 0) + first.samples / first.sample_rate)
        if stream.codec_context.name.startswith("pcm_") and stream.bit_rate:  # it may have been cut off
            end = min(end, _origin(stream) + 8 * size / stream.bit_rate)
        return max(round(1000 * (end - _origin(stream))), 1)


def mono_wav(name: str, file: Any, span_ms: Span, highest_rate: int, silent: Sequence[Span] = ()) -> bytes:
    """16-bit, which every phone plays. A float recording that is louder than that is turned down."""
    with decoded(name, file, span_ms, highest_rate, silent) as (rate, blocks):
        samples = [block.mean(axis=1, keepdims=True) for block in blocks]
    if not samples:
        raise FormatError(name, "the recording is damaged here", f"{span_ms[0] // 1000} s")
    buffer = io.BytesIO()
    write_wav(buffer, rate, samples, peak(samples))
    return buffer.getvalue()


def mp3(wav: bytes) -> bytes:
    """Small enough to carry a whole dictionary's words, and played by every phone."""
    import av

    buffer = io.BytesIO()
    with _opened("word.wav", io.BytesIO(wav)) as source, av.open(buffer, "w", "mp3") as container:
        stream = container.add_stream("mp3", rate=32_000, layout="mono", bit_rate=48_000)
        for frame in chain(_frames(source), [None]):
            container.mux(stream.encode(frame))
    return buffer.getvalue()


def peak(blocks: Iterable[Samples]) -> float:
    return max((float(np.abs(block).max()) for block in blocks), default=0.0)


def write_wav(file: Any, rate: int, blocks: Iterable[Samples], loudest: float) -> None:
    remaining = iter(blocks)
    first = next(remaining, np.zeros((0, 1), np.float32))
    with wave.open(file, "wb") as written:
        written.setparams((first.shape[1], 2, rate, 0, "NONE", ""))
        for block in chain([first], remaining):
            written.writeframesraw(np.rint(block * (32767 / max(loudest, 1))).astype(np.int16).tobytes())


@contextmanager
def decoded(
    name: str, file: Any, span_ms: Span, highest_rate: int, silent: Sequence[Span] = ()
) -> Iterator[Sound]:
    with _opened(name, file) as stream:
        rate = min(stream.rate, highest_rate)
        first, last = (time * rate // 1000 for time in span_ms)
        if (earlier := span_ms[0] / 1000 - _RUN_UP) > 0:
            stream.container.seek(round((_origin(stream) + earlier) * _MICROSECONDS))  # type: ignore[attr-defined]
        edges = np.array(silent, np.int64).reshape(-1, 2) * rate // 1000
        yield Sound(rate, _silenced(_between(_resampled(stream, rate), first, last), first, edges))


def _silenced(blocks: Iterator[Samples], start: int, edges: NDArray[np.int64]) -> Iterator[Samples]:
    for block in blocks:
        for first, last in edges[(edges[:, 0] < start + len(block)) & (edges[:, 1] > start)] - start:
            block[max(first, 0) : last] = 0
        start += len(block)
        yield block


def _between(blocks: Iterator[tuple[int, Samples]], first: int, last: int) -> Iterator[Samples]:
    """A film's sound may begin after its picture, so silence stands for what comes before it."""
    for number, (start, block) in enumerate(blocks):
        if number == 0 and start > first:
            yield np.zeros((min(start, last) - first, block.shape[1]), np.float32)
        if start >= last:
            return
        if len(part := block[max(first - start, 0) : last - start]):
            yield np.nan_to_num(part, posinf=0, neginf=0)


def _resampled(stream: "AudioStream", rate: int) -> Iterator[tuple[int, Samples]]:
    """Each block after the number of its first sample."""
    from av import AudioResampler

    frames = _frames(stream)
    if not (first := next(frames, None)):
        return
    start = round(((first.time or 0) - _origin(stream)) * rate)
    layout, resampler, form = first.layout, None, None
    for frame in chain([first], frames, [None]):
        # Files that were joined end to end can change their rate or channels.
        if frame and form != (form := (frame.format.name, frame.layout.name, frame.sample_rate)):
            resampler = AudioResampler("flt", layout, rate)
        for done in resampler.resample(frame) if resampler else []:
            yield start, done.to_ndarray().reshape(done.samples, -1)  # type: ignore[misc]
            start += done.samples


def _frames(stream: "AudioStream") -> Iterator[Any]:
    """A damaged packet is passed over, as players do. The first after a seek often looks like one."""
    from av import InvalidDataError

    for packet in stream.container.demux(stream):  # type: ignore[attr-defined]
        with suppress(InvalidDataError):
            yield from packet.decode()


def _origin(stream: "AudioStream") -> float:
    """The time at which a player would start, in seconds."""
    return (stream.container.start_time or 0) / _MICROSECONDS  # type: ignore[attr-defined]


@contextmanager
def _opened(name: str, file: Any) -> Iterator["AudioStream"]:
    import av  # slow to load, and most commands play nothing

    if not file.seek(0, io.SEEK_END):
        raise FormatError(name, "the file is empty")
    file.seek(0)
    # Without its name, which FFmpeg would take as a hint that the stored file cannot give.
    content: Any = SimpleNamespace(read=file.read, seek=file.seek, tell=file.tell)
    options = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "none"}
    try:
        with av.open(content, "r", container_options=options, metadata_errors="ignore") as container:
            streams = [stream for stream in container.streams.audio if stream.codec_context and stream.rate]
            if not streams:
                raise FormatError(name, "this recording has no sound in it")
            yield streams[0]
    except av.FFmpegError:
        raise FormatError(name, "this is not an audio or video recording, or it is damaged") from None
