"""Has Blender's Workbench draw a model's views COUNT times, a PNG a view.

It prints "sheet" and the time, in ms since 1970, as each set is written.
Usage: blender -b -P workbench.py -- MODEL.glb SHEET.json OUTPUT_PREFIX COUNT
"""

import json
import math
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Vector

SIDE = 512


def z_up(point: list[float]) -> Any:
    return Vector((point[0], -point[2], point[1]))


def load(model: str) -> None:
    for starter in list(bpy.data.objects):
        bpy.data.objects.remove(starter)
    # Blender 3.4's importer uses an alias that NumPy 1.24 does not have.
    vars(numpy).setdefault("bool", bool)
    with numpy.errstate(divide="ignore"):
        bpy.ops.import_scene.gltf(filepath=model)


def set_up(scene: Any) -> None:
    scene.render.engine = "BLENDER_WORKBENCH"
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.dither_intensity = 0
    scene.render.use_compositing = scene.render.use_sequencer = False
    scene.render.image_settings.color_mode = "RGB"
    scene.display.render_aa = "FXAA"
    scene.display.shading.color_type = "TEXTURE"
    scene.display.shading.show_specular_highlight = False
    scene.view_settings.view_transform = "Standard"
    scene.world.color = (0.93, 0.88, 0.77)
    scene.camera = bpy.data.objects.new("view", bpy.data.cameras.new("view"))
    scene.collection.objects.link(scene.camera)


def aim(camera: Any, spec: dict[str, Any]) -> None:
    camera.location = z_up(spec["position"])
    way = z_up(spec["target"]) - camera.location
    camera.rotation_euler = way.to_track_quat("-Z", "Y").to_euler()
    camera.data.angle = math.radians(spec["lens"])
    camera.data.clip_start = way.length / 20
    camera.data.clip_end = way.length * 100


def main(model: str, sheet: str, prefix: str, count: str) -> None:
    tiles = json.loads(Path(sheet).read_text(encoding="utf-8"))["tiles"]
    scene = bpy.context.scene
    load(model)
    set_up(scene)
    for _ in range(int(count)):
        for tile in tiles:
            aim(scene.camera, tile["camera"])
            scene.render.filepath = f"{prefix}-{tile['name']}.png"
            bpy.ops.render.render(write_still=True)
        print(f"\nsheet {time.time_ns() // 1_000_000}", flush=True)


main(*sys.argv[sys.argv.index("--") + 1:])
