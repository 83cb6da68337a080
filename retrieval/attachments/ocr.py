import functools
import os
from collections.abc import Iterator
from typing import Any

from PIL.Image import Image


@functools.cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.use_cls": False,
            "Global.max_side_len": 1280,
            "Det.limit_side_len": 32,
            "Rec.rec_batch_num": 1,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )


def read_picture(picture: Image) -> Iterator[str]:
    yield "\n".join(_engine()(picture).txts or ()) + "\n"
