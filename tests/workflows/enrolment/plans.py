def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"x")


def writers(plan):
    return {entry.path.name: entry.writer for entry in plan.entries}
