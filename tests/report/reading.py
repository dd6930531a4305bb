"""Reading a PDF back, as its recipient would."""

import pypdfium2


def page_texts(pdf):
    """Of a path or bytes, each on one line."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def text_of(pdf):
    return " ".join(page_texts(pdf))
