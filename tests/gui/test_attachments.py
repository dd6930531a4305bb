import struct

from PySide6.QtCore import QMimeData

from writerid_gui.gui.widgets.attachments import has_attachments, save_attachments

FORMAT = 'application/x-qt-windows-mime;value="{}"'


def as_outlook_drags(files):
    data = QMimeData()
    names = (struct.pack("<72x520s", name.encode("utf-16-le")) for name, _ in files)
    data.setData(
        FORMAT.format("FileGroupDescriptorW"), struct.pack("<I", len(files)) + b"".join(names)
    )
    for index, (_, content) in enumerate(files):
        data.setData(f"{FORMAT.format('FileContents')};index={index}", content)
    return data


def test_attachments_keep_their_names_and_stay_in_the_scratch_folder(qapp, tmp_path):
    files = [("письмо.pdf", b"1"), ("письмо.pdf", b"2"), ("..\\..\\a:b.png", b"3"), ("..", b"4")]
    data = as_outlook_drags(files)
    assert has_attachments(data) and not has_attachments(QMimeData())
    paths = save_attachments(data, tmp_path)
    assert [path.read_bytes() for path in paths] == [b"1", b"2", b"3", b"4"]
    assert [path.name for path in paths[:3]] == ["письмо.pdf", "письмо.pdf", "a_b.png"]
    assert all(path.parent.parent == tmp_path for path in paths)
