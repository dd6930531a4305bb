"""What is wrong with a file or with the writing on it."""

from writerid_gui.notes.note import NoteKind

LITTLE_WRITING = NoteKind(
    "little_writing",
    "There is little writing (about {letters} letters). With less than a line, the true writer is "
    "often not ranked first.",
)
DOUBTFUL_MARKS = NoteKind(
    "doubtful_marks",
    "About {letters} letters' worth of marks that may be handwriting were left out.",
    advice="Look at “Doubtful marks” in Suitability, and put them back if they are the writer's.",
)
UNLIKE_HANDWRITING = NoteKind(
    "unlike_handwriting",
    "The marks in the chosen region look like print or a picture. They were all examined, since "
    "the examiner chose them.",
    advice="Check in Suitability that they are handwriting, and brush out what is not.",
)
COARSE = NoteKind(
    "coarse", "The image is coarse for this writing.", request="Rescan at 300 dpi if you can."
)
SHAKEN = NoteKind(
    "shaken",
    "The camera shook by about {pixels} pixels, which hides fine detail.",
    request="Ask for a scan, or for a photograph taken on a stand in good light.",
)
OUT_OF_FOCUS = NoteKind(
    "out_of_focus",
    "The writing is out of focus, or its ink has spread, which hides fine detail.",
    request="Ask for a scan of the original.",
)
THICK_STROKES = NoteKind(
    "thick_strokes",
    "The strokes are very thick for the size of the letters, which hides their shape.",
    request="Ask for known writing in a like pen.",
)
BROKEN_STROKES = NoteKind(
    "broken_strokes",
    "The strokes are often broken, by a skipping pen or a light copy.",
    request="Ask for a grey or colour scan of the original, or for known writing in a like pen.",
)
FADED_INK = NoteKind(
    "faded_ink",
    "The ink has faded so that little but the downstrokes can be read.",
    request="Ask for a finer scan of the original, or for known writing in a like pen.",
)
SYMBOL_CODED = NoteKind(
    "symbol_coded",
    "The scan was compressed by matching symbols (lossy JBIG2), which can replace a mark by "
    "another that looks like it. No single letter or digit on it can be relied on.",
    request="Ask for the original, or for a scan saved as TIFF or PNG.",
)
REPEATED_MARKS = NoteKind(
    "repeated_marks",
    "{marks} marks repeat others on the page pixel for pixel, which no pen does. A scanner's "
    "compression may have put one mark for another, or the writing may be pasted or typeset.",
    request="Ask for the original, or for a new scan of it saved as TIFF or PNG.",
)
