"""Remakes the images and PyTorch's features that the ResNet stage is tested against: `reference.py`."""

from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from problems import ROOT

FOLDER = ROOT / "crates/features/resnet/tests/reference"


def model() -> torch.nn.Module:
    return timm.create_model("resnet50.a1_in1k", pretrained=True, num_classes=0).eval()


def tensors(network: torch.nn.Module, files: list[Path]) -> torch.Tensor:
    """Each image upright and over white, through timm's own transform."""
    transform, shown = timm.data.create_transform(**timm.data.resolve_model_data_config(network)), []
    for file in files:
        image = ImageOps.exif_transpose(Image.open(file))
        if image.has_transparency_data:
            image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
        shown.append(transform(image.convert("RGB")))
    return torch.stack(shown)


def drawing(width: int, height: int, seed: int) -> Image.Image:
    """Overlapping discs, some of them transparent."""
    rng, image = np.random.default_rng(seed), Image.new("RGBA", (width, height))
    for _ in range(40):
        centre, colour = rng.random(2) * (width, height), rng.integers(60, 256, 4).tolist()
        ImageDraw.Draw(image).circle(tuple(centre), rng.uniform(0.03, 0.2) * width, tuple(colour))
    return image


if __name__ == "__main__":
    (FOLDER / "images").mkdir(parents=True, exist_ok=True)
    turned = Image.Exif()
    turned[0x0112] = 6
    drawing(28, 28, 0).convert("L").save(FOLDER / "images/grey.png")
    drawing(400, 270, 1).convert("RGB").filter(ImageFilter.GaussianBlur(1)).save(FOLDER / "images/photo.jpg")
    drawing(150, 200, 2).save(FOLDER / "images/transparent.png")
    drawing(240, 160, 3).convert("RGB").save(FOLDER / "images/turned.jpg", exif=turned)
    with torch.inference_mode():
        network = model()
        np.save(FOLDER / "features.npy", network(tensors(network, sorted(FOLDER.glob("images/*")))).half().numpy())
