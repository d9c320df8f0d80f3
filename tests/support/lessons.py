"""A lesson with every kind of block, and the media that it needs."""

import av
import numpy as np

SAMPLE = """\
title: A <sample>
summary: Every kind of block.
related: [gradient-descent]
sections:
  - title: Watch
    blocks:
      - text: |
          Half is $\\frac12$. <b>Raw</b>

          ![A dot](figures/dot.svg)
      - video: clip.webm
        title: Fading in
        transcript: clip.vtt
      - mission: Watch the clip.
        id: watch
        xp: 5
  - title: Try
    blocks:
      - question: Which is larger?
        id: larger
        choices:
          - {wrong: 1.10, why: Too small.}
          - right: 1.2
        explanation: SECRET tenths come first.
      - cell: |
          count = 1
          print("count is", count)
        id: count
        limits: {seconds: 0.2}
      - mission: Make it two.
        id: two
        prints: count is 2
        replace: ["= 1", "= 2"]
      - widget: gradient-descent
        options: {start: -3}
      - mission: Take a step.
        id: step
        goal: update
      - problem: svm-hinge-loss
      - boss: The Gnome
        id: gnome
        hearts: 2
        badge: Gnome Slayer
        recap: SECRET recap.
        questions:
          - question: First?
            choices: [{right: A}, {wrong: B}, {wrong: C}]
            explanation: SECRET first.
          - question: SECRET second?
            choices: [{wrong: A}, {right: B}]
            explanation: SECRET second.
"""

TRANSCRIPT = """\
WEBVTT

NOTE Not a cue.

00:00.000 --> 00:01.500
It starts <i>dark</i> &amp; still.

grey
00:01.500 --> 00:03.000
Then it turns grey (slowly),
and waits.

00:03.000 --> 00:04.000
The dark is gone: 1 &lt; 2, &amp;lt;.
"""


def write_clip(path, seconds=4, rate=5):
    with av.open(path, "w") as clip:
        stream = clip.add_stream("libvpx", rate=rate, width=64, height=36)
        for index in range(seconds * rate):
            pixels = np.full((36, 64, 3), 255 * index // (seconds * rate), np.uint8)
            clip.mux(stream.encode(av.VideoFrame.from_ndarray(pixels)))
        clip.mux(stream.encode())


def write_sample(folder, text=SAMPLE):
    (folder / "figures").mkdir(parents=True)
    (folder / "figures/dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    (folder / "clip.vtt").write_text(TRANSCRIPT)
    write_clip(folder / "clip.webm")
    (folder / "sample.yaml").write_text(text)
    return folder / "sample.yaml"
