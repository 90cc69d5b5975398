"""Takes the modules that importing torch loads. PyInstaller's own hook takes every one, tests and all."""

from PyInstaller import isolated  # type: ignore[import-untyped]
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs  # type: ignore[import-untyped]


@isolated.decorate
def _loaded() -> list[str]:
    import sys

    __import__("torch")
    return [
        name
        for name, module in list(sys.modules.items())
        if name.startswith("torch") and getattr(vars(module).get("__spec__"), "has_location", False)
    ]


hiddenimports = _loaded()
binaries = collect_dynamic_libs("torch", search_patterns=["*.dll", "*.dylib", "*.so", "*.so.*"])
# torch will not start without the first, and reads the source of the others as it starts.
datas = collect_data_files(
    "torch",
    include_py_files=True,
    includes=["bin/torch_shm_manager", "**/*config.py", "**/functional.py", "nn/modules/rnn.py"],
    excludes=["include", "_dynamo", "_inductor", "onnx"],
)
bindepend_symlink_suppression = ["**/torch/lib/*.so*"]
