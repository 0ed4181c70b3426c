// What `check` says of an edited model file. The only tile shows the front of a post at rest.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { Sandbox } from "../service/support.js";

const RINGS = [0, 0.5, 1, 1.5, 2];
const CORNERS = [[-0.2, -0.2], [-0.2, 0.2], [0.2, 0.2], [0.2, -0.2]];
const turn = (degrees) => [0, 0, Math.sin(degrees * Math.PI / 360), Math.cos(degrees * Math.PI / 360)];

/** A post of two bones with a label on its back. Its clips are Bow, Puff and Sway. */
function post({ bow = [0, 20, 40, 20, 0], knee = 0.5, puff = 0.2, label = [0.8, 0.1, 0.1, 1], bone = "upper", reversed = false, clips = 3, texture = "red.png" } = {}) {
  const chunks = [];
  const document = { asset: { version: "2.0" }, accessors: [], bufferViews: [], scene: 0, scenes: [{ nodes: [0, 1, 3] }] };
  const add = (rows, type, Values = Float32Array) => {
    const bytes = Buffer.from(Values.from(rows.flat()).buffer);
    document.bufferViews.push({ buffer: 0, byteOffset: Buffer.concat(chunks).length, byteLength: bytes.length });
    chunks.push(bytes);
    const componentType = Values === Float32Array ? 5126 : 5123;
    return document.accessors.push({ bufferView: chunks.length - 1, componentType, type, count: rows.length }) - 1;
  };
  const points = RINGS.flatMap((y) => CORNERS.map(([x, z]) => [x, y, z]));
  const order = (rows) => (reversed ? rows.toReversed() : rows);
  const faces = RINGS.slice(1).flatMap((_, ring) => CORNERS.flatMap((_, i) => {
    const [a, b] = [4 * ring + i, 4 * ring + (i + 1) % 4];
    return [a, b, b + 4, a, b + 4, a + 4].map((index) => (reversed ? points.length - 1 - index : index));
  }));
  const share = (y) => (y === 1 ? knee : Number(y > 1));
  const attributes = {
    POSITION: add(order(points), "VEC3"),
    JOINTS_0: add(points.map(() => [0, 1, 0, 0]), "VEC4", Uint16Array),
    WEIGHTS_0: add(order(points).map(([, y]) => [1 - share(y), share(y), 0, 0]), "VEC4"),
  };
  const targets = [{ POSITION: add(order(points).map(([x, y]) => [y === 0.5 ? Math.sign(x) * puff : 0, 0, 0]), "VEC3") }];
  const square = { POSITION: add([[0.1, 0.2, -0.21], [-0.1, 0.2, -0.21], [0.1, 0.4, -0.21], [-0.1, 0.4, -0.21]], "VEC3"), TEXCOORD_0: add([[0, 1], [1, 1], [0, 0], [1, 0]], "VEC2") };
  const bind = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
  const clip = (name, node, path, values, type) => ({
    name,
    channels: [{ sampler: 0, target: { node, path } }],
    samplers: [{ input: add(values.map((_, i) => i / 4), "SCALAR"), output: add(values, type) }],
  });
  Object.assign(document, {
    nodes: [{ name: "Post", mesh: 0, skin: 0 }, { name: "lower", children: [2] }, { name: bone, translation: [0, 1, 0] }, { name: "Label", mesh: 1 }],
    skins: [{ joints: [1, 2], inverseBindMatrices: add([bind(0), bind(1)], "MAT4") }],
    meshes: [
      { primitives: [{ attributes, targets, indices: add(faces, "SCALAR", Uint16Array), material: 0 }] },
      { primitives: [{ attributes: square, mode: 5, material: 1 }] },
    ],
    materials: [
      { name: "Wood", doubleSided: true, pbrMetallicRoughness: { baseColorFactor: [0.3, 0.15, 0.05, 1], metallicFactor: 0 } },
      { name: "Paper", pbrMetallicRoughness: { baseColorFactor: label, baseColorTexture: { index: 0 }, metallicFactor: 0 } },
    ],
    textures: [{ source: 0 }],
    images: [{ uri: texture }],
    animations: [clip("Bow", 2, "rotation", bow.map(turn), "VEC4"), clip("Puff", 0, "weights", [0, 1, 0], "SCALAR"), clip("Sway", 1, "rotation", [0, 5, 0].map(turn), "VEC4")].slice(0, clips),
  });
  const bytes = Buffer.concat(chunks);
  document.buffers = [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }];
  return JSON.stringify(document, null, 1);
}

test("an edited model is compared with the approved one", async (t) => {
  const box = new Sandbox();
  t.after(() => box.close());
  const paint = (color) => box.run(0, "render", "builtin:fox_cub", "--size", "16x16", "--background", color, "-o", "profiles/red.png");
  const copies = () => readdirSync(box.path("golden/post")).filter((name) => name.endsWith(".file"));
  const check = (status, edit) => {
    writeFileSync(box.path("profiles/post.gltf"), typeof edit === "string" ? edit : post(edit));
    const run = spawnSync(process.env.BESTIARY, ["check", "--rules=false", "--json"], { cwd: box.folder, encoding: "utf8" });
    assert.equal(run.status, status, run.stdout);
    return JSON.parse(run.stdout);
  };
  const unseen = (edit) => {
    const [{ tiles, unseen }] = check(1, edit).cases;
    assert.equal(tiles[0].verdict, "pass");
    return unseen.map(({ message }) => message).join("\n");
  };
  const profile = { model: "post.gltf", cameras: { front: { elevation: 0 } } };
  box.write("profiles/post.json", profile);
  box.write("golden/suite.json", { cases: { post: { kind: "render", view: "front", size: "48x48" } } });
  await paint("white");
  check(1);
  await box.run(0, "approve", "post");
  assert.equal(copies().length, 2);

  await t.test("one wrong key names its clip, its bone and its moment", () => {
    assert.match(unseen({ bow: [0, 20, 40, 26, 0] }), /^Bow, 0.75 s: the Post differs; `model.clips.Bow.bones.upper.rotation` changed at 0.75 s[^\n]*$/);
    const [cause, ...others] = check(1, { bow: [0, 20, 40, 26, 0] }).causes;
    assert.deepEqual([cause.kind, cause.file, others], ["file", "profiles/post.gltf", []]);
  });
  await t.test("a weight or a morph that shows only in motion is found", () => {
    assert.match(unseen({ knee: 0 }), /^Bow, .*`model.meshes.Post.skin weights` changed/);
    assert.match(unseen({ puff: 0.3 }), /^Puff, .*`model.meshes.Post.morph targets` changed/);
  });
  await t.test("a wrong key is found though its bone was renamed and the vertices reordered", () => {
    assert.match(unseen({ bow: [0, 20, 50, 20, 0], bone: "Bone.001", reversed: true }), /^Bow, 0.5 s: the Post differs; `model.nodes.Bone.001` was added/);
  });
  await t.test("a material, a texture and a lost clip are named", async () => {
    assert.match(unseen({ label: [0.1, 0.1, 0.8, 1] }), /^from behind: .*Label.*; `model.materials.Paper.base_color` went from \[0.8, 0.1, 0.1, 1\]/);
    assert.match(unseen({ clips: 2 }), /the state Sway is gone; `model.clips.Sway` was removed/);
    await paint("black");
    assert.match(unseen(), /`model.textures.red.png.pixels` changed/);
    await paint("white");
  });
  await t.test("a tile that fails names what changed too", () => {
    const [tile] = check(1, post().replace("0.15", "0.9")).cases[0].tiles;
    assert.match(tile.message, /^Post: .*model.materials.Wood.base_color/);
  });
  await t.test("a re-export that looks and moves the same passes, whatever git does to line ends", async () => {
    check(0, { bone: "Bone.001", reversed: true });
    await box.run(0, "determinism", "post", "--seeds", "1");
    const copy = copies().find((name) => box.read(`golden/post/${name}`).toString().startsWith("{"));
    writeFileSync(box.path(`golden/post/${copy}`), post().replaceAll("\n", "\r\n"));
    check(0, post().replaceAll("\n", "\r\n"));
  });
  await t.test("a model that gives way to parts fails, and is no error", () => {
    box.write("profiles/post.json", { parts: { body: { shape: "ball", radii: 1 } } });
    check(1);
    box.write("profiles/post.json", profile);
  });
  await t.test("approving keeps only the files in use, and a lost copy is no pass", async () => {
    check(1, { knee: 0 });
    await box.run(0, "approve", "post");
    assert.equal(copies().length, 2);
    check(0, { knee: 0 });
    copies().forEach((name) => rmSync(box.path(`golden/post/${name}`)));
    assert.match(unseen({ knee: 0.01 }), /the approved profile cannot be built to compare with/);
  });
});

/** Approves the front of what `model` makes. `check` expects an edit to fail, and gives its first unseen change. */
async function approveModel(t, model, fields = {}) {
  const box = new Sandbox();
  t.after(() => box.close());
  box.write("profiles/prop.json", { model: "prop.gltf", ...fields });
  box.write("golden/suite.json", { cases: { prop: { kind: "render", view: "front", size: "48x48" } } });
  const check = async (edit) => {
    writeFileSync(box.path("profiles/prop.gltf"), model(edit));
    return (await box.run(1, "check", "--rules=false")).cases[0].unseen[0]?.message;
  };
  const approve = async (edit) => {
    await check(edit);
    await box.run(0, "approve", "prop");
  };
  await approve();
  return { check, approve };
}

/** A square tile that turns in its own plane, so it looks the same at each quarter turn, and two studs behind it. */
function tile({ spin = [0, 0, 0, 0, 0], studs = ["near", "far"] } = {}) {
  const rows = [[-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0], [0, 0.25, 0.5, 0.75, 1], spin.flatMap(turn)];
  const bytes = Buffer.from(Float32Array.from(rows.flat()).buffer);
  return JSON.stringify({
    asset: { version: "2.0" },
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    accessors: [["VEC3", 4, 0], ["SCALAR", 5, 48], ["VEC4", 5, 68]].map(([type, count, byteOffset]) => ({ bufferView: 0, componentType: 5126, type, count, byteOffset })),
    materials: [{ doubleSided: true, pbrMetallicRoughness: { baseColorFactor: [0.1, 0.2, 0.6, 1], metallicFactor: 0 } }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5, material: 0 }] }],
    nodes: [{ name: "Tile", mesh: 0 }, ...studs.map((name, i) => ({ name, mesh: 0, scale: [0.1, 0.1, 0.1], translation: [0.6 * i, 0, -0.3] }))],
    scenes: [{ nodes: [0, 1, 2] }],
    animations: [{ name: "Spin", channels: [{ sampler: 0, target: { node: 0, path: "rotation" } }], samplers: [{ input: 1, output: 2 }] }],
  });
}

test("a spin that looks the same at its keys, and a camera whose aim has moved, are found", async (t) => {
  const { check } = await approveModel(t, tile, { cameras: { close: { aim: "near", azimuth: 150 } } });
  assert.match(await check({ spin: [0, 90, 180, 270, 360] }), /^Spin, /);
  assert.match(await check({ studs: ["far", "near"] }), /^through the camera close/);
});

/** A wall, and behind it a flag that comes out for a few hundredths of a second. Either it has no area until a morph
 * unfurls it, or it lies between the wall and a door, and the node numbered `slider` slides aside. */
function wall({ color = [1, 0, 0, 1], bend = 0, slider = 0 } = {}) {
  const corners = [[-1, -1], [1, -1], [-1, 1], [1, 1]];
  const rows = [
    ["VEC3", 4, corners.flatMap(([x, y]) => [x, y, 0])],
    ["VEC3", 4, corners.flatMap(([x, y]) => (slider ? [x / 4, y / 4, -0.001] : [0, 0, -0.2]))],
    ["VEC3", 4, corners.flatMap(() => [0, 0, -1])],
    ["VEC3", 4, corners.flatMap(([x, y]) => [x / 2, y / 2, x / 10])],
    ["VEC3", 4, corners.flatMap(() => [0, bend, 0])],
    ["SCALAR", 5, [0, 1.01, 1.03, 1.05, 4]],
    ["SCALAR", 5, [0, 0, 1, 0, 0]],
    ["VEC3", 5, [0, 0, 1.5, 0, 0].flatMap((x) => [x, 0, 0])],
    ["VEC3", 4, corners.flatMap(([x, y]) => [x, y, -0.002])],
  ];
  const bytes = Buffer.from(Float32Array.from(rows.flatMap((row) => row[2])).buffer);
  const before = (index) => 4 * rows.slice(0, index).flatMap((row) => row[2]).length;
  return JSON.stringify({
    asset: { version: "2.0" },
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    accessors: rows.map(([type, count], i) => ({ bufferView: 0, componentType: 5126, type, count, byteOffset: before(i) })),
    materials: [[0.5, 0.5, 0.5, 1], color].map((baseColorFactor) => ({ doubleSided: true, pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0 } })),
    meshes: [
      { primitives: [{ attributes: { POSITION: 0 }, mode: 5, material: 0 }] },
      { primitives: [{ attributes: { POSITION: 1, NORMAL: 2 }, targets: [{ POSITION: 3, NORMAL: 4 }], mode: 5, material: 1 }] },
      { primitives: [{ attributes: { POSITION: 8 }, mode: 5, material: 0 }] },
    ],
    nodes: [{ name: "Wall", mesh: 0 }, { name: "Flag", mesh: 1 }, { name: "Door", mesh: 2 }],
    scenes: [{ nodes: [0, 1, 2] }],
    animations: [{
      name: "Flash",
      channels: [{ sampler: 0, target: slider ? { node: slider, path: "translation" } : { node: 1, path: "weights" } }],
      samplers: [{ input: 5, output: slider ? 7 : 6 }],
    }],
  });
}

test("a part that a brief morph or slide brings out is seen from all round", async (t) => {
  const { check, approve } = await approveModel(t, wall);
  assert.match(await check({ color: [0, 0, 1, 1] }), /^Flash, 1.03 s: the Flag differs/);
  assert.match(await check({ bend: 2 }), /^Flash, 1.03 s: the Flag differs/);
  for (const slider of [1, 2]) {
    await approve({ slider });
    assert.match(await check({ slider, color: [0, 0, 1, 1] }), /^Flash, 1.03 s: /);
  }
});
